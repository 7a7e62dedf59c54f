"""Runs before each program. It tells the program's own faults from the limits of Python in a browser."""

import _thread
import errno
import os
import sys

# Programs use it for "later than any time", which 31 bits are not.
sys.maxsize = 2**63 - 1

ABSENT_EVENTS: dict[str, str] = {
    "socket.__new__": "sockets",
    "subprocess.Popen": "other processes",
    "os.system": "other processes",
    "os.fork": "other processes",
}


def lack(what: str) -> None:
    """Ends the run with no verdict. Being no exception, it cannot be caught and turned into a wrong reply."""
    os.write(os.open("/dev/lacks", os.O_WRONLY), what.encode())


def lack_module(name: str) -> None:
    """Any module outside the standard library may be a package, another file of the learner's, or a misspelling."""
    if name in sys.stdlib_module_names:
        lack(f"the Python module {name}")
    known = [other for other in sys.stdlib_module_names if not other.startswith("_")]
    os.write(os.open("/dev/unknown", os.O_WRONLY), "\n".join([name, *known]).encode())


def watch(event: str, _arguments: tuple[object, ...]) -> None:
    if event in ABSENT_EVENTS:
        lack(ABSENT_EVENTS[event])


def start_thread(*_arguments: object, **_options: object) -> None:
    lack("threads")


def check_error(error: BaseException) -> None:
    """Ends the run with no verdict if an uncaught error is the page's fault."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        lack_module(error.name)
    elif isinstance(error, OverflowError) and ("C ssize_t" in str(error) or "index-sized" in str(error)):
        lack("64-bit sizes and indexes")
    elif isinstance(error, OSError) and error.errno in (errno.ENOSYS, errno.ENOTSUP):
        lack(f"a service of the operating system ({error})")


def report(kind: type[BaseException], error: BaseException, trace: object) -> None:
    check_error(error)
    # Without this module Python prints a plainer traceback, and spares the run a second of compiling.
    sys.modules.setdefault("traceback", None)
    sys.__excepthook__(kind, error, trace)


_thread.start_new_thread = _thread.start_joinable_thread = start_thread
# The size is a hint for threads, so a program that sets it and starts none should run.
_thread.stack_size = lambda _size=0: 0
sys.addaudithook(watch)
sys.excepthook = report
