// Records a program on one input after another. batch.go describes the arguments.
//
// Node cannot fork, and starting it or a worker takes ten times as long as a run. So the runs share this process,
// and after each one its modules, globals, timers and listeners are taken away.
import fs from "node:fs";
import Module from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { instrumentRequired, isLearners, parse } from "./node-loader.mjs";
import { Recorder } from "./recorder.mjs";

const [program = "", folder = "", count, milliseconds, wanted] = process.argv.slice(2);
const entry = fs.realpathSync(program);
const variables = wanted === "true";
const runNumber = new Int32Array(new SharedArrayBuffer(4));
const require = Module.createRequire(entry);
const exit = process.exit.bind(process);
/** Thrown to unwind a program that has exited. */
const over = Symbol("the run is over");
/** Node's status for a top-level await that never ends. */
const stuck = 13;
/** @type {NodeJS.Timeout[]} */
const timers = [];
// Windows cannot give descriptor 0 to another file.
const canSwapInput = process.platform !== "win32";
let canRepeat = canSwapInput;

/** @type {(source: string) => boolean} */
function isModule(source) {
  if (/\.[cm][jt]s$/.test(entry)) return /\.m[jt]s$/.test(entry);
  for (let dir = path.dirname(entry); dir !== path.dirname(dir); dir = path.dirname(dir)) {
    const manifest = path.join(dir, "package.json");
    if (!fs.existsSync(manifest)) continue;
    if (require(manifest).type === "module") return true;
    break;
  }
  return entry.endsWith(".js") && !parse(source, "script");
}

function watchTimers() {
  /** @type {ProxyHandler<() => NodeJS.Timeout>} */
  const watcher = {
    apply(start, receiver, given) {
      const timer = Reflect.apply(start, receiver, given);
      timers.push(timer);
      return timer;
    },
  };
  for (const name of ["setTimeout", "setInterval"]) {
    Reflect.set(globalThis, name, new Proxy(Reflect.get(globalThis, name), watcher));
  }
}

function watchOutput() {
  for (const stream of [process.stdout, process.stderr]) {
    // All that a run prints must come before the mark of its end.
    Reflect.get(stream, "_handle")?.setBlocking(true);
    stream.once("finish", () => (canRepeat = false));
  }
}

/**
 * Gives a run its own input and folder.
 * @type {(run: string) => fs.ReadStream}
 */
function prepare(run) {
  if (canSwapInput) {
    fs.closeSync(0);
    fs.openSync(`${run}.in`, "r"); // the lowest free descriptor
  }
  fs.mkdirSync(run);
  process.chdir(run);
  // With its own `close`, destroying the stream leaves the descriptor open.
  /** @type {(descriptor: number, done: () => void) => void} */
  const close = (_, done) => done();
  const stdin = Object.assign(fs.createReadStream("", { fd: 0, fs: { read: fs.read, close } }), { unref() {} });
  Object.defineProperty(process, "stdin", { value: stdin, configurable: true, enumerable: true });
  process.exitCode = undefined;
  return stdin;
}

/**
 * Runs the program until nothing is left for it to do, and returns its exit status.
 * @type {(run: string, start: () => void) => Promise<number>}
 */
async function record(run, start) {
  const stdin = prepare(run);
  const recorder = new Recorder((line) => fs.appendFileSync(`${run}.log`, line));
  Reflect.set(globalThis, "__trace", recorder);
  recorder.save();
  setTimeout(() => recorder.save(variables), 250).unref(); // for a program that waits for ever

  /** @type {number | undefined} */
  let status;
  /** @type {(code: number | string | null | undefined) => void} */
  const end = (code) => {
    if (status !== undefined) return;
    status = Number(code ?? process.exitCode ?? 0) & 0xff;
    for (const listener of process.listeners("exit")) attempt(() => listener(status ?? 0));
    recorder.save(variables);
    // Whatever of the program is still to run stops at its next line.
    recorder.hit = () => {
      throw over;
    };
    stdin.destroy();
    for (const timer of timers.splice(0)) clearTimeout(timer);
  };
  /** @type {(error: unknown) => void} */
  const fail = (error) => {
    const handledByProgram = process.listenerCount("uncaughtException") > 1;
    if (error === over || status !== undefined || handledByProgram) return;
    process.stderr.write(`${inspect(error)}\n`);
    end(1);
  };
  /** @type {(action: () => void) => void} */
  const attempt = (action) => {
    try {
      action();
    } catch (error) {
      fail(error);
    }
  };
  process.exit = (code) => {
    end(code ?? (process.exitCode === stuck ? 0 : undefined));
    throw over;
  };
  Module.syncBuiltinESMExports();
  process.on("uncaughtException", fail);
  setImmediate(start);
  await new Promise((idle) => process.once("beforeExit", idle));
  end(undefined);

  for (const event of ["exit", "beforeExit", "uncaughtException", "unhandledRejection"])
    process.removeAllListeners(event);
  for (const name of recorder.newGlobals()) Reflect.deleteProperty(globalThis, name);
  for (const file of Object.keys(require.cache).filter(isLearners)) delete require.cache[file];
  return status ?? 0;
}

async function startModule() {
  process.exitCode = stuck;
  await import(pathToFileURL(entry).href);
  if (process.exitCode === stuck) process.exitCode = undefined;
}

async function main() {
  const source = fs.readFileSync(entry, "utf8");
  const startsAsModule = isModule(source);
  // The hooks cost a thread, so they are set only for a program that may need them.
  if (startsAsModule || /\bimport\(/.test(source)) {
    Module.register("./node-loader.mjs", import.meta.url, { data: { entry, variables, runNumber } });
  }
  instrumentRequired(variables, () => (canRepeat = false)); // a required ES module stays loaded
  watchTimers();
  watchOutput();
  process.argv = [process.execPath, entry];
  const start = startsAsModule ? startModule : () => Reflect.get(Module, "_load")(entry, null, true);

  const deadline = performance.now() + Number(milliseconds);
  for (let number = 0; number < Number(count); number++) {
    runNumber[0] = number;
    const status = await record(path.join(folder, String(number)), start);
    for (const descriptor of [1, 2]) fs.writeSync(descriptor, `\0end of run: ${status}\0`);
    if (!canRepeat || performance.now() > deadline) break;
  }
  exit(0);
}

// Not awaited: Node takes a module that still waits when all is idle for one that is stuck.
void main();
