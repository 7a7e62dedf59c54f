import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

public class ExpiringCache<K, V> {
    private record Entry<V>(V value, Instant deadline) {}

    private final Map<K, Entry<V>> entries = new HashMap<>();
    private final Duration defaultTtl;

    public ExpiringCache(Duration defaultTtl) {
        this.defaultTtl = defaultTtl;
    }

    public void put(K key, V value) {
        put(key, value, defaultTtl);
    }

    public void put(K key, V value, Duration ttl) {
        entries.put(key, new Entry<>(value, Instant.now().plus(ttl)));
    }

    public Optional<V> get(K key) {
        return Optional.ofNullable(entries.get(key)).filter(entry -> Instant.now().isBefore(entry.deadline())).map(Entry::value);
    }

    public void invalidate(K key) {
        entries.remove(key);
    }
}
