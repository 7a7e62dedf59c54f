// Runs edited copies of a program, one after another. It is the server of a process.Repeater.
// A script is the JSON of a bundle and of its input. The bundle gets a `process` and an `fs` of its own, whose streams are in memory.
import { Console } from "node:console";
import { EventEmitter } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { Readable, Writable } from "node:stream";

const [entry = ""] = process.argv.slice(2);
const require = createRequire(entry);
const AsyncFunction = (async () => {}).constructor;
/** Thrown to unwind a program that has exited. */
const over = Symbol("the run is over");
/** @type {(error: unknown) => void} */
let fail = () => {};

/** @type {(input: string, print: (text: string | Uint8Array) => void) => object} */
function files(input, print) {
  let left = Buffer.from(input);
  /** @type {(file: unknown) => boolean} */
  const isInput = (file) => file === 0 || file === "/dev/stdin";
  /** @type {(file: string, options?: any) => string | Buffer} */
  const readFileSync = (file, options) => {
    if (!isInput(file)) return fs.readFileSync(file, options);
    return (options?.encoding ?? options) ? String(left) : left;
  };
  /** @type {(file: number, into: Uint8Array, offset?: number, length?: number) => number} */
  const readSync = (_, into, offset = 0, length = into.length - offset) => {
    const count = left.copy(into, offset, 0, length);
    left = left.subarray(count);
    return count;
  };
  /** @type {(file: unknown, text: string | Uint8Array) => number} */
  const writeSync = (file, text) => {
    if (file === 1 || file === "/dev/stdout") print(text);
    return Buffer.byteLength(text);
  };
  return { ...fs, readFileSync, readSync, writeSync, writeFileSync: writeSync };
}

/**
 * Returns what a run printed, and whether it failed.
 * @type {(code: string, input: string) => Promise<[string, boolean]>}
 */
async function run(code, input) {
  let printed = "";
  /** @type {boolean | undefined} */
  let failed;
  /** @type {(text: string | Uint8Array) => void} */
  const print = (text) => {
    if (failed === undefined) printed += Buffer.from(text);
  };
  /** @type {(keep: typeof print) => Writable} */
  const sink = (keep) => new Writable({ write: (chunk, _, done) => done(void keep(chunk)) });
  const [stdout, stderr] = [sink(print), sink(() => {})];
  const stdin = Object.assign(Readable.from([Buffer.from(input)], { objectMode: false }), { fd: 0 });
  /** @type {(status?: number) => never} */
  const exit = (status) => {
    failed ??= Boolean(status);
    throw over;
  };
  const { env, hrtime, nextTick, platform } = process;
  const own = Object.assign(new EventEmitter(), {
    env,
    hrtime,
    nextTick,
    platform,
    argv: ["node", entry],
    stdin,
    stdout,
    stderr,
    exit,
  });
  /** @type {Record<string, object>} */
  const modules = { fs: files(input, print), process: own };
  /** @type {(name: string) => unknown} */
  const load = (name) => modules[name.replace("node:", "")] ?? require(name);
  fail = () => {
    failed ??= true;
  };
  try {
    AsyncFunction("mayflyRequire", "process", "console", code)(load, own, new Console(stdout, stderr)).catch(fail);
  } catch (error) {
    fail(error);
  }
  // A program that has printed nothing for some turns of the event loop has no more to do.
  for (let quiet = 0, length = 0; quiet < 3 && failed === undefined; length = printed.length) {
    await new Promise(setImmediate);
    quiet = printed.length === length ? quiet + 1 : 0;
  }
  failed ??= false;
  return [printed, failed];
}

process.on("uncaughtException", (error) => fail(error));
const kept = new Set(Reflect.ownKeys(globalThis));
for await (const line of createInterface({ input: process.stdin })) {
  const [code, input] = JSON.parse(JSON.parse(line) || '["", ""]');
  const [printed, failed] = await run(code, input);
  process.stdout.write(`${printed.replaceAll("\x02", "")}\x02${JSON.stringify(failed ? "it failed" : "")}\n`);
  for (const name of Reflect.ownKeys(globalThis)) if (!kept.has(name)) Reflect.deleteProperty(globalThis, name);
}
