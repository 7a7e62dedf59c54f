// A small Redis. Your job: make its keys expire.
const fs = require("node:fs");

/** @type {Map<string, string>} */
const values = new Map();
const clock = { now: 0 }; // milliseconds

/** @param {string} line */
function reply(line) {
  process.stdout.write(`${line}\r\n`);
}

/** @param {string} text */
function bulk(text) {
  reply(`$${Buffer.byteLength(text)}`);
  reply(text);
}

for (const line of fs.readFileSync(0, "utf8").split("\n")) {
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
    if (values.has(args[0])) bulk(values.get(args[0]));
    else reply("$-1");
  } else {
    // Optional: EXPIRE, TTL, PTTL and PERSIST are checked once you add them.
    reply(`-ERR unknown command '${command}'`);
  }
}
