// Holds the Go grader, which wasm/grader exposes.
import wasmUrl from "@wasm/grader.wasm?url";
import { expose } from "comlink";
import type { Job, Observation, Settings } from "../messages/grader";
import { startGo } from "../wasm/go";

export type RunJob = (job: Job) => Promise<Observation>;
export type OnProgress = (done: number, total: number) => void;
/** Takes the JSON of a report that lacks only its places. */
export type OnFound = (report: string) => void;

/** Each function answers with JSON. */
interface Exports {
  grade(settings: Settings, run: RunJob, progress: OnProgress, found: OnFound): Promise<string>;
  trace(settings: Settings, script: string, run: RunJob): Promise<string>;
  buildFailure(settings: Settings, message: string): Promise<string>;
  transcript(lesson: string, script: string, output: string): Promise<string>;
  describe(): Promise<string>;
}

const go = startGo<Exports>(wasmUrl);
// Each call reports the failure itself.
go.catch(() => undefined);

const api: Exports = {
  // Go asks a function for its type, which Comlink's proxies cannot answer.
  grade: async (settings, run, progress, found) =>
    (await go).grade(
      settings,
      (job) => run(job),
      (done, total) => progress(done, total),
      async (report) => found(report),
    ),
  trace: async (settings, script, run) => (await go).trace(settings, script, (job) => run(job)),
  buildFailure: async (settings, message) => (await go).buildFailure(settings, message),
  transcript: async (lesson, script, output) => (await go).transcript(lesson, script, output),
  describe: async () => (await go).describe(),
};

export type GraderApi = typeof api;

expose(api);
