"""A small Redis whose keys expire."""

import sys

values: "dict[str, str]" = {}
deadlines: "dict[str, int]" = {}
clock = 0

MILLISECONDS = {"EX": 1000, "PX": 1}


def is_live(key: str) -> bool:
    """Removes the key if it is dead."""
    if key in deadlines and clock >= deadlines[key]:
        del values[key]
        del deadlines[key]
    return key in values


def set_key(key: str, value: str, options: "list[str]") -> str:
    if options and (len(options) != 2 or options[0].upper() not in MILLISECONDS):
        return "-ERR syntax error\r\n"
    is_live(key)
    values[key] = value
    if options:
        deadlines[key] = clock + int(options[1]) * MILLISECONDS[options[0].upper()]
    return "+OK\r\n"


def time_left(key: str, unit: int) -> int:
    if not is_live(key):
        return -2
    if key not in deadlines:
        return -1
    return (deadlines[key] - clock + unit // 2) // unit


def handle(command: str, args: "list[str]") -> str:
    global clock
    if command == "SET":
        return set_key(args[0], args[1], args[2:])
    if command == "GET":
        if not is_live(args[0]):
            return "$-1\r\n"
        return f"${len(values[args[0]])}\r\n{values[args[0]]}\r\n"
    if command == "EXPIRE":
        if not is_live(args[0]):
            return ":0\r\n"
        deadlines[args[0]] = clock + int(args[1]) * 1000
        return ":1\r\n"
    if command == "PERSIST":
        if not is_live(args[0]) or args[0] not in deadlines:
            return ":0\r\n"
        del deadlines[args[0]]
        return ":1\r\n"
    if command == "TTL":
        return f":{time_left(args[0], 1000)}\r\n"
    if command == "PTTL":
        return f":{time_left(args[0], 1)}\r\n"
    if command == "WAIT":
        clock += int(args[0])
        return "+OK\r\n"
    return f"-ERR unknown command '{command}'\r\n"


for line in sys.stdin:
    words = line.split()
    if words:
        # Bytes, because Windows would turn "\r\n" into "\r\r\n" in text.
        sys.stdout.buffer.write(handle(words[0].upper(), words[1:]).encode())
