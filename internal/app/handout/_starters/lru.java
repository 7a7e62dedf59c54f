// A small Redis. Your job: when it is full, evict the key
// that has gone unused for longest.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

public class Main {
    static final Map<String, String> values = new TreeMap<>();
    static long now = 0; // milliseconds
    static int limit = 0; // 0 means no limit

    static void reply(String line) {
        // Not println, whose line end depends on the system.
        byte[] bytes = (line + "\r\n").getBytes(StandardCharsets.UTF_8);
        System.out.write(bytes, 0, bytes.length);
    }

    static void bulk(String text) {
        reply("$" + text.getBytes(StandardCharsets.UTF_8).length);
        reply(text);
    }

    static void handle(String command, String[] args) {
        if (command.equals("WAIT")) { // WAIT milliseconds
            now += Long.parseLong(args[0]);
            reply("+OK");
        } else if (command.equals("MAXKEYS")) { // MAXKEYS count
            limit = Integer.parseInt(args[0]);
            reply("+OK");
        } else if (command.equals("SET") && args.length > 2) {
            reply("-ERR unknown option");
        } else if (command.equals("SET")) { // SET key value
            // TODO: make room for a new key, and note the access.
            values.put(args[0], args[1]);
            reply("+OK");
        } else if (command.equals("GET")) { // GET key
            // TODO: note the access.
            if (values.containsKey(args[0])) bulk(values.get(args[0]));
            else reply("$-1");
        } else if (command.equals("DBSIZE")) {
            reply(":" + values.size());
        } else if (command.equals("INFO")) { // INFO memory
            bulk("keys:" + values.size() + ",maxkeys:" + limit);
        } else {
            reply("-ERR unknown command '" + command + "'");
        }
    }

    public static void main(String[] unused) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (line.isBlank()) continue;
            String[] words = line.trim().split("\\s+");
            handle(words[0], Arrays.copyOfRange(words, 1, words.length));
            System.out.flush();
        }
    }
}
