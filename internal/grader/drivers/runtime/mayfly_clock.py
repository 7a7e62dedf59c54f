"""Fakes the time, for the clocks, for threads that wait and for asyncio. It moves only when `advance` is called."""

import _thread
import datetime
import sys
import threading
import time
from time import monotonic as real_monotonic
from time import sleep as real_sleep

START = 1_767_225_600  # 1 January 2026
UPTIME = 100_000
# A timer that has fired so often in one wait fires just once more, at its end.
MOST_WAKES = 200
# A thread that waits for anything but the clock or a condition never says so. It gets this many real seconds.
PATIENCE = 2

nanoseconds = 0
main = _thread.get_ident()
guard = _thread.allocate_lock()
# The other threads that are not waiting, and those that are waiting for a time.
busy: "set[object]" = set()
sleepers: "list[Sleeper]" = []


class Sleeper:
    """A thread that waits. A Condition calls `release` to wake it, as it does with its own waiters."""

    def __init__(self, seconds: "float | None") -> None:
        self.thread = threading.current_thread()
        self.due = None if seconds is None else nanoseconds + max(1, round(seconds * 1e9))
        self.notified = self.woken = False
        self.gate = _thread.allocate_lock()
        self.gate.acquire()

    def wait(self) -> None:
        with guard:
            if not self.woken:
                busy.discard(self.thread)
                if self.due is not None:
                    sleepers.append(self)
        self.gate.acquire()

    def wake(self) -> None:
        with guard:
            if self.woken:
                return
            self.woken = True
            busy.add(self.thread)
            if self in sleepers:
                sleepers.remove(self)
        self.gate.release()

    def release(self) -> None:
        self.notified = True
        self.wake()


def settle() -> None:
    """Waits until every other thread waits."""
    give_up = real_monotonic() + PATIENCE
    while busy and real_monotonic() < give_up:
        real_sleep(0.00002)
    busy.clear()


def advance(to: int) -> None:
    global nanoseconds
    wakes = 0
    while True:
        settle()
        first = min(sleepers[:], key=lambda sleeper: sleeper.due, default=None)
        if first is None or first.due > to:
            nanoseconds = max(nanoseconds, to)
            return
        wakes += 1
        nanoseconds = max(nanoseconds, first.due if wakes < MOST_WAKES else to)
        first.wake()


def sleep(seconds: float) -> None:
    if _thread.get_ident() == main:
        advance(nanoseconds + round(seconds * 1e9))
    else:
        Sleeper(seconds).wait()


def fake_threads() -> None:
    start, wait, join = threading.Thread.start, threading.Condition.wait, threading.Thread.join

    def start_counted(thread: threading.Thread) -> None:
        run = thread.run

        def run_counted() -> None:
            try:
                run()
            finally:
                busy.discard(thread)

        thread.run = run_counted
        busy.add(thread)
        start(thread)

    def wait_faked(condition: threading.Condition, timeout: "float | None" = None) -> bool:
        if _thread.get_ident() == main:
            return wait(condition, timeout)
        sleeper = Sleeper(timeout)
        condition._waiters.append(sleeper)
        held = condition._release_save()
        sleeper.wait()
        condition._acquire_restore(held)
        if sleeper in condition._waiters:
            condition._waiters.remove(sleeper)
        return sleeper.notified

    def join_faked(thread: threading.Thread, timeout: "float | None" = None) -> None:
        settle()
        while _thread.get_ident() == main and timeout is None:
            own = [sleeper.due for sleeper in sleepers[:] if sleeper.thread is thread]
            if not own:
                break
            advance(own[0])
        join(thread, timeout)

    threading.Thread.start, threading.Condition.wait, threading.Thread.join = start_counted, wait_faked, join_faked


def fake_datetime() -> None:
    real = datetime.datetime

    class AnyDatetime(type):
        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, real)

    class Datetime(real, metaclass=AnyDatetime):
        @classmethod
        def now(cls, tz: "datetime.tzinfo | None" = None) -> "datetime.datetime":
            return cls.fromtimestamp(time.time(), tz)

        @classmethod
        def utcnow(cls) -> "datetime.datetime":
            return cls.now(datetime.timezone.utc).replace(tzinfo=None)

    Datetime.__name__, Datetime.__qualname__, Datetime.__module__ = "datetime", "datetime", "datetime"
    datetime.datetime = Datetime


def install() -> None:
    for name, origin in (("time", START), ("monotonic", UPTIME), ("perf_counter", UPTIME)):
        setattr(time, name, Reading(origin, 1e9))
        setattr(time, name + "_ns", Reading(origin, 1))
    time.sleep = sleep
    # These took their clock when they were imported.
    for module, name in (("threading", "_time"), ("queue", "time"), ("sched", "_time")):
        if module in sys.modules:
            setattr(sys.modules[module], name, time.monotonic)
    fake_threads()
    fake_datetime()


class Reading:
    """A clock. Like the real ones, and unlike a function, it does not become a method as a class's attribute."""

    def __init__(self, origin: int, unit: float) -> None:
        self.origin, self.unit = origin * 10**9, unit

    def __call__(self) -> float:
        now = self.origin + nanoseconds
        return now if self.unit == 1 else now / self.unit


def new_loop() -> object:
    """Returns an event loop that moves the clock where it would wait for a timer."""
    import asyncio
    import selectors

    class Selector(selectors.SelectSelector):
        # No wait runs past `end`, and one that has been cut into many goes straight there.
        end = wakes = 0

        def select(self, timeout: "float | None" = None) -> object:
            settle()
            ready = super().select(None if timeout is None else 0)
            if timeout and not ready:
                self.wakes += 1
                advance(max(nanoseconds + max(1, round(timeout * 1e9)), self.end if self.wakes > MOST_WAKES else 0))
            return ready

    class Loop(asyncio.SelectorEventLoop):
        def __init__(self) -> None:
            self.faked = Selector()
            super().__init__(self.faked)
            self._clock_resolution = 1e-6

        async def advance(self, to: int) -> None:
            self.faked.end, self.faked.wakes = to, 0
            await asyncio.sleep((to - nanoseconds) / 1e9)
            for _ in range(3):  # for the tasks that woke at the same instant
                await asyncio.sleep(0)

    return Loop()
