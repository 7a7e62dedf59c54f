"""Runs an edited program, and ends as soon as its exit status is known. Its input starts with its fuel, in ten digits."""

import builtins
import linecache  # or else `python -c` would import it in each run
import os
import sys
import threading

import mayfly_fork


class Lock:
    """Many edits take a lock twice. The page has one thread, so that wait would never end, and the run ends instead."""

    def __init__(self, make: type = threading.Lock) -> None:
        self.lock = make()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if blocking and timeout < 0 and self.lock.locked():
            os._exit(1)
        return self.lock.acquire(False)

    __enter__ = acquire

    def __exit__(self, *_error: object) -> None:
        self.lock.release()

    def __getattr__(self, name: str) -> object:
        return getattr(self.lock, name)


threading.Lock = Lock


def run(program: str, driven: bool) -> None:
    turns = iter(range(int(os.read(0, 10)), 0, -1))
    builtins.mayflyFuel = lambda: next(turns, 0) or os._exit(1)
    # To print an error would take longer than the run.
    if driven:
        driver = sys.modules["mayfly_driver"]
        driver.report = lambda _error: None
        driver.main()
    status = 0
    try:
        with open(program, "rb") as file:
            code = compile(file.read(), program, "exec", dont_inherit=True)
        sys.argv = [program]
        exec(code, mayfly_fork.new_main(program))
    except SystemExit as error:
        status = int(error.code not in (None, 0))
    except BaseException:
        status = 1
    mayfly_fork.exit_quickly(status)
