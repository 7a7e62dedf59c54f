// The process: its three streams, its event loop, and the ways in which it ends.
import { Buffer } from "buffer";
import { EventEmitter } from "events";
import { inspect } from "node-inspect-extracted";
import sharedProcess from "process/browser.js";
import { Readable, Writable } from "readable-stream";
import { preciseNow } from "../clock";
import type { Lack, Stream } from "../protocol";
import { type Reporter, RunOver } from "../reporter";
import { Loop } from "./loop";

export const folder = "/home/learner";
export const mainFile = `${folder}/main.js`;

// What Node reads from a pipe at once.
const chunkBytes = 64 * 1024;

export class System {
  readonly loop: Loop;
  readonly process: EventEmitter & ReturnType<typeof members>;
  /** Whether the module's top-level await is still waiting. */
  awaiting = false;
  readonly #reporter: Reporter;
  #input: Uint8Array;
  #exiting = false;
  #warnedOfExit = false;

  constructor(input: Uint8Array, reporter: Reporter) {
    this.#input = input;
    this.#reporter = reporter;
    this.loop = new Loop(
      (error) => this.fail(error),
      () => this.#finish(),
    );
    this.loop.onRejection = (reason, promise) => {
      if (reason instanceof RunOver || !this.process.emit("unhandledRejection", reason, promise)) this.fail(reason);
    };
    // The stream library takes nextTick from this object.
    Object.assign(sharedProcess, { nextTick: this.loop.nextTick });
    this.process = Object.assign(new EventEmitter(), members(this));
  }

  /** Takes up to `length` bytes of standard input. */
  read(length: number = Number.POSITIVE_INFINITY): Buffer {
    const chunk = this.#input.subarray(0, length);
    this.#input = this.#input.subarray(chunk.length);
    return Buffer.from(chunk);
  }

  write(stream: Stream, bytes: Uint8Array): void {
    this.#reporter.write(stream, bytes);
  }

  /** Ends the run with no verdict, even inside the program's own try and catch. */
  lack(lack: Lack): never {
    this.#reporter.stop({ type: "lacks", lack });
  }

  exit(status: unknown): never {
    this.process.exitCode = status ?? this.process.exitCode;
    if (!this.#exiting) {
      this.#exiting = true;
      this.process.emit("exit", Number(this.process.exitCode ?? 0));
    }
    this.#reporter.stop({ type: "exited", status: Number(this.process.exitCode ?? 0) & 0xff });
  }

  /** Deals with an error that nothing caught. */
  fail(error: unknown): void {
    if (this.#reporter.over) return;
    try {
      if (!this.#exiting && this.process.emit("uncaughtException", error)) return;
      this.write("stderr", Buffer.from(`${inspect(error)}\n`));
      this.exit(1);
    } catch {
      // The run is over, or the program's own handler failed too, which Node reports as 7.
      this.#reporter.end({ type: "exited", status: 7 });
    }
  }

  #finish(): void {
    if (this.#reporter.over) {
      this.loop.stop();
      return;
    }
    // A listener may start more work, so the loop gets one more turn after it.
    if (!this.#warnedOfExit && this.process.emit("beforeExit", Number(this.process.exitCode ?? 0))) {
      this.#warnedOfExit = this.loop.idle;
      return;
    }
    this.exit(this.process.exitCode ?? (this.awaiting ? 13 : 0));
  }
}

export function inputStream(system: System, options: object = {}): Readable {
  const stream: Readable = new Readable({
    highWaterMark: chunkBytes,
    ...options,
    read: () =>
      system.loop.later(() => {
        const chunk = system.read(chunkBytes);
        stream.push(chunk.length > 0 ? chunk : null);
      }),
  });
  return Object.assign(stream, { fd: 0, ref: () => stream, unref: () => stream, close: () => stream.destroy() });
}

export function outputStream(system: System, name: Stream): Writable {
  const stream: Writable = new Writable({
    write(chunk: Uint8Array, _encoding, done) {
      system.write(name, chunk);
      done();
    },
  });
  // Programs call _handle.setBlocking so that process.exit loses no output. Here it never does.
  return Object.assign(stream, { fd: name === "stdout" ? 1 : 2, _handle: { setBlocking: () => 0 } });
}

function members(system: System) {
  const nanoseconds = (): bigint => BigInt(Math.round(preciseNow() * 1e6));
  const hrtime = ([seconds, rest]: [number, number] = [0, 0]): number[] => {
    const since = nanoseconds() - BigInt(seconds) * 1_000_000_000n - BigInt(rest);
    return [Number(since / 1_000_000_000n), Number(since % 1_000_000_000n)];
  };
  const stdin = inputStream(system);
  return {
    stdin,
    stdout: outputStream(system, "stdout"),
    stderr: outputStream(system, "stderr"),
    openStdin: () => stdin.resume(),
    exit: (status?: unknown) => system.exit(status),
    exitCode: undefined as unknown,
    nextTick: system.loop.nextTick,
    hrtime: Object.assign(hrtime, { bigint: nanoseconds }),
    uptime: () => preciseNow() / 1000,
    cwd: () => folder,
    emitWarning: (warning: unknown) => system.write("stderr", Buffer.from(`Warning: ${warning}\n`)),
    setSourceMapsEnabled: () => undefined,
    argv: ["/usr/bin/node", mainFile],
    argv0: "node",
    execArgv: [],
    execPath: "/usr/bin/node",
    env: {},
    pid: 1,
    platform: "linux",
    arch: "x64",
    title: "node",
    version: "v20.19.0",
    versions: { node: "20.19.0" },
    release: { name: "node" },
  };
}
