"""A key-value store whose keys can expire."""

import sys

values: "dict[str, str]" = {}
deadlines: "dict[str, int]" = {}
now = 0


def is_dead(key: str) -> bool:
    return key in deadlines and now >= deadlines[key]


def remove(key: str) -> None:
    values.pop(key, None)
    deadlines.pop(key, None)


def sweep() -> int:
    dead = [key for key in values if is_dead(key)]
    for key in dead:
        remove(key)
    return len(dead)


for line in sys.stdin:
    words = line.split()
    if not words:
        continue
    command, args = words[0].upper(), words[1:]

    if command == "NOW":
        now = int(args[0])
        print("OK")
    elif command == "PUT":
        key = args[0]
        values[key] = args[1]
        if len(args) > 2:
            deadlines[key] = now + int(args[2])
        else:
            deadlines.pop(key, None)
        print("OK")
    elif command == "GET":
        key = args[0]
        if is_dead(key):
            remove(key)
        print(values.get(key, "<nil>"))
    elif command == "TTL":
        key = args[0]
        if key not in values or is_dead(key):
            print("<nil>")
        elif key not in deadlines:
            print(-1)
        else:
            print(deadlines[key] - now)
    elif command == "LIST":
        sweep()
        for key in sorted(values):
            print(f"{key}={values[key]}")
    elif command == "EXPIRE-COUNT":
        print(sweep())
    else:
        print(f"ERR unknown command '{command}'")
