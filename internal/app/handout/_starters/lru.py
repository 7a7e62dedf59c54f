"""A small Redis. Your job: when it is full, evict the key
that has gone unused for longest."""

import sys

# So that print writes the same bytes on Windows too.
sys.stdout.reconfigure(encoding="utf-8", newline="\n")

values = {}  # each key's value
now: int = 0
limit: int = 0  # 0 means no limit


def reply(line: str) -> None:
    print(line, end="\r\n")


def bulk(text: str) -> None:
    reply(f"${len(text.encode())}")
    reply(text)


for line in sys.stdin:
    if not line.strip():
        continue
    command, *args = line.split()

    if command == "WAIT":  # WAIT milliseconds
        now += int(args[0])
        reply("+OK")
    elif command == "MAXKEYS":  # MAXKEYS count
        limit = int(args[0])
        reply("+OK")
    elif command == "SET" and len(args) > 2:
        reply("-ERR unknown option")
    elif command == "SET":  # SET key value
        # TODO: make room for a new key, and note the access.
        values[args[0]] = args[1]
        reply("+OK")
    elif command == "GET":  # GET key
        # TODO: note the access.
        if args[0] in values:
            bulk(values[args[0]])
        else:
            reply("$-1")
    elif command == "DBSIZE":
        reply(f":{len(values)}")
    elif command == "INFO":  # INFO memory
        bulk(f"keys:{len(values)},maxkeys:{limit}")
    else:
        reply(f"-ERR unknown command '{command}'")
