// A cache. Your job: when it is full, evict the key that has
// gone unused for longest, and let each key die after its ttl.
// System.currentTimeMillis() counts milliseconds.
import java.util.*;

public class LRUCache {
    private final int capacity;
    private final int ttlSeconds;
    private final Map<String, Integer> values = new HashMap<>();

    public LRUCache(int capacity, int ttlSeconds) {
        this.capacity = capacity;
        this.ttlSeconds = ttlSeconds;
    }

    public void put(String key, int value) {
        // TODO: make room for a new key, and note the use and the deadline.
        values.put(key, value);
    }

    public Integer get(String key) {
        // TODO: a dead key is a miss. Note the use of a live one.
        return values.get(key);
    }

    public void delete(String key) {
        // TODO: forget all that you noted of the key.
        values.remove(key);
    }
}
