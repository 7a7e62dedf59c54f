import java.util.*;
import java.util.concurrent.*;

public class ScheduledCache {
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, ScheduledFuture<?>> removals = new HashMap<>();
    private final ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();

    public synchronized void set(String key, String value, long timeout, TimeUnit unit) {
        delete(key);
        values.put(key, value);
        removals.put(key, scheduler.schedule(() -> delete(key), timeout, unit));
    }

    public synchronized String get(String key) throws NoSuchElementException {
        if (!values.containsKey(key)) throw new NoSuchElementException(key);
        return values.get(key);
    }

    public synchronized void delete(String key) {
        values.remove(key);
        ScheduledFuture<?> removal = removals.remove(key);
        if (removal != null) removal.cancel(false);
    }
}
