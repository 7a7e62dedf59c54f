"""A key-value store. Your job: make its keys expire."""

import sys

# So that print writes the same bytes on Windows too.
sys.stdout.reconfigure(encoding="utf-8", newline="\n")

values = {}  # each key's value
now: int = 0  # seconds


def reply(line: str) -> None:
    print(line)


for line in sys.stdin:
    if not line.strip():
        continue
    command, *args = line.split()

    if command == "NOW":  # NOW seconds
        now = int(args[0])
        reply("OK")
    elif command == "PUT":  # PUT key value [ttl]
        # TODO: store now + ttl, for GET and TTL to read. No ttl, no deadline.
        values[args[0]] = args[1]
        reply("OK")
    elif command == "GET":  # GET key
        # TODO: a dead key is removed, and reads as missing.
        reply(values.get(args[0], "<nil>"))
    elif command == "TTL":  # TTL key
        # TODO: the seconds left, or <nil> if the key is dead.
        reply("-1" if args[0] in values else "<nil>")
    elif command == "LIST":
        # TODO: remove the dead keys first.
        for key in sorted(values):
            reply(f"{key}={values[key]}")
    elif command == "EXPIRE-COUNT":
        # TODO: remove the dead keys, and print how many that was.
        reply("0")
    else:
        reply(f"ERR unknown command '{command}'")
