// One Map, read line by line. No deadline is Infinity. Unknown commands get no reply.
const readline = require("node:readline");

/** @type {Map<string, {value: string, deadline: number}>} */
const store = new Map();
let now = 0;

/** @param {string} key */
function live(key) {
  return store.has(key) && store.get(key).deadline > now;
}

function sweep() {
  const before = store.size;
  for (const key of store.keys()) {
    if (!live(key)) store.delete(key);
  }
  return before - store.size;
}

/** @type {Record<string, (...args: string[]) => string | number>} */
const commands = {
  NOW(time) {
    now = Number(time);
    return "OK";
  },
  PUT(key, value, ttl) {
    const deadline = ttl === undefined ? Infinity : now + Number(ttl);
    store.set(key, { value, deadline });
    return "OK";
  },
  GET(key) {
    if (live(key)) return store.get(key).value;
    store.delete(key);
    return "<nil>";
  },
  TTL(key) {
    if (!live(key)) return "<nil>";
    const left = store.get(key).deadline - now;
    return left === Infinity ? -1 : left;
  },
  LIST() {
    sweep();
    return [...store].map(([key, entry]) => `${key}=${entry.value}`).join("\n");
  },
  "EXPIRE-COUNT": sweep,
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, ...args] = line.split(" ");
  if (name in commands) console.log(String(commands[name](...args)));
});
