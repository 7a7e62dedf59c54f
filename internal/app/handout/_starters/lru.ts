// A small Redis. Your job: when it is full, evict the key
// that has gone unused for longest.
import { readFileSync } from "node:fs";

const values = new Map<string, string>();
const clock = { now: 0 };
let limit = 0; // 0 means no limit

function reply(line: string): void {
  process.stdout.write(`${line}\r\n`);
}

function bulk(text: string): void {
  reply(`$${Buffer.byteLength(text)}`);
  reply(text);
}

for (const line of readFileSync(0, "utf8").split("\n")) {
  const [command, ...args] = line.trim().split(/\s+/);
  if (command === "") continue;

  if (command === "WAIT") {
    // WAIT milliseconds
    clock.now += Number(args[0]);
    reply("+OK");
  } else if (command === "MAXKEYS") {
    limit = Number(args[0]);
    reply("+OK");
  } else if (command === "SET" && args.length > 2) {
    reply("-ERR unknown option");
  } else if (command === "SET") {
    // TODO: make room for a new key, and note the access.
    values.set(args[0], args[1]);
    reply("+OK");
  } else if (command === "GET") {
    // TODO: note the access.
    const value = values.get(args[0]);
    if (value === undefined) reply("$-1");
    else bulk(value);
  } else if (command === "DBSIZE") {
    reply(`:${values.size}`);
  } else if (command === "INFO") {
    // INFO memory
    bulk(`keys:${values.size},maxkeys:${limit}`);
  } else {
    reply(`-ERR unknown command '${command}'`);
  }
}
