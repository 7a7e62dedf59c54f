// The page's handle on the Go grader.
import { proxy, type Remote } from "comlink";
import type { LessonFacts, Settings } from "../messages/grader";
import type { Diagnosis, Report, Undriven } from "../messages/report";
import type { Trace } from "../messages/trace";
import { type Spawned, spawn } from "../wasm/spawn";
import type { GraderApi, OnProgress, RunJob } from "./grader.worker";

export class Grader {
  #worker: Spawned<GraderApi> | undefined;

  /** If there are findings, `found` is given the report before their places are sought. */
  grade(
    settings: Settings,
    run: RunJob,
    progress: OnProgress,
    found: (first: Report) => void,
  ): Promise<Report | Undriven> {
    const onFound = (json: string): void => found(JSON.parse(json));
    return this.#callWith(run, (api, watched) => api.grade(settings, watched, proxy(progress), proxy(onFound)));
  }

  trace(settings: Settings, script: string, run: RunJob): Promise<Trace> {
    return this.#callWith(run, (api, watched) => api.trace(settings, script, watched));
  }

  buildFailure(settings: Settings, message: string): Promise<Report> {
    return this.#call((api) => api.buildFailure(settings, message));
  }

  transcript(lesson: string, script: string, output: string): Promise<Diagnosis> {
    return this.#call((api) => api.transcript(lesson, script, output));
  }

  describe(): Promise<Record<string, LessonFacts>> {
    return this.#call((api) => api.describe());
  }

  /** Ends the worker. The next call starts another. */
  stop(): void {
    this.#worker?.stop();
    this.#worker = undefined;
  }

  /** The error of a plain run ends the work, and is thrown as it is. Go does without a recorded run that fails. */
  async #callWith<Result>(run: RunJob, use: (api: Remote<GraderApi>, run: RunJob) => Promise<string>): Promise<Result> {
    let failure: unknown;
    const watched: RunJob = (job) =>
      run(job).catch((error: unknown) => {
        if (job.recording === "nothing") failure ??= error;
        throw error;
      });
    // Such an error is no reason to restart the worker.
    const result = await this.#call<Result>((api) =>
      use(api, proxy(watched)).catch((error: unknown) => (failure ? "null" : Promise.reject(error))),
    );
    if (failure) throw failure;
    return result;
  }

  async #call<Result>(use: (api: Remote<GraderApi>) => Promise<string>): Promise<Result> {
    this.#worker ??= spawn(new Worker(new URL("./grader.worker.ts", import.meta.url), { type: "module" }));
    const worker = this.#worker;
    try {
      return JSON.parse(await worker.call(use));
    } catch (error) {
      // Its wasm may have failed to load, and deserves another try.
      if (this.#worker === worker) this.stop();
      throw error;
    }
  }
}
