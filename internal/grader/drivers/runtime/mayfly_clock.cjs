// Fakes the time, for the clocks and the timers. It moves only when `advance` is called.
const timers = require("node:timers");
const promises = require("node:timers/promises");

const start = Date.UTC(2026, 0, 1);
const uptime = 100_000;
/** A timer that has fired so often in one wait fires just once more, at its end. */
const mostWakes = 500;
const { setImmediate } = timers;

let now = 0;
let timersMade = 0;
/** @type {Map<number, Timeout>} */
const pending = new Map();

class Timeout {
  id = ++timersMade;
  due = 0;

  /** @param {() => void} fire @param {unknown} delay @param {boolean} repeats */
  constructor(fire, delay, repeats) {
    this.fire = fire;
    // As in Node, a delay that does not fit 32 bits is one millisecond.
    this.delay = Number(delay) >= 1 && Number(delay) < 2 ** 31 ? Math.trunc(Number(delay)) : 1;
    this.repeats = repeats;
    this.refresh();
  }

  refresh() {
    this.due = now + this.delay;
    pending.set(this.id, this);
    return this;
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }

  hasRef() {
    return true;
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

/** Lets every promise that can go on do so. */
const settle = () => new Promise((done) => setImmediate(done));

/** @type {() => Timeout | undefined} */
function soonest() {
  let first;
  for (const timer of pending.values()) if (!first || timer.due < first.due) first = timer;
  return first;
}

/** @type {(to: number) => Promise<void>} */
async function advance(to) {
  let wakes = 0;
  for (let timer = soonest(); timer && timer.due <= to; timer = soonest()) {
    now = Math.max(now, ++wakes < mostWakes ? timer.due : to);
    if (timer.repeats) timer.refresh();
    else pending.delete(timer.id);
    timer.fire();
    await settle();
  }
  now = Math.max(now, to);
}

/**
 * Waits for a call's result. If that waits for a timer, the clock moves on to it.
 * @type {(result: unknown) => Promise<unknown>}
 */
async function finish(result) {
  if (!(result instanceof Promise)) return result;
  let settled = false;
  const end = () => (settled = true);
  result.then(end, end);
  await settle();
  for (let timer = soonest(); !settled && timer; timer = soonest()) await advance(timer.due);
  return result;
}

/** Starts the time anew, and returns a function that puts the real clocks back. */
function install() {
  now = 0;
  pending.clear();
  /** @type {(() => void)[]} */
  const undo = [];
  /** @type {(owners: object[], fakes: Record<string, unknown>) => void} */
  const replace = (owners, fakes) => {
    for (const owner of owners) {
      for (const [name, value] of Object.entries(fakes)) {
        const real = Object.getOwnPropertyDescriptor(owner, name);
        undo.push(() => (real ? Object.defineProperty(owner, name, real) : Reflect.deleteProperty(owner, name)));
        Object.defineProperty(owner, name, { value, configurable: true, writable: true, enumerable: real?.enumerable });
      }
    }
  };
  /** @type {(repeats: boolean) => (callback: (...given: unknown[]) => void, delay: unknown, ...given: unknown[]) => Timeout} */
  const setter =
    (repeats) =>
    (callback, delay, ...given) =>
      new Timeout(() => callback(...given), delay, repeats);
  /** @type {(timer: unknown) => void} */
  const clear = (timer) => void pending.delete(Number(timer));
  replace([globalThis, timers], {
    setTimeout: setter(false),
    setInterval: setter(true),
    clearTimeout: clear,
    clearInterval: clear,
  });
  /** @type {(delay: unknown, value: unknown) => Promise<unknown>} */
  const sleep = (delay, value) => new Promise((done) => new Timeout(() => done(value), delay, false));
  replace([promises], { setTimeout: sleep });
  replace([Date], { now: () => start + now });
  /** @type {ProxyHandler<DateConstructor>} */
  const atFakedTime = {
    construct: (real, given, made) => Reflect.construct(real, given.length > 0 ? given : [start + now], made),
  };
  replace([globalThis], { Date: new Proxy(Date, atFakedTime) });
  replace([performance], { now: () => uptime + now, timeOrigin: start - uptime });
  /** @type {(since?: [number, number]) => [number, number]} */
  const hrtime = ([seconds, nanos] = [0, 0]) => {
    const millis = uptime + now - seconds * 1000 - nanos / 1e6;
    return [Math.floor(millis / 1000), (millis % 1000) * 1e6];
  };
  const bigint = () => BigInt(uptime + now) * 1_000_000n;
  replace([process], { hrtime: Object.assign(hrtime, { bigint }), uptime: () => (uptime + now) / 1000 });
  replace([process.stdout], { write: () => true }); // what a cache prints is no result
  return () => {
    for (const restore of undo.reverse()) restore();
  };
}

module.exports = { install, advance, finish, now: () => now };
