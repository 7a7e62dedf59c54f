# An OrderedDict and no clock: only the required commands. It ignores EX, answers the rest
# with an error, evicts after it inserts, and reads with input(), so it ends in EOFError.
from collections import OrderedDict

cache: OrderedDict[str, str] = OrderedDict()
limit = 0


def send(*lines: str) -> None:
    for line in lines:
        print(line, end="\r\n")


while True:
    name, *args = input().split()
    if name == "SET":
        fresh = args[0] not in cache
        cache[args[0]] = args[1]
        cache.move_to_end(args[0])
        while fresh and 0 < limit < len(cache):
            cache.popitem(last=False)
        send("+OK")
    elif name == "GET" and args[0] in cache:
        cache.move_to_end(args[0])
        send(f"${len(cache[args[0]])}", cache[args[0]])
    elif name == "GET":
        send("$-1")
    elif name == "WAIT":
        send("+OK")
    elif name == "MAXKEYS":
        limit = int(args[0])
        send("+OK")
    elif name == "DBSIZE":
        send(f":{len(cache)}")
    elif name == "INFO":
        text = f"keys:{len(cache)},maxkeys:{limit}"
        send(f"${len(text)}", text)
    else:
        send(f"-ERR unknown command '{name}'")
