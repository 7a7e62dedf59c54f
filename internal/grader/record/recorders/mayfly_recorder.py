"""Runs a program once, and logs the lines that it runs and its variables, for trace.ReadLog.

    python mayfly_recorder.py PROGRAM LOG [--variables]

It needs no fork, thread or signal, so it runs in Pyodide too. It uses settrace, which every Python 3 has.
"""

import atexit
import json
import os
import sys
from types import CodeType, FrameType, ModuleType

import mayfly_values

MAX_HITS = 5000  # trace.MaxHits
OWN_FILES = ("mayfly_recorder.py", "mayfly_values.py", "mayfly_batch.py", "mayfly_fork.py", "mayfly_serve.py")
IS_FUNCTION = 0x1  # CO_OPTIMIZED, which the code of a module or a class body lacks


class Recorder:
    def __init__(self, folder: str, log: str, variables: bool) -> None:
        self.folder = os.path.join(folder, "")
        self.log = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.variables = variables
        self.places: "list[dict[str, object]]" = []
        self.counts: "list[int]" = []
        self.hits: "list[int]" = []
        self.saved = 0
        # By file as well, since equal code in two files compares equal.
        self.watchers: "dict[tuple[str, CodeType], object]" = {}
        # The frame of each module and function, or None once it has had a second.
        self.frames: "dict[tuple[str, CodeType], FrameType | None]" = {}
        # Python empties the frame of a generator or a coroutine that ends.
        self.last_locals: "dict[FrameType, dict[str, object]]" = {}

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> object:
        code = frame.f_code
        if not code.co_filename.startswith(self.folder) or "site-packages" in code.co_filename:
            return None
        # The temporary folder, which holds the recorder, may be inside the learner's.
        if os.path.basename(code.co_filename) in OWN_FILES:
            return None
        key = (code.co_filename, code)
        if key not in self.watchers:
            self.watchers[key] = self.watcher(key)
            if self.variables and has_variables(code):
                self.frames[key] = frame
        elif self.frames.get(key) not in (None, frame):
            self.frames[key] = None
        return self.watchers[key]

    def watcher(self, key: "tuple[str, CodeType]") -> object:
        indexes: "dict[int, int]" = {}
        counts, hits = self.counts, self.hits

        def watch(frame: FrameType, event: str, _argument: object) -> object:
            if event == "line":
                index = indexes.get(frame.f_lineno)
                if index is None:
                    index = indexes[frame.f_lineno] = len(counts)
                    self.places.append(place(frame.f_code, frame.f_lineno))
                    counts.append(0)
                if counts[index] < MAX_HITS:
                    counts[index] += 1
                    hits.append(index)
                    # This may be an endless loop, and a program that is killed saves nothing.
                    if counts[index] == MAX_HITS and len(hits) - self.saved >= MAX_HITS:
                        self.save()
            elif event == "return" and self.frames.get(key) is frame:
                self.last_locals[frame] = dict(frame.f_locals)
            return watch

        return watch

    def save(self) -> None:
        self.saved = len(self.hits)
        frames = [frame for frame in self.frames.values() if frame]
        frames.sort(key=lambda frame: frame.f_code.co_name != "<module>")
        modules = {frame.f_globals.get("__name__") for frame in frames}
        scopes = self.variables and cache_scopes(modules) or self.scopes_of(frames, mayfly_values.Lister(modules))
        os.write(self.log, json.dumps({"places": self.places, "hits": self.hits, "scopes": scopes}).encode() + b"\n")

    def scopes_of(self, frames: "list[FrameType]", lister: mayfly_values.Lister) -> "list[dict[str, object]]":
        scopes = []
        for frame in frames:
            names = dict(frame.f_locals) or self.last_locals.get(frame, {})
            if frame.f_code.co_name == "__init__":
                names = {"self": names["self"]} if "self" in names else {}
            scopes.append(dict(place(frame.f_code, frame.f_code.co_firstlineno), values=lister.values(names)))
        return scopes

    def finish(self) -> None:
        sys.settrace(None)
        self.save()
        # A file that only these still hold must be freed, to be flushed.
        self.frames.clear()
        self.last_locals.clear()


def cache_scopes(modules: "set[object]") -> "list[dict[str, object]]":
    """Returns the fields of the cache that a driver makes, in place of all other variables, unless it shows none."""
    made = getattr(sys, "mayfly_made", None)
    values = mayfly_values.Lister(modules).values(made or {})
    if made is None or made and not values:
        return []
    return [{"file": os.environ["MAYFLY_CACHE"], "line": 0, "function": "", "values": values}]


def has_variables(code: CodeType) -> bool:
    return code.co_name == "<module>" or bool(code.co_flags & IS_FUNCTION) and not code.co_name.startswith("<")


def place(code: CodeType, line: int) -> "dict[str, object]":
    parts = getattr(code, "co_qualname", code.co_name).split(".")
    function = ".".join(part for part in parts if not part.startswith("<"))
    return {"file": code.co_filename, "line": line, "function": function}


def start(program: str, log: str, variables: bool) -> Recorder:
    recorder = Recorder(os.environ.get("MAYFLY_SOURCES", os.path.dirname(program)), log, variables)
    recorder.save()
    atexit.register(recorder.finish)
    exit_at_once = os._exit

    def finish_and_exit(status: int) -> None:
        recorder.finish()
        exit_at_once(status)

    os._exit = finish_and_exit
    if "threading" in sys.modules:
        sys.modules["threading"].settrace(recorder.on_call)
    return recorder


def run(program: str, recorder: Recorder, package: str = "") -> None:
    """Does what `python PROGRAM` does, or `python -m` for a program in a package."""
    with open(program, "rb") as file:
        code = compile(file.read(), program, "exec")
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = program
    main.__package__ = package or None
    sys.argv = [program]
    sys.path[0] = os.path.dirname(program)
    sys.settrace(recorder.on_call)
    try:
        exec(code, vars(main))
    except Exception as error:
        frames = error.__traceback__.tb_next  # without this function's own
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)


if __name__ == "__main__":
    path = os.path.abspath(sys.argv[1])
    run(path, start(path, sys.argv[2], "--variables" in sys.argv))
