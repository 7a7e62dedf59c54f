// The lab's settings as the page keeps them, and its worker's interface.
import * as v from "valibot";
import type * as lab from "../messages/lab";
import type { EntriesOf } from "../messages/schema";
import type { Form } from "../shell/kept-draft";
import { wipesOut } from "../shell/overwrites";

export const experiments = {
  eviction: { label: "Eviction", question: "When the cache is full, which key should go?" },
  expiry: { label: "Expiry", question: "Who removes a dead key that nobody asks for?" },
};
export type Experiment = keyof typeof experiments;

/** The form of a draft and of a link. The lab itself checks the names and the ranges. */
const specSchema = v.object({
  experiment: v.optional(v.picklist(["eviction", "expiry"]), "eviction"),
  workload: v.optional(v.string(), "zipf"),
  numbers: v.optional(v.record(v.string(), v.number()), {}),
  text: v.optional(v.string(), ""),
  readAs: v.optional(v.string(), ""),
  separator: v.optional(v.string(), ""),
  header: v.optional(v.string(), ""),
  column: v.optional(v.string(), ""),
} satisfies EntriesOf<lab.Spec>);
export type Spec = v.InferOutput<typeof specSchema>;

export const specForm: Form<Spec> = {
  empty: v.parse(specSchema, {}),
  read(saved) {
    const result = v.safeParse(specSchema, saved);
    return result.success ? result.output : undefined;
  },
  texts: { text: ["workload", "readAs", "separator", "header", "column"] },
};

export const ownWorkload = "own";

/** Leaves it to the lab to tell how a text is read. */
export const guessed = { readAs: "", separator: "", header: "", column: "" };

const firstLine = (text: string): string | undefined => text.trimStart().split(/[\r\n]/, 1)[0];

/** Whether an edit has put in another text, for which the choices of how to read the old one do not hold. */
export const isAnotherText = (before: string, after: string): boolean =>
  firstLine(before) !== firstLine(after) && wipesOut(before, after);

export const isSame = (a: Spec | undefined, b: Spec): boolean => JSON.stringify(a) === JSON.stringify(b);

export interface Finished {
  spec: Spec;
  result: lab.Result;
  csv: string;
  /** The settings for a link, with no more of the user's text than the run used. */
  shared: lab.Spec;
}

export interface LabApi {
  describe(): Promise<lab.Menu>;
  run(spec: Spec, onProgress: (fraction: number) => void): Promise<lab.Outcome>;
}
