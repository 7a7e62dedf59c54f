# Three dicts and a scan for the oldest stamp, with every optional command.
import sys

WRONGTYPE = "-WRONGTYPE Operation against a key holding the wrong kind of value\r\n"
OK = "+OK\r\n"
NIL = "$-1\r\n"

data: dict[str, str | list[str] | dict[str, str]] = {}
stamps: dict[str, int] = {}
deadlines: dict[str, int] = {}
clock = 0
limit = 0


def bulk(text: str) -> str:
    return f"${len(text)}\r\n{text}\r\n"


def integer(n: int) -> str:
    return f":{n}\r\n"


def touch(key: str) -> None:
    stamps[key] = clock


def drop(key: str) -> None:
    data.pop(key, None)
    stamps.pop(key, None)
    deadlines.pop(key, None)


def present(key: str) -> bool:
    if key in deadlines and clock >= deadlines[key]:
        drop(key)
    return key in data


def holds_other(key: str, kind: type) -> bool:
    return present(key) and not isinstance(data[key], kind)


def count() -> int:
    for key in list(data):
        present(key)
    return len(data)


def make_room() -> None:
    if limit > 0 and count() >= limit:
        victim = min(stamps, key=stamps.get)
        drop(victim)


def set_string(key: str, value: str, *options: str) -> str:
    if not present(key):
        make_room()
    data[key] = value
    touch(key)
    deadlines.pop(key, None)
    if options:
        deadlines[key] = clock + int(options[1]) * 1000
    return OK


def get(key: str) -> str:
    if holds_other(key, str):
        return WRONGTYPE
    if key not in data:
        return NIL
    touch(key)
    return bulk(data[key])


def incr(key: str) -> str:
    if holds_other(key, str):
        return WRONGTYPE
    try:
        n = int(data.get(key, "0")) + 1
    except ValueError:
        return "-ERR value is not an integer or out of range\r\n"
    if key not in data:
        make_room()
    data[key] = str(n)
    touch(key)
    return integer(n)


def push(key: str, *items: str) -> str:
    if holds_other(key, list):
        return WRONGTYPE
    if key not in data:
        make_room()
        data[key] = []
    data[key].extend(items)
    touch(key)
    return integer(len(data[key]))


def llen(key: str) -> str:
    if holds_other(key, list):
        return WRONGTYPE
    if key not in data:
        return integer(0)
    touch(key)
    return integer(len(data[key]))


def hset(key: str, *pairs: str) -> str:
    if holds_other(key, dict):
        return WRONGTYPE
    if key not in data:
        make_room()
        data[key] = {}
    before = len(data[key])
    data[key].update(zip(pairs[::2], pairs[1::2]))
    touch(key)
    return integer(len(data[key]) - before)


def hget(key: str, field: str) -> str:
    if holds_other(key, dict):
        return WRONGTYPE
    if key not in data:
        return NIL
    touch(key)
    return bulk(data[key][field]) if field in data[key] else NIL


def delete(*keys: str) -> str:
    removed = 0
    for key in keys:
        if present(key):
            drop(key)
            removed += 1
    return integer(removed)


def exists(*keys: str) -> str:
    return integer(sum(present(key) for key in keys))


def type_of(key: str) -> str:
    if not present(key):
        return "+none\r\n"
    return {str: "+string\r\n", list: "+list\r\n", dict: "+hash\r\n"}[type(data[key])]


def expire(key: str, seconds: str) -> str:
    if not present(key):
        return integer(0)
    deadlines[key] = clock + int(seconds) * 1000
    touch(key)
    return integer(1)


def ttl(key: str) -> str:
    if not present(key):
        return integer(-2)
    if key not in deadlines:
        return integer(-1)
    return integer((deadlines[key] - clock) // 1000)


def wait(ms: str) -> str:
    global clock
    clock += int(ms)
    return OK


def maxkeys(n: str) -> str:
    global limit
    limit = int(n)
    return OK


def dbsize() -> str:
    return integer(count())


def info(section: str) -> str:
    return bulk(f"keys:{count()},maxkeys:{limit}")


COMMANDS = {
    "SET": set_string, "GET": get, "INCR": incr, "LPUSH": push, "RPUSH": push, "LLEN": llen,
    "HSET": hset, "HGET": hget, "DEL": delete, "EXISTS": exists, "TYPE": type_of,
    "EXPIRE": expire, "TTL": ttl, "WAIT": wait, "MAXKEYS": maxkeys, "DBSIZE": dbsize, "INFO": info,
}

for line in sys.stdin:
    name, *args = line.split()
    reply = COMMANDS[name](*args) if name in COMMANDS else "-ERR unknown command\r\n"
    sys.stdout.buffer.write(reply.encode())
