// Runs a JavaScript program as `node main.js` would. After a run, its timers and globals are taken away,
// but what it did to a built-in object stays.
import "./globals";
import { Recorder } from "@recorders/recorder.mjs";
import { preciseNow } from "../clock";
import type { Run } from "../protocol";
import { type Reporter, serve } from "../reporter";
import type { Compiled } from "./compile";
import { drive } from "./driver";
import { showErrorsAsNodeDoes } from "./errors";
import { createRequire } from "./modules";
import { folder, mainFile, System } from "./process";

// A worker's own globals that a program without "use strict" might take for variables, or for signs of a browser.
const workerNames = ["self", "name", "location", "origin", "close", "postMessage", "onmessage", "navigator", "fonts"];

const startTimer = setTimeout.bind(globalThis);
const stopTimer = clearTimeout.bind(globalThis);

let undoLastRun: (() => void) | undefined;

/** Starts the log that instrumented code writes to. It takes each global made after this for the program's. */
function record(reporter: Reporter, variables: boolean): void {
  const recorder = new Recorder((text) => reporter.log(text));
  const save = (): void => recorder.save(variables);
  Reflect.set(globalThis, "__trace", recorder);
  save();
  const timer = startTimer(save, 250); // for a program that waits for ever
  reporter.onEnd = () => {
    stopTimer(timer);
    save();
  };
}

function giveFuel(turns: number): void {
  let left = turns;
  Reflect.set(globalThis, "mayflyFuel", () => {
    if (--left < 0) throw new Error("out of fuel");
  });
}

function run(prepared: Compiled, { input, edit }: Run<Compiled>, reporter: Reporter): void {
  const { file, code, isModule, recording, driven } = edit?.setup ?? prepared;
  undoLastRun?.();
  const system = new System(input, reporter);
  const require = createRequire(system);
  const globals = {
    ...Object.fromEntries(workerNames.map((name) => [name, undefined])),
    ...system.loop.timers,
    process: require("node:process"),
    console: require("node:console"),
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  performance.now = preciseNow;
  showErrorsAsNodeDoes(file);
  const given = new Set(Reflect.ownKeys(globalThis));
  undoLastRun = () => {
    system.loop.close();
    for (const name of Reflect.ownKeys(globalThis)) if (!given.has(name)) Reflect.deleteProperty(globalThis, name);
  };

  const namespace = (module: object): object =>
    new Proxy({}, { get: (_, key) => (key === "default" ? module : Reflect.get(module, key)) });
  const host = {
    require,
    namespace,
    import: async (name: string) => namespace(Object(require(name))),
    meta: { url: `file://${mainFile}`, filename: mainFile, dirname: folder, main: !driven },
    default: undefined,
  };

  if (edit) giveFuel(edit.fuel);
  if (recording !== "nothing") record(reporter, recording === "variables");
  reporter.start();
  system.loop.run(() => {
    // biome-ignore lint/security/noGlobalEval: running the learner's code is this sandboxed worker's job.
    const main = globalThis.eval(`${code}\n//# sourceURL=${file}`)(host);
    const module = { id: ".", exports: {}, filename: mainFile, path: folder, parent: null, require };
    const load = (): unknown => {
      main.call(module.exports, module.exports, require, module, mainFile, folder);
      return isModule ? { __esModule: true, default: host.default } : module.exports;
    };
    if (driven) {
      Object.assign(system.process.env, { MAYFLY_CACHE: file });
      // The driver exits as its last act, in a promise. Firefox would log the error that unwinds a program there.
      system.process.exit = (status) => reporter.end({ type: "exited", status: Number(status) }) as never;
      drive(require, load);
    } else if (isModule) {
      system.awaiting = true;
      main().then(
        () => (system.awaiting = false),
        (error: unknown) => system.fail(error),
      );
    } else {
      Object.assign(system.process, { mainModule: module });
      Object.assign(require, { main: module });
      load();
    }
  });
}

let program: Compiled | undefined;

serve<Compiled>({
  async prepare(compiled) {
    program = compiled;
    return "";
  },
  run: (request, reporter) => program && run(program, request, reporter),
});
