"""A small Redis on the real clock, with one mistake for Mayfly to find. Usage: wrong.py [--port N]"""

import socket
import sys
import threading
import time

values: "dict[str, str]" = {}
deadlines: "dict[str, float]" = {}
lock = threading.Lock()


def bulk(text: str) -> str:
    return f"${len(text)}\r\n{text}\r\n"


def remove(key: str) -> None:
    values.pop(key, None)
    deadlines.pop(key, None)


def is_live(key: str) -> bool:
    if key in deadlines and time.monotonic() >= deadlines[key]:
        remove(key)
    return key in values


def set_value(key: str, value: str, options: "list[str]") -> str:
    units = {"EX": 1, "PX": 0.001}
    if options and (len(options) != 2 or options[0].upper() not in units):
        return "-ERR syntax error\r\n"
    values[key] = value
    if options:
        deadlines[key] = time.monotonic() + int(options[1]) * units[options[0].upper()]
    return "+OK\r\n"


def increment(key: str) -> str:
    old = values[key] if is_live(key) else "0"
    if not old.lstrip("-").isdigit():
        return "-ERR value is not an integer or out of range\r\n"
    values[key] = str(int(old) + 1)
    return f":{values[key]}\r\n"


def time_left(key: str) -> int:
    if not is_live(key):
        return -2
    return round(deadlines[key] - time.monotonic()) if key in deadlines else -1


def answer(command: str, args: "list[str]") -> str:
    if command == "PING":
        return "+PONG\r\n"
    if command == "SET":
        return set_value(args[0], args[1], args[2:])
    if command == "GET":
        return bulk(values[args[0]]) if is_live(args[0]) else "$-1\r\n"
    if command == "INCR":
        return increment(args[0])
    if command == "TYPE":
        return "+string\r\n" if is_live(args[0]) else "+none\r\n"
    if command == "TTL":
        return f":{time_left(args[0])}\r\n"
    if command == "DEL":
        live = [key for key in set(args) if is_live(key)]
        for key in live:
            remove(key)
        return f":{len(live)}\r\n"
    return "-ERR unknown command\r\n"


def serve(client: socket.socket) -> None:
    with client, client.makefile("rb") as stream:
        for header in stream:
            words = []
            for _ in range(int(header[1:])):
                length = int(stream.readline()[1:])
                words.append(stream.read(length + 2)[:-2].decode("latin-1"))
            with lock:
                reply = answer(words[0].upper(), words[1:])
            client.sendall(reply.encode("latin-1"))


def main() -> None:
    port = int(sys.argv[2]) if sys.argv[1:2] == ["--port"] else 6379
    with socket.create_server(("127.0.0.1", port)) as listener:
        while True:
            client, _ = listener.accept()
            threading.Thread(target=serve, args=(client,), daemon=True).start()


if __name__ == "__main__":
    main()
