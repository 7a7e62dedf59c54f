// A Map in order of use, with every optional command. It reads all its input first.
const fs = require("node:fs");

/** @typedef {{type: string, value: any, deadline: number}} Entry */
/** @type {Map<string, Entry>} */
const store = new Map();
let clock = 0;
let limit = 0;

/** @param {string | undefined} text */
const bulk = (text) => (text === undefined ? "$-1" : `$${text.length}\r\n${text}`);

/** @type {(key: string, type?: string) => Entry | undefined} */
const find = (key, type) => {
  if (store.get(key)?.deadline <= clock) store.delete(key);
  const entry = store.get(key);
  if (entry && type && entry.type !== type) throw new Error("WRONGTYPE wrong kind of value");
  return entry;
};

/** @type {(key: string, type?: string) => Entry | undefined} */
const use = (key, type) => {
  const entry = find(key, type);
  store.delete(key);
  if (entry) store.set(key, entry);
  return entry;
};

/** @type {(key: string, type: string, value: any) => Entry} */
const create = (key, type, value) => {
  while (limit > 0 && store.size >= limit) store.delete(store.keys().next().value);
  store.set(key, { type, value, deadline: Infinity });
  return store.get(key);
};

/** @type {Record<string, (...args: string[]) => string>} */
const commands = {
  SET(key, value, option, seconds) {
    const entry = use(key) ?? create(key, "string", value);
    entry.type = "string";
    entry.value = value;
    entry.deadline = option === "EX" ? clock + seconds * 1000 : Infinity;
    return "+OK";
  },
  GET: (key) => bulk(use(key, "string")?.value),
  INCR(key) {
    const n = Number(find(key, "string")?.value ?? 0) + 1;
    if (!Number.isInteger(n)) return "-ERR not an integer";
    (use(key) ?? create(key, "string", "")).value = String(n);
    return `:${n}`;
  },
  LPUSH: (key, ...items) => `:${(use(key, "list") ?? create(key, "list", [])).value.unshift(...items)}`,
  RPUSH: (key, ...items) => `:${(use(key, "list") ?? create(key, "list", [])).value.push(...items)}`,
  LLEN: (key) => `:${use(key, "list")?.value.length ?? 0}`,
  HSET(key, ...pairs) {
    const fields = (use(key, "hash") ?? create(key, "hash", new Map())).value;
    const before = fields.size;
    while (pairs.length) fields.set(pairs.shift(), pairs.shift());
    return `:${fields.size - before}`;
  },
  HGET: (key, field) => bulk(use(key, "hash")?.value.get(field)),
  DEL: (...keys) => `:${keys.filter((key) => find(key) && store.delete(key)).length}`,
  EXISTS: (...keys) => `:${keys.filter((key) => use(key)).length}`,
  TYPE: (key) => `+${find(key)?.type ?? "none"}`,
  EXPIRE(key, seconds) {
    const entry = find(key);
    if (!entry) return ":0";
    entry.deadline = clock + seconds * 1000;
    return ":1";
  },
  TTL(key) {
    const entry = use(key);
    if (!entry) return ":-2";
    return entry.deadline === Infinity ? ":-1" : `:${Math.ceil((entry.deadline - clock) / 1000)}`;
  },
  WAIT(ms) {
    clock += Number(ms);
    return "+OK";
  },
  MAXKEYS(n) {
    limit = Number(n);
    return "+OK";
  },
  DBSIZE: () => `:${store.size}`,
  INFO: () => bulk(`keys:${store.size},maxkeys:${limit}`),
};

let output = "";
for (const line of fs.readFileSync(0, "utf8").trim().split("\n")) {
  const [name, ...args] = line.split(" ");
  try {
    output += `${commands[name](...args)}\r\n`;
  } catch (error) {
    output += name in commands ? `-${error.message}\r\n` : "-ERR unknown command\r\n";
  }
}
process.stdout.write(output);
