// What it takes to test the caches beside this file with fast-check: node model.mjs FAMILY FILE. It exits with 1 if it finds a fault.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock } from "node:test";
import fc from "fast-check";

const [family, file] = process.argv.slice(2);
const source =
  family === "leetcode" ? new Function(`${readFileSync(file)}; return LRUCache`)() : (await import(file)).default;
const adapter = {
  leetcode: { evicts: "used", miss: -1, make: (max) => new source(max), calls: { set: "put", get: "get" } },
  factory: {
    evicts: "used",
    ttl: "own",
    make: (max, maxAge) => source({ max, maxAge }),
    calls: { set: "set", get: "get", peek: "peek", delete: "remove" },
  },
  instance: {
    miss: null,
    ttl: (ms) => ms / 1000,
    make: () => new source.constructor(),
    calls: { set: "set", get: "get", delete: "del" },
  },
  heap: {
    evicts: "due",
    ttl: (ttl) => ({ ttl }),
    make: (maxEntries) => new source({ maxEntries }),
    calls: { set: "set", get: "get", delete: "delete" },
  },
}[family];

mock.timers.enable({ apis: ["setTimeout", "Date"] });
performance.now = () => Date.now();
const ttl = fc.integer({ min: 1, max: 9 }).map((seconds) => seconds * 1000 + 500);
const kind = fc.constantFrom("set", "set", "get", "wait", ...Object.keys(adapter.calls));
const call = fc.record({ kind, key: fc.nat(7), value: fc.nat(9), ttl });

function agrees(capacity, ownTTL, calls) {
  const [cache, model] = [adapter.make(capacity, ownTTL), new Map()];
  for (const { kind, key, value, ttl } of calls) {
    mock.timers.tick(kind === "wait" ? ttl - 500 : 1);
    const isLive = (entry) => entry?.due > Date.now();
    // The heap drops every dead key at each call, and the others only the one that is read.
    for (const [name, entry] of model)
      if (!isLive(entry) && (adapter.evicts === "due" || (name === key && kind !== "wait"))) model.delete(name);
    const entry = model.get(key);
    if (kind === "set" || kind === "delete" || (kind === "get" && entry)) model.delete(key);
    if (kind === "set") {
      const order = [...model].sort((a, b) => (adapter.evicts === "due" ? a[1].due - b[1].due : 0));
      if (adapter.evicts && model.size >= capacity) model.delete(order[0][0]);
      model.set(key, { value, due: Date.now() + (!adapter.ttl ? Infinity : adapter.ttl === "own" ? ownTTL : ttl) });
      cache[adapter.calls.set](key, value, typeof adapter.ttl === "function" ? adapter.ttl(ttl) : undefined);
    } else if (kind === "delete") {
      cache[adapter.calls.delete](key);
    } else if (kind !== "wait") {
      if (kind === "get" && entry) model.set(key, entry);
      assert.equal(cache[adapter.calls[kind]](key), entry ? entry.value : adapter.miss);
    }
  }
}

const calls = fc.array(call, { maxLength: 200, size: "max" });
process.exit(fc.check(fc.property(fc.integer({ min: 1, max: 6 }), ttl, calls, agrees), { seed: 1 }).failed ? 1 : 0);
