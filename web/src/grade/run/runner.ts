// The page's end of the protocol. It trusts nothing that a worker says, and keeps the time itself.
import * as v from "valibot";
import type { Job, Observation } from "../../messages/grader";
import { maxOutput, type Reply, type Request, type Stream } from "./protocol";
import { BuildError, LacksError, type Mode, type Runtime } from "./runtime";
import { Sandbox, type SandboxedWorker } from "./sandbox";

const streamSchema = v.picklist(["stdout", "stderr"]);
const namesSchema = v.pipe(v.array(v.pipe(v.string(), v.maxLength(200))), v.maxLength(3));
const replySchema: v.GenericSchema<Reply> = v.variant("type", [
  v.object({ type: v.literal("ready"), syntaxError: v.string() }),
  v.object({ type: v.literal("started") }),
  v.object({ type: v.literal("output"), stream: streamSchema, bytes: v.instance(Uint8Array) }),
  v.object({ type: v.literal("log"), text: v.string() }),
  v.object({ type: v.literal("exited"), status: v.number() }),
  v.object({ type: v.literal("timed-out") }),
  v.object({ type: v.literal("flooded"), stream: streamSchema }),
  v.object({ type: v.literal("lacks"), lack: v.object({ what: v.string(), similar: v.optional(namesSchema) }) }),
  v.object({ type: v.literal("broken"), message: v.string() }),
]);

const streamNames = { stdout: "standard output", stderr: "standard error" };
const startLimitMs = 120_000;
// On a busy page, the time limit can overtake replies that were sent before it. So a run is heard out until
// it has been quiet for a moment, or for so many moments if it never is.
const quietMs = 50;
const mostMoments = 20;
// A worker that resets itself stops its own run at the limit. Replacing it takes seconds, so it gets time to say so.
const graceMs = 1000;
// A run that is stopped this long after its limit was asleep with the page, as on a phone that showed another app.
const asleepMs = 3000;
// A new worker takes several times as long to start as a run takes, so the next ones start on the cores that are idle.
const spareWorkers = Math.max(0, Math.min(3, navigator.hardwareConcurrency - 1));
// A worker that has not started its next run by then is still busy with what the last one left going.
const reuseLimitMs = 2000;
// No program uses up the memory sooner than this.
const memoryLastsMs = 500;

const plain: Mode = { recording: "nothing", driven: false };

const noBytes = new Uint8Array();
const crashed = { ending: "crashed", detail: "exit status 1" } as const;

/** Runs programs of one language, one run at a time. */
export class Runner {
  readonly #runtime: Runtime;
  #sandbox: Sandbox | undefined;
  #worker: SandboxedWorker | undefined;
  readonly #spares: SandboxedWorker[] = [];
  #source = "";
  #mode = plain;
  #setup: unknown;
  #prepared = false;
  /** The last edited source, which may have many runs. It has no setup if it does not compile. */
  #edited: { source: string; setup?: unknown } | undefined;
  /** Whether the worker has had a run that it cannot wholly undo, and whether such a worker may have another. */
  #isUsed = false;
  #mayReuse = true;
  /**
   * Output is buffered as on a pipe, so that a verdict is the command line's. A hang would lose what is in
   * the buffer, so a program that has hung once runs without.
   */
  #hasHung = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get source(): string {
    return this.#source;
  }

  /** Makes `source` the program to run. It throws a BuildError if it does not compile. */
  async load(source: string, signal: AbortSignal): Promise<void> {
    this.#setUp(source, plain);
    this.#hasHung = false;
    this.#mayReuse = true;
    if (this.#isUsed) this.#stopWorker();
    await this.#prepare(signal);
  }

  /**
   * Gives a job's input to a fresh copy of the program. It throws a LacksError if the page cannot run it fairly.
   * An edited program that cannot be compiled or run has merely crashed.
   */
  async run(job: Job, signal: AbortSignal): Promise<Observation> {
    const seen = await this.#attempt(job, signal);
    const wasAsleep = seen.ending === "timed-out" && seen.milliseconds > job.milliseconds + asleepMs;
    return wasAsleep ? this.#attempt(job, signal) : seen;
  }

  async #attempt(job: Job, signal: AbortSignal): Promise<Observation> {
    const { input, milliseconds: limitMs, recording, driven, cold, edited, fuel = 0 } = job;
    const isNewMode = recording !== this.#mode.recording || driven !== this.#mode.driven;
    if (isNewMode) this.#setUp(this.#source, { recording, driven });
    if (this.#isUsed && (cold || isNewMode || !this.#mayReuse)) this.#stopWorker();
    await this.#prepare(signal);
    const edit = edited ? { setup: this.#setupOfEdit(edited), fuel } : undefined;
    if (edit && !edit.setup) return { ...crashed, milliseconds: 0, log: "", stdout: noBytes, stderr: noBytes };
    const output = { stdout: new Collector(), stderr: new Collector() };
    let log = "";
    let startedAt: number | undefined;
    let stoppedItself = false;
    const timedOut = { ending: "timed-out", detail: "" } as const;
    const flooded = (stream: Stream) => ({ ending: "flooded", detail: streamNames[stream] }) as const;

    const end = await this.#ask<Pick<Observation, "ending" | "detail"> | "busy">(
      { type: "run", input, unbuffered: this.#hasHung, cold, limitMs, edit },
      signal,
      (reply, setLimit) => {
        if (reply.type === "started" && startedAt === undefined) {
          startedAt = performance.now();
          setLimit(limitMs + (this.#runtime.resets ? graceMs : 0), timedOut);
        }
        if (reply.type === "timed-out") {
          stoppedItself = true;
          return timedOut;
        }
        if (reply.type === "log" && reply.text.length <= maxOutput) log = reply.text;
        if (reply.type === "output" && !output[reply.stream].add(reply.bytes)) return flooded(reply.stream);
        if (reply.type === "flooded") return flooded(reply.stream);
        if (reply.type === "lacks" && edit) return crashed;
        if (reply.type !== "exited") return undefined;
        return reply.status === 0
          ? { ending: "exited", detail: "" }
          : { ending: "crashed", detail: `exit status ${reply.status}` };
      },
      this.#isUsed ? "busy" : undefined,
    );
    if (end === "busy") {
      // What one edit left going says nothing of the next.
      if (edit) this.#stopWorker();
      else this.#mayReuse = false;
      return this.#attempt(job, signal);
    }
    const milliseconds = performance.now() - (startedAt ?? 0);
    this.#hasHung ||= !edit && end.ending === "timed-out";
    // A program that ran out of memory took its frame with it, and looks like one that hangs.
    const isLost = end.ending === "timed-out" && !stoppedItself;
    if (isLost && limitMs >= memoryLastsMs) this.close();
    else if (isLost || (!this.#runtime.resets && end.ending === "flooded")) this.#stopWorker();
    else this.#isUsed = !this.#runtime.resets;
    return { ...end, milliseconds, log, stdout: output.stdout.bytes(), stderr: output.stderr.bytes() };
  }

  /** Ends whatever is running. The next call starts afresh. */
  close(): void {
    this.#stopWorker();
    for (const spare of this.#spares.splice(0)) spare.stop();
    this.#sandbox?.close();
    this.#sandbox = undefined;
  }

  #setUp(source: string, mode: Mode): void {
    this.#setup = this.#runtime.setup(source, mode);
    this.#source = source;
    this.#mode = mode;
    this.#prepared = false;
    this.#edited = undefined;
  }

  #setupOfEdit(source: string): unknown {
    if (this.#edited?.source === source) return this.#edited.setup;
    this.#edited = { source };
    try {
      this.#edited.setup = this.#runtime.setup(source, this.#mode);
    } catch (error) {
      if (!(error instanceof BuildError || error instanceof LacksError)) throw error;
    }
    return this.#edited.setup;
  }

  #stopWorker(): void {
    this.#worker?.stop();
    this.#worker = undefined;
    this.#isUsed = false;
    this.#prepared = false;
  }

  #unusedWorker(sandbox: Sandbox): SandboxedWorker {
    const { script, resets } = this.#runtime;
    const worker = this.#spares.shift() ?? sandbox.start(script);
    while (!resets && this.#spares.length < spareWorkers) this.#spares.push(sandbox.start(script));
    return worker;
  }

  async #prepare(signal: AbortSignal): Promise<void> {
    if (this.#prepared) return;
    signal.throwIfAborted();
    if (!this.#sandbox) {
      this.#sandbox = new Sandbox();
      await this.#sandbox.open().catch((error: unknown) => {
        this.close();
        throw error;
      });
    }
    const files = this.#worker ? undefined : this.#runtime.files;
    this.#worker ??= this.#unusedWorker(this.#sandbox);
    const syntaxError = await this.#ask<string>({ type: "prepare", setup: this.#setup, files }, signal, (reply) =>
      reply.type === "ready" ? reply.syntaxError : undefined,
    );
    if (syntaxError) throw new BuildError(syntaxError);
    this.#prepared = true;
  }

  /**
   * Sends a request, and passes replies to `read` until it returns a result. A failure closes the sandbox.
   * `unanswered`, if given, is the result when a used worker takes too long to begin.
   */
  async #ask<Result>(
    request: Request<unknown>,
    signal: AbortSignal,
    read: (reply: Reply, setLimit: (ms: number, result: Result) => void) => Result | undefined,
    unanswered?: Result,
  ): Promise<Result> {
    const port = this.#worker?.port;
    if (!port) throw new Error("the sandbox was closed");
    const listening = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      return await new Promise((resolve, reject) => {
        signal.throwIfAborted();
        signal.addEventListener("abort", () => reject(signal.reason), { signal: listening.signal });
        timer = setTimeout(() => reject(new Error("the interpreter did not start in two minutes")), startLimitMs);
        let heard = false;
        const hearOut = (result: Result, moments: number): void => {
          heard = false;
          timer = setTimeout(() => (heard && moments > 1 ? hearOut(result, moments - 1) : resolve(result)), quietMs);
        };
        const setLimit = (ms: number, result: Result): void => {
          clearTimeout(timer);
          timer = setTimeout(() => hearOut(result, mostMoments), ms);
        };
        if (unanswered) setLimit(reuseLimitMs, unanswered);
        port.onmessage = ({ data }) => {
          heard = true;
          if (!v.is(replySchema, data)) return reject(new Error("the sandbox sent a message that makes no sense"));
          const result = read(data, setLimit);
          if (result !== undefined) return resolve(result);
          if (data.type === "lacks")
            return reject(new LacksError({ what: data.lack.what.slice(0, 200), similar: data.lack.similar }));
          if (data.type === "broken") reject(new Error(data.message.slice(0, 500)));
        };
        port.postMessage(request);
      });
    } catch (error) {
      this.close();
      throw error;
    } finally {
      clearTimeout(timer);
      listening.abort();
      port.onmessage = null;
    }
  }
}

/** Gathers one stream, up to the limit. */
class Collector {
  readonly #chunks: Uint8Array[] = [];
  #length = 0;

  /** Returns false once the stream has passed the limit. */
  add(chunk: Uint8Array): boolean {
    if (this.#length + chunk.length > maxOutput) return false;
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    return true;
  }

  bytes(): Uint8Array {
    const all = new Uint8Array(this.#length);
    let offset = 0;
    for (const chunk of this.#chunks) {
      all.set(chunk, offset);
      offset += chunk.length;
    }
    return all;
  }
}
