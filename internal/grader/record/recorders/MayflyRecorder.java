package mayflyrecorder;

import java.io.*;
import java.lang.invoke.*;
import java.net.*;
import java.util.*;

/** Logs the lines that run, into MAYFLY_LOG. Its own main is a driver for batch.go, with the folder of classes as a first argument. */
public class MayflyRecorder {
    static final int MAX_HITS = 5000;
    static final PrintStream out = System.out, err = System.err;
    static final long started = System.currentTimeMillis();
    static RandomAccessFile log;
    static int[] counts;
    static String[] batch;
    static int run;

    static {
        if (System.getenv("MAYFLY_LOG") != null) open(System.getenv("MAYFLY_LOG"));
    }

    static void open(String path) {
        try (InputStream resource = MayflyRecorder.class.getResourceAsStream("/places.json")) {
            String places = new String(resource.readAllBytes(), "UTF-8");
            counts = new int[places.length()]; // more than there are places
            log = new RandomAccessFile(path, "rw");
            log.write("{\"places\":".concat(places).concat(",\"hits\":[-1]}\n").getBytes("UTF-8"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Writes over the log's last brackets, so that it is whole however the run ends. */
    public static synchronized void hit(int place) {
        if (counts[place] == MAX_HITS) return;
        counts[place]++;
        try {
            log.seek(log.length() - 3);
            log.write(",".concat(Integer.toString(place)).concat("]}\n").getBytes());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static void main(String[] args) {
        batch = args;
        startRun();
    }

    /** Gives the next input to fresh classes, with streams and a group of threads of their own. */
    static void startRun() {
        String path = new File(batch[2], Integer.toString(run)).getPath();
        try {
            var loader = new URLClassLoader(new URL[] {new File(batch[0]).toURI().toURL()});
            Class<?> entry = loader.loadClass(batch[1]);
            var main = MethodHandles.privateLookupIn(entry, MethodHandles.lookup()).findStatic(entry, "main", MethodType.methodType(void.class, String[].class));
            System.setIn(new BufferedInputStream(new FileInputStream(path.concat(".in"))));
            System.setOut(new PrintStream(out, true) { @Override public void close() {} });
            System.setErr(new PrintStream(err, true) { @Override public void close() {} });
            Thread.setDefaultUncaughtExceptionHandler(null);
            open(path.concat(".log"));
            Thread thread = new Thread(new ThreadGroup("main"), () -> exiting(statusOf(main)), "main");
            thread.setDaemon(false);
            thread.start();
        } catch (IOException | ReflectiveOperationException failure) {
            failure.printStackTrace(err);
            Runtime.getRuntime().halt(1);
        }
    }

    static int statusOf(MethodHandle main) {
        try {
            main.invokeExact(new String[0]);
            for (Thread other; (other = others().filter(thread -> !thread.isDaemon()).findAny().orElse(null)) != null; ) other.join();
            return 0;
        } catch (Throwable thrown) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), thrown);
            return 1;
        }
    }

    static java.util.stream.Stream<Thread> others() {
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        return Arrays.stream(threads, 0, Thread.enumerate(threads)).filter(thread -> thread != Thread.currentThread());
    }

    /** Takes the argument of System.exit. In a batch it ends the run instead, and never returns, so that no finally block runs. */
    public static synchronized int exiting(int status) {
        if (batch == null) return status;
        String end = "\0end of run: ".concat(Integer.toString(status & 255)).concat("\0");
        for (PrintStream stream : List.of(out, err)) stream.append(end).flush();
        // The next run must meet neither a thread that may go on, nor a heap that earlier runs have filled.
        Runtime jvm = Runtime.getRuntime();
        boolean spoiled = others().anyMatch(thread -> thread.getState() != Thread.State.WAITING) || jvm.totalMemory() - jvm.freeMemory() > jvm.maxMemory() / 8;
        if (spoiled || ++run == Integer.parseInt(batch[3]) || System.currentTimeMillis() - started > Long.parseLong(batch[4])) jvm.halt(0);
        startRun();
        while (true) {
            try {
                MayflyRecorder.class.wait();
            } catch (InterruptedException ignored) { // its run is over
            }
        }
    }
}
