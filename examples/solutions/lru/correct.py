"""A small Redis that evicts the least recently used key."""

import sys

values: "dict[str, str]" = {}
last_used: "dict[str, int]" = {}
clock = 0
max_keys = 0


def bulk(text: str) -> str:
    return f"${len(text)}\r\n{text}\r\n"


def remove(key: str) -> None:
    del values[key]
    del last_used[key]


def make_room() -> None:
    while max_keys > 0 and len(values) >= max_keys:
        remove(min(values, key=lambda key: last_used[key]))


def handle(command: str, args: "list[str]") -> str:
    global clock, max_keys
    if command == "SET" and len(args) > 2:
        return "-ERR syntax error\r\n"
    if command == "SET":
        key = args[0]
        if key not in values:
            make_room()
        values[key] = args[1]
        last_used[key] = clock
        return "+OK\r\n"
    if command == "GET":
        key = args[0]
        if key not in values:
            return "$-1\r\n"
        last_used[key] = clock
        return bulk(values[key])
    if command == "DEL":
        removed = 0
        for key in args:
            if key in values:
                remove(key)
                removed += 1
        return f":{removed}\r\n"
    if command == "EXISTS":
        return f":{sum(key in values for key in args)}\r\n"
    if command == "WAIT":
        clock += int(args[0])
        return "+OK\r\n"
    if command == "MAXKEYS":
        max_keys = int(args[0])
        return "+OK\r\n"
    if command == "DBSIZE":
        return f":{len(values)}\r\n"
    if command == "INFO":
        return bulk(f"keys:{len(values)},maxkeys:{max_keys}")
    return f"-ERR unknown command '{command}'\r\n"


for line in sys.stdin:
    words = line.split()
    if words:
        # Bytes, because Windows would turn "\r\n" into "\r\r\n" in text.
        sys.stdout.buffer.write(handle(words[0].upper(), words[1:]).encode())
