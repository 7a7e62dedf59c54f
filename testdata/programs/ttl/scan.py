# Two dicts and a scan. It reads with input() and so ends in EOFError.
# A ttl of 0 or less means no deadline.
values: dict[str, str] = {}
deadlines: dict[str, int] = {}
now = 0


def dead(key: str) -> bool:
    return key in deadlines and now >= deadlines[key]


def drop(key: str) -> None:
    values.pop(key, None)
    deadlines.pop(key, None)


def sweep() -> int:
    keys = [key for key in values if dead(key)]
    for key in keys:
        drop(key)
    return len(keys)


def put(key: str, value: str, ttl: str = "0") -> str:
    values[key] = value
    deadlines.pop(key, None)
    if int(ttl) > 0:
        deadlines[key] = now + int(ttl)
    return "OK"


def get(key: str) -> str:
    if dead(key):
        drop(key)
    return values.get(key, "<nil>")


def time_left(key: str) -> str:
    if dead(key):
        drop(key)
        return "<nil>"
    if key not in values:
        return "<nil>"
    if key not in deadlines:
        return "-1"
    return str(deadlines[key] - now)


def listing() -> str:
    sweep()
    return "\n".join(key + "=" + values[key] for key in sorted(values))


while True:
    name, *args = input().split()
    if name == "NOW":
        now = int(args[0])
        print("OK")
    elif name == "PUT":
        print(put(*args))
    elif name == "GET":
        print(get(args[0]))
    elif name == "TTL":
        print(time_left(args[0]))
    elif name == "LIST":
        print(listing())
    elif name == "EXPIRE-COUNT":
        print(sweep())
    else:
        print("ERR what?")
