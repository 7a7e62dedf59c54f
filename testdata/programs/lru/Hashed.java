// A HashMap and a scan, so ties go by hash. It has hashes but no lists and no expiry,
// and refuses EX.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;

public class Hashed {
    static final class Entry {
        String text;
        Map<String, String> fields = new HashMap<>();
        long stamp;
    }

    static final String WRONGTYPE = "-WRONGTYPE Operation against a key holding the wrong kind of value";
    static final Map<String, Entry> store = new HashMap<>();
    static long clock = 0;
    static int limit = 0;

    static Entry use(String key) {
        while (!store.containsKey(key) && limit > 0 && store.size() >= limit) {
            String victim = null;
            for (String other : store.keySet())
                if (victim == null || store.get(other).stamp < store.get(victim).stamp) victim = other;
            store.remove(victim);
        }
        store.putIfAbsent(key, new Entry());
        store.get(key).stamp = clock;
        return store.get(key);
    }

    static String bulk(String text) {
        return text == null ? "$-1" : "$" + text.length() + "\r\n" + text;
    }

    static String run(String[] words) {
        Entry entry = words.length > 1 ? store.get(words[1]) : null;
        int n = 0;
        switch (words[0]) {
            case "SET":
                if (words.length != 3) return "-ERR syntax error";
                use(words[1]).text = words[2];
                return "+OK";
            case "GET":
                return entry == null ? "$-1" : entry.text == null ? WRONGTYPE : bulk(use(words[1]).text);
            case "HSET":
                if (entry != null && entry.text != null) return WRONGTYPE;
                for (int i = 2; i + 1 < words.length; i += 2)
                    if (use(words[1]).fields.put(words[i], words[i + 1]) == null) n++;
                return ":" + n;
            case "HGET":
                if (entry != null && entry.text != null) return WRONGTYPE;
                return entry == null || !entry.fields.containsKey(words[2]) ? "$-1" : bulk(use(words[1]).fields.get(words[2]));
            case "DEL":
                for (int i = 1; i < words.length; i++) if (store.remove(words[i]) != null) n++;
                return ":" + n;
            case "EXISTS":
                for (int i = 1; i < words.length; i++) if (store.containsKey(words[i])) n++;
                return ":" + n;
            case "WAIT":
                clock += Long.parseLong(words[1]);
                return "+OK";
            case "MAXKEYS":
                limit = Integer.parseInt(words[1]);
                return "+OK";
            case "DBSIZE":
                return ":" + store.size();
            case "INFO":
                return bulk("keys:" + store.size() + ",maxkeys:" + limit);
            default:
                return "-ERR unknown command '" + words[0] + "'";
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        for (String line; (line = in.readLine()) != null; ) out.append(run(line.split(" "))).append("\r\n");
        System.out.print(out);
    }
}
