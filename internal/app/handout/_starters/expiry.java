// A small Redis. Your job: make its keys expire.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

public class Main {
    static final Map<String, String> values = new TreeMap<>();
    static long now = 0; // milliseconds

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
        } else if (command.equals("SET") && args.length != 2 && args.length != 4) {
            reply("-ERR unknown option");
        } else if (command.equals("SET")) { // SET key value [EX seconds | PX milliseconds]
            // TODO: with EX or PX, store a deadline for GET to read. Else clear it.
            values.put(args[0], args[1]);
            reply("+OK");
        } else if (command.equals("GET")) { // GET key
            // TODO: a dead key reads as missing.
            if (values.containsKey(args[0])) bulk(values.get(args[0]));
            else reply("$-1");
        } else {
            // Optional: EXPIRE, TTL, PTTL and PERSIST are checked once you add them.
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
