"""Loads the cache in the file that MAYFLY_CACHE names, and makes the calls of a table. Package cache describes its input."""

import builtins
import datetime
import importlib
import json
import os
import sys
import threading  # before the clock, so that a fork finds it loaded
from importlib.machinery import PathFinder
from types import ModuleType

import mayfly_clock

MILLISECOND = 10**6
# LeetCode defines these for a solution.
GIVEN = {
    "collections": "OrderedDict defaultdict deque Counter",
    "typing": "Any Dict List Optional Set Tuple",
    "heapq": "heappush heappop heapify",
    "math": "inf",
}


class ListNode:
    def __init__(self, val: object = 0, next: object = None) -> None:
        self.val, self.next = val, next


class Silence:
    encoding = "utf-8"

    def write(self, text: str) -> int:
        return len(text)

    def __getattr__(self, _name: str) -> object:
        return self if _name == "buffer" else lambda *_, **__: None


def give_names(source: bytes) -> None:
    builtins.ListNode, builtins.timedelta = ListNode, datetime.timedelta
    for module, names in GIVEN.items():
        for name in [module, *names.split()]:
            if name.encode() in source:
                found = importlib.import_module(module)
                setattr(builtins, name, found if name == module else getattr(found, name))


class RelativeToAbove:
    """Finds a module in a folder that a source adds to the path, as seen from any folder that it may be run in."""

    def __init__(self, above: "list[str]") -> None:
        self.above = above

    def find_spec(self, name: str, package: object, _target: object = None) -> object:
        folders = [os.path.join(start, added) for start in reversed(self.above) for added in sys.path if not os.path.isabs(added)]
        return None if package else PathFinder.find_spec(name, folders)


def within_packages(path: str) -> ModuleType:
    """Returns an empty module for a file, in stand-ins for the packages above it. Theirs may start a whole application."""
    folder, name = os.path.dirname(path), "mayfly"
    above = [folder]
    while len(above) < 5 and os.path.dirname(above[0]) != above[0]:
        above.insert(0, os.path.dirname(above[0]))
    sys.path.extend(reversed(above))
    sys.meta_path.append(RelativeToAbove(above))
    for depth, each in enumerate(above):
        name += "." + os.path.basename(each).replace(".", "_") if depth else ""
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [each]
    if os.path.basename(path) == "__init__.py":
        module = sys.modules[name]
    else:
        module = sys.modules[name + ".cache_"] = ModuleType(name + ".cache_")
    module.__file__, module.__package__ = path, name
    return module


def is_past_definitions(error: BaseException, path: str, source: bytes) -> bool:
    """Tells whether an error came from the lines at the end of a file that try its cache out."""
    import ast

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != path:
        frames = frames.tb_next
    classes = [node.lineno for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
    return bool(frames and classes) and frames.tb_lineno > max(classes) and not isinstance(error, ImportError)


def load(path: str) -> ModuleType:
    with open(path, "rb") as file:
        source = file.read()
    give_names(source)
    module, code = within_packages(path), compile(source, path, "exec", dont_inherit=True)
    try:
        exec(code, vars(module))
    except ImportError:
        # It needs what a package's own __init__.py defines.
        names, folder = [os.path.basename(path)[:-3]], os.path.dirname(path)
        while os.path.isfile(os.path.join(folder, "__init__.py")):
            folder, name = os.path.split(folder)
            names.insert(0, name)
        if len(names) == 1:
            raise
        sys.path.insert(0, folder)
        return importlib.import_module(".".join(name for name in names if name != "__init__"))
    except (Exception, SystemExit) as error:
        if not is_past_definitions(error, path, source):
            raise
    return module


def describe(result: object) -> str:
    if result is None:
        return "-None"
    if isinstance(result, bool):
        return "=true" if result else "=false"
    if isinstance(result, (bytes, bytearray)):
        result = result.decode(errors="replace")
    if isinstance(result, float) and result.is_integer():
        result = int(result)
    if isinstance(result, tuple) and len(result) == 2 and [type(part) is bool for part in result].count(True) == 1:
        value, found = reversed(result) if type(result[0]) is bool else result
        return describe(value) if found else "-" + repr(result)
    if isinstance(result, (int, str)):
        return "=" + " ".join(str(result).splitlines())
    text = "<{}>".format(type(result).__name__) if type(result).__repr__ is object.__repr__ else repr(result)
    return "?" + " ".join(text.split())[:80]


class Driver:
    def __init__(self, module: ModuleType, table: "dict[str, str]", caught: "list[str]") -> None:
        self.names, self.table, self.caught = vars(module), table, caught
        self.variables: "dict[str, object]" = {}
        self.codes: "dict[str, object]" = {}
        self.due = mayfly_clock.nanoseconds
        if table["new"]:
            sys.mayfly_made = {}  # for the recorder

    def make(self, call: str) -> object:
        if call not in self.codes:
            text = self.table[call] or "None"
            mode = "exec" if call in ("set", "set_with_ttl", "delete") and not text.endswith(")") else "eval"
            self.codes[call] = compile(text[len("await ") :] if text.startswith("await ") else text, "<table>", mode)
        return eval(self.codes[call], self.names, self.variables)

    async def step(self, call: str, key: str, value: str, number: str, advance: object) -> str:
        if call == "sleep":
            mayfly_clock.real_sleep(int(number) / 1000)
            return "."
        self.due += MILLISECOND * (int(number) if call == "wait" else 1)
        await advance(self.due)
        if call == "wait":
            return "."
        self.variables.update(
            mayfly_capacity=int(key) if call == "new" else 0,
            mayfly_key=int(key) if self.table["keys"] == "int" and key != "_" else key,
            mayfly_value=value.strip("_") if self.table["values"] == "text" else int(value.strip("_") or 0),
            mayfly_time=int(number),
        )
        try:
            result = self.make(call)
            if hasattr(type(result), "__await__"):
                result = await result
        except Exception as error:
            name = type(error).__name__
            if "*" in self.caught or name in self.caught and call in ("get", "peek", "delete"):
                return "!" + name
            raise
        if call == "new" and self.table["new"]:
            self.variables["mayfly_cache"] = sys.mayfly_made["cache"] = result
        return describe(result) if call in ("get", "has", "peek", "size") else "."

    async def run(self, lines: "list[str]", advance: object) -> None:
        for line in lines:
            say(await self.step(*line.split(), advance))


def say(result: str) -> None:
    os.write(1, "\x01{}\n".format(result).encode(errors="replace"))


async def advance_threads(to: int) -> None:
    mayfly_clock.advance(to)


def drive(caught: str, table: str, *lines: str) -> None:
    mayfly_clock.install()
    sys.stdout = Silence()
    path = os.environ["MAYFLY_CACHE"]
    module = load(path)
    if table == "survey":
        import mayfly_survey

        say(json.dumps(mayfly_survey.outlines(module, path)))
        return
    driver = Driver(module, json.loads(table), caught.split())
    if "asyncio" in sys.modules:
        loop = mayfly_clock.new_loop()
        loop.run_until_complete(driver.run(lines, loop.advance))
    else:
        next(driver.run(lines, advance_threads).__await__(), None)


def report(error: BaseException) -> None:
    """Prints an error with only the cache's own frames."""
    import traceback

    def is_own(file: str) -> bool:
        return file == "<table>" or os.path.dirname(file) == os.path.dirname(__file__) or "asyncio" in file or "importlib" in file

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not is_own(frame.filename)]
    text = ["Traceback (most recent call last):\n"] * bool(frames) + traceback.format_list(frames)
    sys.stderr.write("".join(text + traceback.format_exception_only(type(error), error)))


def main() -> None:
    lines, status = sys.stdin.read().splitlines(), 0
    try:
        if lines:
            drive(*lines)
    except (Exception, SystemExit) as error:
        report(error)
        status = 1
    sys.stderr.flush()
    os._exit(status)  # a reaper's thread may never end


if __name__ == "__main__":
    main()
