// A TreeMap of write times and lifetimes, in place of deadlines. A ttl below 0 means none.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

public class Tree {
    record Item(String value, long written, long ttl) {
        boolean dead() {
            return ttl >= 0 && now - written >= ttl;
        }
    }

    static final TreeMap<String, Item> store = new TreeMap<>();
    static long now = 0;

    static int sweep() {
        int before = store.size();
        store.values().removeIf(Item::dead);
        return before - store.size();
    }

    static Object run(String[] words) {
        switch (words[0]) {
            case "NOW":
                now = Long.parseLong(words[1]);
                return "OK";
            case "PUT":
                store.put(words[1], new Item(words[2], now, words.length > 3 ? Long.parseLong(words[3]) : -1));
                return "OK";
            case "GET": {
                Item item = store.get(words[1]);
                if (item != null && !item.dead()) return item.value();
                store.remove(words[1]);
                return "<nil>";
            }
            case "TTL": {
                Item item = store.get(words[1]);
                if (item == null || item.dead()) return "<nil>";
                return item.ttl() < 0 ? -1 : item.ttl() - (now - item.written());
            }
            case "LIST":
                sweep();
                List<String> lines = new ArrayList<>();
                for (var entry : store.entrySet()) lines.add(entry.getKey() + "=" + entry.getValue().value());
                return String.join("\n", lines);
            case "EXPIRE-COUNT":
                return sweep();
            default:
                throw new IllegalArgumentException(words[0]);
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) System.out.println(run(line.split(" ")));
    }
}
