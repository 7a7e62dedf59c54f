// A small Redis. Your job: make its keys expire.
import { readFileSync } from "node:fs";

const values = new Map<string, string>();
const clock = { now: 0 }; // milliseconds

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
  } else if (command === "SET" && args.length !== 2 && args.length !== 4) {
    reply("-ERR unknown option");
  } else if (command === "SET") {
    // SET key value [EX seconds | PX milliseconds]
    // TODO: with EX or PX, store a deadline for GET to read. Else clear it.
    values.set(args[0], args[1]);
    reply("+OK");
  } else if (command === "GET") {
    // TODO: a dead key reads as missing.
    const value = values.get(args[0]);
    if (value === undefined) reply("$-1");
    else bulk(value);
  } else {
    // Optional: EXPIRE, TTL, PTTL and PERSIST are checked once you add them.
    reply(`-ERR unknown command '${command}'`);
  }
}
