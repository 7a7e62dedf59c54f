"""A key-value store. Your job: make its keys expire."""

import sys

values: dict[str, str] = {}
now: int = 0

for line in sys.stdin:
    if not line.strip():
        continue
    command, *args = line.split()

    if command == "NOW":  # NOW seconds
        now = int(args[0])
        print("OK")
    elif command == "PUT":  # PUT key value [ttl]
        # TODO: with a ttl, the key dies that many seconds from now.
        values[args[0]] = args[1]
        print("OK")
    elif command == "GET":  # GET key
        # TODO: a dead key is removed, and reads as missing.
        print(values.get(args[0], "<nil>"))
    elif command == "TTL":  # TTL key
        # TODO: the seconds left, if the key has a deadline.
        print(-1 if args[0] in values else "<nil>")
    elif command == "LIST":
        # TODO: remove the dead keys first.
        for key in sorted(values):
            print(f"{key}={values[key]}")
    elif command == "EXPIRE-COUNT":
        # TODO: remove the dead keys, and print how many that was.
        print(0)
    else:
        print(f"ERR unknown command '{command}'")
