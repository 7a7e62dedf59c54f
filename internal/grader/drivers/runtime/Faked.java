package mayflydriver;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Date;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Fakes the time, for the clocks, for timers and for threads that sleep. It moves only when the main thread sleeps. */
public final class Faked {
    static final long START = 1_767_225_600_000L; // 1 January 2026
    static final long UPTIME = 100_000_000L;
    static final long NEVER = Long.MAX_VALUE / 2;
    // A timer that has fired so often in one wait fires just once more, at its end.
    static final int MOST_WAKES = 200;
    // A thread that never waits gets this many real nanoseconds, once.
    static final long PATIENCE = 1_000_000_000L;
    // Nothing shows that an executor or a queue has woken a thread, so it gets this many real milliseconds around a wait.
    static final long GRACE = 5;

    static final Thread main = Thread.currentThread();
    static final TreeSet<Alarm> alarms = new TreeSet<>(); // also the lock
    // A thread that has been woken may still seem to wait.
    static final Set<Thread> woken = ConcurrentHashMap.newKeySet();
    static final Set<Thread> restless = new HashSet<>();
    static volatile long milliseconds;
    static long serials;
    static boolean advancing;

    public static long currentTimeMillis() {
        return START + milliseconds;
    }

    public static long nanoTime() {
        return (UPTIME + milliseconds) * 1_000_000;
    }

    public static Instant now() {
        return Instant.ofEpochMilli(currentTimeMillis());
    }

    public static Calendar calendar() {
        return new Calendar.Builder().setInstant(currentTimeMillis()).build();
    }

    public static Clock clock() {
        return clock(ZoneOffset.UTC);
    }

    public static Clock clock(Clock own) {
        return own;
    }

    public static Clock clock(ZoneId zone) {
        return new Clock() {
            public ZoneId getZone() {
                return zone;
            }

            public Clock withZone(ZoneId other) {
                return clock(other);
            }

            public Instant instant() {
                return now();
            }
        };
    }

    public static void sleepReally(long length) throws InterruptedException {
        Thread.sleep(length);
    }

    public static void sleep(long length) throws InterruptedException {
        if (Thread.currentThread() != main) {
            new Sleeper(length).await();
        } else if (!advancing && length <= 1) {
            advance(milliseconds + Math.max(0, length));
        } else if (!advancing) {
            settleWithGrace();
            advance(milliseconds + length);
            settleWithGrace();
        }
    }

    public static void sleep(long length, int nanoseconds) throws InterruptedException {
        sleep(length);
    }

    public static void sleep(Duration length) throws InterruptedException {
        sleep(length.toMillis());
    }

    public static Unit in(TimeUnit unit) {
        return length -> sleep(unit.toMillis(length));
    }

    public interface Unit {
        void sleep(long length) throws InterruptedException;
    }

    /** Waits until every other thread waits, and reports whether one waits for something else than the clock. */
    static boolean settle() {
        long giveUp = System.nanoTime() + PATIENCE;
        boolean unseen = false;
        for (boolean busy = true; busy; ) {
            busy = false;
            Thread[] threads = new Thread[Thread.activeCount() + 8];
            int count = Thread.enumerate(threads);
            for (int i = 0; i < count; i++) {
                Thread thread = threads[i];
                while (thread != main && !restless.contains(thread) && isBusy(thread)) {
                    busy = true;
                    Thread.yield();
                    if (System.nanoTime() > giveUp) {
                        restless.add(thread);
                    }
                }
                unseen |= thread != main && thread.isAlive() && !(LockSupport.getBlocker(thread) instanceof Sleeper);
            }
        }
        return unseen;
    }

    static void settleWithGrace() throws InterruptedException {
        if (settle()) {
            Thread.sleep(GRACE);
            settle();
        }
    }

    static boolean isBusy(Thread thread) {
        boolean wasWoken = woken.contains(thread) || thread.isInterrupted() && LockSupport.getBlocker(thread) instanceof Sleeper;
        Thread.State state = thread.getState();
        return state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED || wasWoken && state != Thread.State.TERMINATED;
    }

    static void advance(long to) {
        advancing = true;
        for (int wakes = 1; ; wakes++) {
            settle();
            Alarm first;
            synchronized (alarms) {
                if (alarms.isEmpty() || alarms.first().due > to) {
                    break;
                }
                first = alarms.pollFirst();
                milliseconds = Math.max(milliseconds, wakes < MOST_WAKES ? first.due : to);
            }
            first.ring();
        }
        milliseconds = to;
        advancing = false;
    }

    /** Something that is due at a time, which is never now: a loop that waits for 0 must let the clock move. */
    abstract static class Alarm implements Comparable<Alarm> {
        long due, serial;

        abstract void ring();

        void set(long delay) {
            synchronized (alarms) {
                due = milliseconds + Math.min(Math.max(1, delay), NEVER);
                serial = serials++;
                alarms.add(this);
            }
        }

        boolean unset() {
            synchronized (alarms) {
                return alarms.remove(this);
            }
        }

        public int compareTo(Alarm other) {
            return due != other.due ? Long.compare(due, other.due) : Long.compare(serial, other.serial);
        }
    }

    static final class Sleeper extends Alarm {
        final Thread thread = Thread.currentThread();
        volatile boolean rung;

        Sleeper(long length) {
            set(length);
        }

        void ring() {
            woken.add(thread);
            rung = true;
            LockSupport.unpark(thread);
        }

        void await() throws InterruptedException {
            while (!rung) {
                LockSupport.park(this);
                if (Thread.interrupted()) {
                    unset();
                    throw new InterruptedException();
                }
            }
            woken.remove(thread);
        }
    }

    /** Runs its tasks on the main thread, as the clock moves. */
    public static class Scheduler extends ScheduledThreadPoolExecutor {
        public Scheduler(Object... settings) {
            super(1);
        }

        public <V> ScheduledFuture<V> schedule(Callable<V> work, long delay, TimeUnit unit) {
            Task<V> task = new Task<>(work, 0);
            if (delay > 0) {
                task.alarm.set(unit.toMillis(delay));
            } else {
                new Thread(task).start(); // it may be a loop that sleeps
            }
            return task;
        }

        public ScheduledFuture<?> schedule(Runnable work, long delay, TimeUnit unit) {
            return schedule(Executors.callable(work), delay, unit);
        }

        public ScheduledFuture<?> scheduleAtFixedRate(Runnable work, long delay, long period, TimeUnit unit) {
            if (period <= 0) {
                throw new IllegalArgumentException("the period is not positive");
            }
            Task<?> task = new Task<>(Executors.callable(work), Math.max(1, unit.toMillis(period)));
            task.alarm.set(unit.toMillis(delay));
            return task;
        }

        public ScheduledFuture<?> scheduleWithFixedDelay(Runnable work, long delay, long period, TimeUnit unit) {
            return scheduleAtFixedRate(work, delay, period, unit);
        }

        final class Task<V> extends FutureTask<V> implements ScheduledFuture<V> {
            final Alarm alarm;

            Task(Callable<V> work, long period) {
                super(work);
                alarm = new Alarm() {
                    void ring() {
                        if (isShutdown()) {
                            cancel(false);
                        } else if (period == 0) {
                            run();
                        } else if (runAndReset()) {
                            set(period - (milliseconds - due) % period);
                        }
                    }
                };
            }

            // A task that cancels itself must not interrupt the main thread.
            public boolean cancel(boolean interrupts) {
                alarm.unset();
                return super.cancel(false);
            }

            public long getDelay(TimeUnit unit) {
                return unit.convert(alarm.due - milliseconds, TimeUnit.MILLISECONDS);
            }

            public int compareTo(Delayed other) {
                return Long.compare(getDelay(TimeUnit.MILLISECONDS), other.getDelay(TimeUnit.MILLISECONDS));
            }
        }
    }

    public abstract static class TimerTask implements Runnable {
        private ScheduledFuture<?> scheduled;

        public boolean cancel() {
            return scheduled != null && scheduled.cancel(false);
        }
    }

    public static class Timer {
        private final Scheduler scheduler = new Scheduler();

        public Timer(Object... settings) {}

        public void schedule(TimerTask task, long delay) {
            task.scheduled = scheduler.schedule(task, delay, TimeUnit.MILLISECONDS);
        }

        public void schedule(TimerTask task, Date at) {
            schedule(task, at.getTime() - currentTimeMillis());
        }

        public void schedule(TimerTask task, long delay, long period) {
            task.scheduled = scheduler.scheduleAtFixedRate(task, delay, period, TimeUnit.MILLISECONDS);
        }

        public void schedule(TimerTask task, Date first, long period) {
            schedule(task, first.getTime() - currentTimeMillis(), period);
        }

        public void scheduleAtFixedRate(TimerTask task, long delay, long period) {
            schedule(task, delay, period);
        }

        public void scheduleAtFixedRate(TimerTask task, Date first, long period) {
            schedule(task, first, period);
        }

        public void cancel() {
            scheduler.shutdown();
        }

        public int purge() {
            return 0;
        }
    }

    public static class DelayQueue<E extends Delayed> extends java.util.concurrent.DelayQueue<E> {
        private Sleeper taker;

        public boolean offer(E item) {
            super.offer(item);
            synchronized (alarms) {
                if (taker != null && taker.unset()) {
                    taker.ring();
                }
            }
            return true;
        }

        public E take() throws InterruptedException {
            for (E item; ; ) {
                if ((item = poll()) != null) {
                    return item;
                }
                Sleeper sleeper;
                synchronized (alarms) {
                    item = peek();
                    taker = sleeper = new Sleeper(item == null ? NEVER : item.getDelay(TimeUnit.MILLISECONDS));
                }
                sleeper.await();
            }
        }
    }
}
