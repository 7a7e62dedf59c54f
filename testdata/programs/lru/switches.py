# Every open point is an argument, such as: switches.py ties=last lacks=HGET,EX absent=crash
# The first value of each switch is its default.
import sys
import zlib

SWITCHES = {
    # The legal readings.
    "ties": ["first", "last", "least-recent", "most-recent", "name", "hash"],
    "lowered": ["all", "one"],
    "exists": ["peek", "touch"],
    "type": ["peek", "touch"],
    "ttl": ["peek", "touch"],
    "expire": ["touch", "peek"],
    "missing-field": ["touch", "peek"],
    "dead": ["first", "competes"],
    "dbsize": ["removed", "hidden", "counted"],
    "info": ["removed", "hidden", "counted"],
    "ttl-of-dead": ["leaves", "removes"],
    # Points on which the lesson is silent.
    "purge": ["when-full", "one-by-one", "on-create"],  # how dead keys go first
    "peek-at-dead": ["removes", "leaves"],  # EXISTS and TYPE
    "set-on-dead": ["creates", "overwrites"],
    "rounding": ["nearest", "up", "down"],
    "absent": ["error", "silent", "crash", "ok"],  # the answer to what it lacks
    "ex": ["ignored", "refused"],  # when it lacks EX
    "sweep-before": ["nothing", "GET", "WAIT", "GET,DEL,EXISTS,TYPE,LLEN,HGET,EXPIRE,MAXKEYS"],
}
given = dict(arg.split("=") for arg in sys.argv[1:])
lacks = given.pop("lacks", "").split(",")
assert all(value in SWITCHES[name] for name, value in given.items())
choice = {name: values[0] for name, values in SWITCHES.items()} | given


class Refused(Exception):
    pass


class Entry:
    def __init__(self, key: str, value: object) -> None:
        self.key = key
        self.value = value
        self.deadline: int | None = None
        self.born = self.used = step
        self.stamp = clock

    def dead(self) -> bool:
        return self.deadline is not None and self.deadline <= clock

    def touch(self, switch: str = "") -> None:
        if choice.get(switch) != "peek":
            self.stamp, self.used = clock, step

    def rank(self) -> tuple[int, object]:
        return self.stamp, {
            "first": self.born,
            "last": -self.born,
            "least-recent": self.used,
            "most-recent": -self.used,
            "name": self.key,
            "hash": zlib.crc32(self.key.encode()),
        }[choice["ties"]]


store: dict[str, Entry] = {}
clock = limit = step = 0


def find(key: str, kind: type = object, remove: bool = True) -> Entry | None:
    entry = store.get(key)
    if entry and entry.dead():
        if remove:
            del store[key]
        return None
    if entry and not isinstance(entry.value, kind):
        raise Refused("WRONGTYPE not that kind of key")
    return entry


def purge() -> None:
    for key in list(store):
        find(key)


def create(key: str, value: object) -> Entry:
    how = choice["purge"] if choice["dead"] == "first" else "never"
    if how == "on-create" or how == "when-full" and 0 < limit <= len(store):
        purge()
    while 0 < limit <= len(store):
        dead = [entry for entry in store.values() if entry.dead() and how == "one-by-one"]
        del store[min(dead or store.values(), key=Entry.rank).key]
        if choice["lowered"] == "one" and not dead:
            break
    store[key] = Entry(key, value)
    return store[key]


def size(switch: str) -> int:
    if choice[switch] == "removed":
        purge()
    return sum(choice[switch] == "counted" or not entry.dead() for entry in store.values())


def bulk(text: str | None) -> str:
    return "$-1" if text is None else f"${len(text)}\r\n{text}"


def peek(key: str, switch: str, removal: str) -> Entry | None:
    entry = find(key, remove=choice[removal] == "removes")
    if entry:
        entry.touch(switch)
    return entry


def run(name: str, args: list[str]) -> str | None:
    global clock, limit
    if name in choice["sweep-before"].split(","):
        purge()
    match "" if name in lacks else name, *args:
        case "WAIT", ms:
            clock += int(ms)
            return "+OK"
        case "MAXKEYS", n:
            limit = int(n)
            return "+OK"
        case ("DBSIZE",):
            return f":{size('dbsize')}"
        case "INFO", _:
            return bulk(f"keys:{size('info')},maxkeys:{limit}")
        case "SET", key, value, *options if not (options and "EX" in lacks and choice["ex"] == "refused"):
            entry = (find(key) if choice["set-on-dead"] == "creates" else store.get(key)) or create(key, value)
            entry.value = value
            entry.deadline = clock + 1000 * int(options[1]) if options and "EX" not in lacks else None
            entry.touch()
            return "+OK"
        case "GET", key:
            if entry := find(key, str):
                entry.touch()
            return bulk(entry and entry.value)
        case "INCR", key:
            entry = find(key, str) or create(key, "0")
            if not entry.value.removeprefix("-").isdigit():
                raise Refused("ERR not a number")
            entry.value = str(int(entry.value) + 1)
            entry.touch()
            return f":{entry.value}"
        case "LPUSH" | "RPUSH", key, *items:
            entry = find(key, list) or create(key, [])
            entry.value += items
            entry.touch()
            return f":{len(entry.value)}"
        case "LLEN", key:
            if entry := find(key, list):
                entry.touch()
            return f":{len(entry.value) if entry else 0}"
        case "HSET", key, *pairs:
            entry = find(key, dict) or create(key, {})
            before = len(entry.value)
            entry.value.update(zip(pairs[::2], pairs[1::2]))
            entry.touch()
            return f":{len(entry.value) - before}"
        case "HGET", key, field:
            if entry := find(key, dict):
                entry.touch("" if field in entry.value else "missing-field")
            return bulk(entry and entry.value.get(field))
        case "DEL", *keys:
            return f":{len([store.pop(key) for key in keys if find(key)])}"
        case "EXISTS", *keys:
            return f":{len([key for key in keys if peek(key, 'exists', 'peek-at-dead')])}"
        case "TYPE", key:
            entry = peek(key, "type", "peek-at-dead")
            return {str: "+string", list: "+list", dict: "+hash"}[type(entry.value)] if entry else "+none"
        case "EXPIRE", key, seconds:
            if entry := find(key):
                entry.deadline = clock + 1000 * int(seconds)
                entry.touch("expire")
            return ":1" if entry else ":0"
        case "TTL", key:
            entry = peek(key, "ttl", "ttl-of-dead")
            if not entry or entry.deadline is None:
                return ":-1" if entry else ":-2"
            return f":{(entry.deadline - clock + {'nearest': 500, 'up': 999, 'down': 0}[choice['rounding']]) // 1000}"
    if choice["absent"] == "crash":
        raise NotImplementedError(name)
    return {"error": "-ERR unknown command", "silent": None, "ok": "+OK"}[choice["absent"]]


for step, line in enumerate(sys.stdin):
    command, *rest = line.split()
    try:
        reply = run(command, rest)
    except Refused as error:
        reply = f"-{error}"
    if reply:
        sys.stdout.buffer.write(reply.encode() + b"\r\n")
