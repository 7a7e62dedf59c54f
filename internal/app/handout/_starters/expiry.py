"""A small Redis. Your job: make its keys expire."""

import sys

# So that print writes the same bytes on Windows too.
sys.stdout.reconfigure(encoding="utf-8", newline="\n")

values = {}  # each key's value
now: int = 0  # milliseconds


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
    elif command == "SET" and len(args) not in (2, 4):
        reply("-ERR unknown option")
    elif command == "SET":  # SET key value [EX seconds | PX milliseconds]
        # TODO: with EX or PX, store a deadline for GET to read. Else clear it.
        values[args[0]] = args[1]
        reply("+OK")
    elif command == "GET":  # GET key
        # TODO: a dead key reads as missing.
        if args[0] in values:
            bulk(values[args[0]])
        else:
            reply("$-1")
    else:
        # Optional: EXPIRE, TTL, PTTL and PERSIST are checked once you add them.
        reply(f"-ERR unknown command '{command}'")
