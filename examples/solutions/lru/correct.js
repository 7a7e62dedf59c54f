// A small Redis that evicts the least recently used key.
const fs = require("node:fs");

/** @type {Map<string, {value: string, lastUsed: number}>} */
const store = new Map();
let clock = 0;
let maxKeys = 0;

/** @param {string} text */
function bulk(text) {
  return `$${text.length}\r\n${text}\r\n`;
}

function makeRoom() {
  while (maxKeys > 0 && store.size >= maxKeys) {
    let victim;
    let oldest = Infinity;
    for (const [key, entry] of store) {
      if (entry.lastUsed < oldest) {
        victim = key;
        oldest = entry.lastUsed;
      }
    }
    store.delete(victim);
  }
}

/**
 * @param {string} command
 * @param {string[]} args
 */
function handle(command, args) {
  const entry = store.get(args[0]);
  switch (command) {
    case "SET":
      if (args.length > 2) return "-ERR syntax error\r\n";
      if (!entry) makeRoom();
      store.set(args[0], { value: args[1], lastUsed: clock });
      return "+OK\r\n";
    case "GET":
      if (!entry) return "$-1\r\n";
      entry.lastUsed = clock;
      return bulk(entry.value);
    case "DEL":
      return `:${args.filter((key) => store.delete(key)).length}\r\n`;
    case "EXISTS":
      return `:${args.filter((key) => store.has(key)).length}\r\n`;
    case "WAIT":
      clock += Number(args[0]);
      return "+OK\r\n";
    case "MAXKEYS":
      maxKeys = Number(args[0]);
      return "+OK\r\n";
    case "DBSIZE":
      return `:${store.size}\r\n`;
    case "INFO":
      return bulk(`keys:${store.size},maxkeys:${maxKeys}`);
    default:
      return `-ERR unknown command '${command}'\r\n`;
  }
}

for (const line of fs.readFileSync(0, "utf8").split("\n")) {
  const [name, ...args] = line.trim().split(/\s+/);
  if (name !== "") process.stdout.write(handle(name.toUpperCase(), args));
}
