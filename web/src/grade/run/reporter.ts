// The worker's end of the protocol.
import { type Ending, type Files, maxOutput, type Reply, type Request, type Run, type Stream } from "./protocol";

// A worker that hangs sends nothing more, so writes go out at once: one for each byte of input, which is
// more than replies need, and these besides. Later ones go in batches, or a flood would bury the page in messages.
const spareWrites = 2000;
const batchBytes = 64 * 1024;

/** Thrown to unwind a program whose run is over. */
export class RunOver extends Error {}

/** Reports one run: what it prints, then how it ends. Whatever comes after the ending is dropped. */
export class Reporter {
  over = false;
  /** Called once, just before the ending is sent. */
  onEnd: (() => void) | undefined;
  readonly #send: (reply: Reply) => void;
  readonly #unbatchedWrites: number;
  readonly #limitMs: number;
  #deadline = Infinity;
  readonly #streams = { stdout: newBatch(), stderr: newBatch() };

  constructor(send: (reply: Reply) => void, unbatchedWrites: number, limitMs: number) {
    this.#send = send;
    this.#unbatchedWrites = unbatchedWrites;
    this.#limitMs = limitMs;
  }

  /** Starts the program's time. */
  start(): void {
    this.#deadline = performance.now() + this.#limitMs;
    this.#send({ type: "started" });
  }

  /** Ends the run if its time is up. */
  checkTime(): void {
    if (performance.now() > this.#deadline) this.stop({ type: "timed-out" });
  }

  write(stream: Stream, bytes: Uint8Array): void {
    if (this.over) throw new RunOver();
    const batch = this.#streams[stream];
    const kept = bytes.subarray(0, maxOutput - batch.total);
    batch.total += kept.length;
    if (batch.length + kept.length > batchBytes) this.#flush(stream);
    if (kept.length > batchBytes || batch.writes++ < this.#unbatchedWrites) {
      this.#send({ type: "output", stream, bytes: new Uint8Array(kept) });
    } else {
      batch.bytes.set(kept, batch.length);
      batch.length += kept.length;
    }
    if (kept.length < bytes.length) this.stop({ type: "flooded", stream });
  }

  log(text: string): void {
    this.#send({ type: "log", text });
  }

  end(ending: Ending): void {
    if (this.over) return;
    this.over = true;
    this.onEnd?.();
    this.#flush("stdout");
    this.#flush("stderr");
    this.#send(ending);
  }

  /** Ends the run from inside the program. */
  stop(ending: Ending): never {
    this.end(ending);
    throw new RunOver();
  }

  #flush(stream: Stream): void {
    const batch = this.#streams[stream];
    if (batch.length > 0) this.#send({ type: "output", stream, bytes: batch.bytes.slice(0, batch.length) });
    batch.length = 0;
  }
}

function newBatch(): { bytes: Uint8Array; length: number; total: number; writes: number } {
  return { bytes: new Uint8Array(batchBytes), length: 0, total: 0, writes: 0 };
}

export interface Interpreter<Setup> {
  /** Returns the compiler's message, or "" if the program compiles. */
  prepare(setup: Setup, files?: Files): Promise<string>;
  run(request: Run<Setup>, reporter: Reporter): void;
}

/** Answers the page's requests. The sandbox's frame leaves their port in the global `mayflyPort`. */
export function serve<Setup>(interpreter: Interpreter<Setup>): void {
  const port: MessagePort = Reflect.get(globalThis, "mayflyPort");
  Reflect.deleteProperty(globalThis, "mayflyPort");
  const send = (reply: Reply): void => port.postMessage(reply);
  port.onmessage = async ({ data: request }: MessageEvent<Request<Setup>>) => {
    try {
      if (request.type === "run") {
        // Nobody reads what an edited program printed before it hung.
        const unbatchedWrites = request.edit ? 0 : request.input.length + spareWrites;
        interpreter.run(request, new Reporter(send, unbatchedWrites, request.limitMs));
      } else {
        send({ type: "ready", syntaxError: await interpreter.prepare(request.setup, request.files) });
      }
    } catch (error) {
      send({ type: "broken", message: String(error) });
    }
  };
}
