// A key-value store. Your job: make its keys expire.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

public class Main {
    static final Map<String, String> values = new TreeMap<>();
    static long now = 0; // seconds

    static void reply(String line) {
        // Not println, whose line end depends on the system.
        byte[] bytes = (line + "\n").getBytes(StandardCharsets.UTF_8);
        System.out.write(bytes, 0, bytes.length);
    }

    static void handle(String command, String[] args) {
        if (command.equals("NOW")) { // NOW seconds
            now = Long.parseLong(args[0]);
            reply("OK");
        } else if (command.equals("PUT")) { // PUT key value [ttl]
            // TODO: store now + ttl, for GET and TTL to read. No ttl, no deadline.
            values.put(args[0], args[1]);
            reply("OK");
        } else if (command.equals("GET")) { // GET key
            // TODO: a dead key is removed, and reads as missing.
            reply(values.getOrDefault(args[0], "<nil>"));
        } else if (command.equals("TTL")) { // TTL key
            // TODO: the seconds left, or <nil> if the key is dead.
            reply(values.containsKey(args[0]) ? "-1" : "<nil>");
        } else if (command.equals("LIST")) {
            // TODO: remove the dead keys first.
            for (String key : values.keySet()) reply(key + "=" + values.get(key));
        } else if (command.equals("EXPIRE-COUNT")) {
            // TODO: remove the dead keys, and print how many that was.
            reply("0");
        } else {
            reply("ERR unknown command '" + command + "'");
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
