// The modules that a program can require or import.
import assert from "assert";
import { Buffer } from "buffer";
import { EventEmitter } from "events";
import { format, formatWithOptions, inspect } from "node-inspect-extracted";
import path from "path-browserify";
import { Stream } from "readable-stream";
import { StringDecoder } from "string_decoder";
import util from "util";
import type { Lack } from "../protocol";
import { unknownName } from "../spelling";
import { Console } from "./console";
import { on } from "./events";
import { createFs } from "./fs";
import { partial, standIn } from "./partial";
import { folder, type System } from "./process";
import { readline, readlinePromises } from "./readline";

// Node's other modules. Left over from an earlier lesson, an unused `require("net")` should do no harm.
const absent =
  /^(async_hooks|child_process|cluster|crypto|dgram|dns|http2?|https|inspector|net|querystring|repl|test|tls|v8|vm|worker_threads|zlib)(\/|$)/;

export function createRequire(system: System): (name: string) => unknown {
  const stop = (lack: Lack): never => system.lack(lack);
  const { process, loop } = system;
  const fs = createFs(system);
  const sleep = (ms?: number, value?: unknown) => new Promise((resolve) => loop.timers.setTimeout(resolve, ms, value));
  const yieldTurn = (value?: unknown) => new Promise((resolve) => loop.timers.setImmediate(resolve, value));
  Object.assign(loop.timers.setTimeout, { [util.promisify.custom]: sleep });
  Object.assign(loop.timers.setImmediate, { [util.promisify.custom]: yieldTurn });

  const members: Record<string, object> = {
    assert,
    "assert/strict": assert.strict,
    buffer: { Buffer, Blob, atob, btoa },
    console: new Console(process.stdout, process.stderr),
    events: Object.assign(EventEmitter, { on }),
    fs: { ...fs, promises: partial("fs.promises", fs.promises, stop) },
    "fs/promises": fs.promises,
    module: { createRequire: () => require },
    os: { EOL: "\n", platform: () => process.platform, homedir: () => folder, tmpdir: () => "/tmp" },
    path,
    perf_hooks: { performance },
    process,
    readline,
    "readline/promises": readlinePromises,
    stream: Stream,
    "stream/consumers": { buffer: readAll, text: async (stream: Chunks) => (await readAll(stream)).toString() },
    "stream/promises": Reflect.get(Stream, "promises"),
    string_decoder: { StringDecoder },
    timers: loop.timers,
    "timers/promises": { setTimeout: sleep, setImmediate: yieldTurn },
    tty: { isatty: () => false },
    url: {
      URL,
      URLSearchParams,
      fileURLToPath: (url: string | URL) => decodeURIComponent(new URL(url).pathname),
      pathToFileURL: (file: string) => new URL(path.resolve(folder, file), "file://"),
    },
    util: { ...util, format, formatWithOptions, inspect, TextDecoder, TextEncoder },
  };
  const modules = new Map(Object.entries(members).map(([name, module]) => [name, partial(name, module, stop)]));

  function require(specifier: string): unknown {
    const name = specifier.replace(/^node:/, "");
    if (modules.has(name)) return modules.get(name);
    if (absent.test(name)) return standIn(() => stop({ what: `Node's module ${name}` }));
    const unknown = unknownName(`the module ${specifier}`, name, [...modules.keys()]);
    // A later Node than this one may have it.
    return specifier.startsWith("node:") ? standIn(() => stop(unknown)) : stop(unknown);
  }
  return require;
}

type Chunks = AsyncIterable<string | Uint8Array>;

async function readAll(stream: Chunks): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of stream) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}
