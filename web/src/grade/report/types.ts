// The JSON that wasm/grader gives. The report is the one that `mayfly grade --format json` prints.
import type { Lesson } from "../../shell/view";

export interface Report {
  version: number;
  lesson: Lesson | "";
  seed: number;
  verdict: "pass" | "fail";
  score: number;
  checks: Check[];
  findings: Finding[];
  readings: Record<string, string>;
  notes: string[];
  commands: number;
}

export interface Check {
  name: string;
  status: "pass" | "fail" | "skip";
  rule?: string;
  reason?: string;
}

export interface Finding {
  kind: "mistake" | "unexplained" | "build" | "crash" | "timeout" | "output-limit" | "format" | "nondeterministic";
  candidates: string[];
  checks: string[];
  script: string;
  /** From 1; 0 if no line is to blame. */
  line: number;
  expected: string;
  got: string;
  message: string;
  rule?: string;
  hint?: string;
  output?: string;
  detail?: string;
  link: string;
}

export interface LessonFacts {
  /** `needs` lists the optional commands that a probe uses. */
  probes: { name: string; script: string; needs: string[] }[];
  /** The open points by id, each with the words for its readings. */
  points: Record<string, { question: string; options: Record<string, string> }>;
}
