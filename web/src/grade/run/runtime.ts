import type { Job } from "../../messages/grader";
import type { OnBytes } from "./download";
import type { Files, Lack } from "./protocol";

export type Recording = Job["recording"];

/** How a program is run: what is logged, and whether a cache's driver loads it. */
export type Mode = Pick<Job, "recording" | "driven">;

/** How to run programs of one language in the sandbox. */
export interface Runtime {
  /** The text of the worker's script: one bundle, with no import or export declarations. */
  script: string;
  /** What a new worker loads its interpreter from. */
  files?: Files;
  /** Whether a worker resets itself for each run. If not, a cold run gets a new worker. */
  resets: boolean;
  /** What the worker needs to prepare `source`. It may throw a BuildError. */
  setup(source: string, mode: Mode): unknown;
}

export type LoadRuntime = (signal: AbortSignal, onBytes: OnBytes) => Promise<Runtime>;

/** The program does not compile. The message is the compiler's. */
export class BuildError extends Error {}

/** The program needs something that the page cannot give, so no verdict would be fair. */
export class LacksError extends Error {
  readonly lack: Lack;

  constructor(lack: Lack) {
    super(lack.what);
    this.lack = lack;
  }
}
