import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class ReapedCache<T> {
    private final Map<String, T> values = new ConcurrentHashMap<>();
    private final Map<String, Long> written = new ConcurrentHashMap<>();

    public ReapedCache(final long timeToLive) {
        Thread reaper = new Thread(() -> {
            try {
                while (true) {
                    Thread.sleep(1000);
                    written.values().removeIf(at -> System.currentTimeMillis() - at > timeToLive * 1000);
                    values.keySet().retainAll(written.keySet());
                }
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
            }
        });
        reaper.start();
    }

    public void put(String key, T value) {
        written.put(key, System.currentTimeMillis());
        values.put(key, value);
    }

    public T get(String key) {
        return values.get(key);
    }
}
