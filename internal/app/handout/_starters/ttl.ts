// A key-value store. Your job: make its keys expire.
import { readFileSync } from "node:fs";

const values = new Map<string, string>();
const clock = { now: 0 };

for (const line of readFileSync(0, "utf8").split("\n")) {
  const [command, ...args] = line.trim().split(/\s+/);
  if (command === "") continue;

  if (command === "NOW") {
    // NOW seconds
    clock.now = Number(args[0]);
    console.log("OK");
  } else if (command === "PUT") {
    // PUT key value [ttl]
    // TODO: store now + ttl, for GET and TTL to read. No ttl, no deadline.
    values.set(args[0], args[1]);
    console.log("OK");
  } else if (command === "GET") {
    // TODO: a dead key is removed, and reads as missing.
    console.log(values.get(args[0]) ?? "<nil>");
  } else if (command === "TTL") {
    // TODO: the seconds left, or <nil> if the key is dead.
    console.log(values.has(args[0]) ? "-1" : "<nil>");
  } else if (command === "LIST") {
    // TODO: remove the dead keys first.
    for (const key of [...values.keys()].sort()) {
      console.log(`${key}=${values.get(key)}`);
    }
  } else if (command === "EXPIRE-COUNT") {
    // TODO: remove the dead keys, and print how many that was.
    console.log("0");
  } else {
    console.log(`ERR unknown command '${command}'`);
  }
}
