"""Runs a program many times, each in a fork of this interpreter.

    python mayfly_fork.py PROGRAM [FILE-SYSTEM...]

It is the server of a process.Forker, which describes the requests. It exits rather than report a run that
may differ from a plain one: one that leaves a process, or a file in its folder or in one of the file systems.
"""

import atexit
import gc
import os
import sys
from os import _exit as exit_at_once  # a recorder replaces os._exit

# Importing these takes longer than a run, so it is done once. None keeps anything that a run could notice.
PRELOADED = set(
    """__future__ abc argparse array asyncio bisect collections contextlib copy dataclasses datetime decimal enum
    fileinput fnmatch functools heapq itertools json logging math operator pathlib queue random re shlex string
    threading traceback typing""".split()
)


def imported_names(path: str, names: "set[str]") -> "set[str]":
    """Adds the words of a file's import lines, and those of the files beside it that they name."""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        lines = [line for line in file if line.startswith(("import ", "from "))]
    for name in set("".join(lines).replace(",", " ").replace(".", " ").split()) - names:
        names.add(name)
        beside = os.path.join(os.path.dirname(path), name + ".py")
        if os.path.isfile(beside):
            imported_names(beside, names)
    return names


def files_beside(program: str) -> "set[str]":
    return {name.partition(".")[0] for name in os.listdir(os.path.dirname(program))}


def preload(program: str) -> None:
    for name in (imported_names(program, set()) & PRELOADED) - files_beside(program):
        try:
            __import__(name)
        except ImportError:  # an old Python lacks some
            pass
    if hasattr(gc, "freeze"):
        gc.freeze()  # so that a fork lists and collects only its own objects


def wait_for(fork: int) -> int:
    """Returns the exit status, or minus the signal."""
    _, status = os.waitpid(fork, 0)
    return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


def exit_quickly(status: int) -> None:
    """Exits without freeing every module, which takes longer than a run, unless the program could notice that."""
    if "threading" not in sys.modules or sys.modules["threading"].active_count() == 1:
        atexit._run_exitfuncs()
        if not any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
            try:
                for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
                    stream.flush()
                exit_at_once(status)
            except Exception:  # the program closed or replaced one
                pass
    sys.exit(status)


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve(program: str, *file_systems: str) -> object:
    """Returns the program's code in each fork, and never in the server."""
    del sys.path[0]
    at_start = set(sys.modules)
    import _socket
    import ctypes

    adopt_orphans = 36  # PR_SET_CHILD_SUBREAPER
    if ctypes.CDLL(None).prctl(adopt_orphans, ctypes.c_ulong(1)) != 0:
        sys.exit()
    with open(program, "rb") as file:
        code = compile(file.read(), program, "exec", dont_inherit=True)
    line = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, os.dup(0))
    preload(program)
    if (set(sys.modules) - at_start) & files_beside(os.path.realpath(program)):
        sys.exit()  # a plain run would import the program's own file of that name
    sys.path.insert(0, os.path.dirname(os.path.realpath(program)))
    sys.argv = [program]
    sys.setrecursionlimit(sys.getrecursionlimit() + 1)  # for this file's frame
    folder = os.getcwd()

    def files() -> object:
        return os.listdir(folder), [os.statvfs(path).f_ffree for path in file_systems]

    before, status = files(), 0
    while files() == before and not has_children():
        line.send(str(status).encode())
        _, control, _, _ = line.recvmsg(1, 64)
        if not control:
            break
        streams = memoryview(control[0][2]).cast("i")
        fork = os.fork()
        for number, stream in enumerate(streams):
            if fork == 0:
                os.dup2(stream, number)  # Python has not used its own objects for these
            os.close(stream)
        if fork == 0:
            line.close()
            return code
        status = wait_for(fork)
    exit_at_once(0)


def new_main(program: str) -> "dict[str, object]":
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=program, __cached__=None, __builtins__=__builtins__, __annotations__={})
    return vars(main)


if __name__ == "__main__":
    compiled = serve(*sys.argv[1:])
    try:
        # Unlike exec, a call takes one level of recursion in every version of Python.
        type(serve)(compiled, new_main(sys.argv[0]))()
    except SystemExit as error:
        if error.code is not None and not (isinstance(error.code, int) and error.code == 0):
            raise
    except Exception as error:
        frames = error.__traceback__.tb_next  # without this file's own
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        exit_quickly(1)
    exit_quickly(0)
