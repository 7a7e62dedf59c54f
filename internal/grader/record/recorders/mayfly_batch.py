"""Records a program on one input after another, each in a fork. batch.go describes the arguments."""

import atexit
import os
import signal
import sys
import threading  # so that the recorder follows the program's threads
import time

import mayfly_fork
import mayfly_recorder


def record(program: str, run: str, variables: bool) -> None:
    os.dup2(os.open(run + ".in", os.O_RDONLY | getattr(os, "O_BINARY", 0)), 0)
    os.mkdir(run)
    os.chdir(run)
    recorder = mayfly_recorder.start(program, run + ".log", variables)
    if hasattr(signal, "setitimer"):  # for a program that waits for ever, and so runs no line
        signal.signal(signal.SIGALRM, lambda _number, _frame: recorder.save())
        signal.setitimer(signal.ITIMER_REAL, 0.25)
        atexit.register(signal.setitimer, signal.ITIMER_REAL, 0)
    try:
        mayfly_recorder.run(program, recorder)
    except SystemExit as error:
        if error.code not in (None, 0):
            raise
    mayfly_fork.exit_quickly(0)


def main(program: str, folder: str, count: str, milliseconds: str, variables: str) -> None:
    mayfly_fork.preload(program)
    deadline = time.monotonic() + int(milliseconds) / 1000
    for number in range(int(count)):
        if not hasattr(os, "fork") or os.fork() == 0:
            record(program, os.path.join(folder, str(number)), variables == "true")
        ending = mayfly_fork.wait_for(-1)
        if ending == -signal.SIGKILL:
            # At a limit, Mayfly may kill the fork a moment before this process. The run must not seem to have ended.
            os.kill(os.getpid(), signal.SIGKILL)
        for stream in (1, 2):
            os.write(stream, "\0end of run: {}\0".format(ending).encode())
        if time.monotonic() > deadline:
            break


main(*sys.argv[1:])
