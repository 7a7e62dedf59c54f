"""Runs edited copies of a program, each in a fork. It is the server of a process.Forker.

    python mayfly_edits.py PROGRAM

A run's input starts with ten digits, and that many bytes of JSON: the text of some files by their paths, and the fuel of their loops.
"""

import builtins
import io
import json
import os
import signal
import sys
import time
from importlib.machinery import SourceFileLoader

import mayfly_fork


def compiled(text: "str | bytes", path: str) -> object:
    return compile(text, path, "exec", dont_inherit=True)


def helpers_of(program: str) -> "dict[str, object]":
    """Compiles the files that the program imports once, and not in each fork."""
    codes = {}
    for name in mayfly_fork.imported_names(program, set()) & mayfly_fork.files_beside(program):
        path = os.path.realpath(os.path.join(os.path.dirname(program), name + ".py"))
        if os.path.isfile(path):
            with open(path, "rb") as file:
                codes[path] = compiled(file.read(), path)
    return codes


def read(count: int) -> bytes:
    data = b""
    while len(data) < count:
        data += os.read(0, count - len(data)) or sys.exit(1)
    return data


def stand_in(texts: "dict[str, str]", codes: "dict[str, object]") -> None:
    """Makes an import or a read of one of the files find its edited text."""
    get_code, real_open = SourceFileLoader.get_code, builtins.open

    def get_edited_code(loader: SourceFileLoader, name: str) -> object:
        path = os.path.realpath(loader.path)
        return compiled(texts[path], path) if path in texts else codes.get(path) or get_code(loader, name)

    def open_edited(file: object, mode: str = "r", *more: object, **named: object) -> object:
        text = texts.get(os.path.realpath(file)) if isinstance(file, str) and mode == "rb" else None
        return real_open(file, mode, *more, **named) if text is None else io.BytesIO(text.encode())

    SourceFileLoader.get_code, builtins.open = get_edited_code, open_edited


def end_when_idle() -> None:
    """Ends a run that has stopped using the processor, as one does that takes a lock twice."""
    used = [-1.0] * 4

    def check(_number: int, _frame: object) -> None:
        used.append(time.process_time())
        if used[-1] - used[-5] < 0.001:
            os._exit(1)

    signal.signal(signal.SIGALRM, check)
    signal.setitimer(signal.ITIMER_REAL, 0.015, 0.015)


def main(program: str) -> None:
    codes = helpers_of(program)
    code = mayfly_fork.serve(program)
    texts, fuel = json.loads(read(int(read(10))))
    turns = iter(range(fuel, 0, -1))
    builtins.mayflyFuel = lambda: next(turns, 0) or os._exit(1)
    stand_in(texts, codes)
    end_when_idle()
    edited = texts.get(os.path.realpath(program))
    status = 0
    try:
        exec(code if edited is None else compiled(edited, program), mayfly_fork.new_main(program))
    except SystemExit as error:
        status = int(error.code not in (None, 0))
    except BaseException:  # to print it would take longer than the run
        status = 1
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    mayfly_fork.exit_quickly(status)


main(sys.argv[1])
