// What the page and a sandboxed worker say to each other.

/** The most that one run may print on each stream. It is the Go grader's MaxOutput. */
export const maxOutput = 8 * 1024 * 1024;

/** The JavaScript runtime starts on this line, to tell its lines from a program's where an error names no file. */
export const runtimeFirstLine = 100_000;

export type Stream = "stdout" | "stderr";

export interface Run<Setup> {
  type: "run";
  input: Uint8Array;
  /** Asks the interpreter to hold no output back. */
  unbuffered: boolean;
  /** Asks for an interpreter that has just started, and not for a copy of one. */
  cold: boolean;
  /** The time limit. The page enforces it, but a worker that stops itself need not be replaced. */
  limitMs: number;
  /** An edited program to run in place of the prepared one. `mayflyFuel()` crashes it after `fuel` calls. */
  edit?: { setup: Setup; fuel: number };
}

export type Files = Record<"glue" | "wasm" | "library", ArrayBuffer>;

/** Only a worker's first request has `files`, since each message copies them. */
export type Request<Setup> = { type: "prepare"; setup: Setup; files?: Files } | Run<Setup>;

/** Something that a program needs and the page does not have. */
export interface Lack {
  what: string;
  /** Set if its name is unknown to the page, and so may be misspelt. It holds the known names that are much like it. */
  similar?: string[];
}

export type Reply =
  /** The answer to "prepare". `syntaxError` is empty if the program compiles. */
  | { type: "ready"; syntaxError: string }
  /** The interpreter is up and the program is about to start, so its time runs from here. */
  | { type: "started" }
  | { type: "output"; stream: Stream; bytes: Uint8Array }
  /** A record of the lines and variables so far. Each takes the place of the one before. */
  | { type: "log"; text: string }
  | { type: "exited"; status: number }
  | { type: "timed-out" }
  | { type: "flooded"; stream: Stream }
  | { type: "lacks"; lack: Lack }
  /** The interpreter itself failed. */
  | { type: "broken"; message: string };

export type Ending = Extract<Reply, { type: "exited" | "timed-out" | "flooded" | "lacks" | "broken" }>;
