// What the view keeps across a reload, and puts in a link.
import * as v from "valibot";
import type { Form } from "../shell/kept-draft";
import { allStarters, wrongCaches } from "./starters";

export const languages = { python: "Python", javascript: "JavaScript", typescript: "TypeScript" };
export type Language = keyof typeof languages;

export const maxSourceBytes = 1 << 20;
export const maxSeconds = 60;

// One field that cannot be read must not cost the learner the others.
const draftSchema = v.object({
  version: v.literal(1),
  language: v.fallback(v.picklist(["python", "javascript", "typescript", "other"]), "python"),
  source: v.fallback(v.string(), ""),
  /** When the code was put in whole. Typing keeps it, so it tells an edited program from another one. */
  origin: v.fallback(v.number(), 0),
  /** Empty to find the lesson by probing the program. */
  lesson: v.fallback(v.string(), ""),
  /** Whether a starter set the lesson, which then does not hold for a program that takes the starter's place. */
  lessonIsStarters: v.fallback(v.boolean(), false),
  /** The name of one of several caches in the file. */
  cache: v.fallback(v.string(), ""),
  /** The learner's own table of a cache's calls. It is empty to have Mayfly work one out. */
  table: v.fallback(v.record(v.string(), v.string()), {}),
  seed: v.fallback(v.pipe(v.number(), v.safeInteger(), v.minValue(1)), 1),
  seconds: v.fallback(v.pipe(v.number(), v.minValue(0.1), v.maxValue(maxSeconds)), 5),
  /** The learner's own input, for a single run. */
  input: v.fallback(v.string(), ""),
  /** The script to step through, and its lesson: empty to find it from the script. */
  script: v.fallback(v.string(), ""),
  scriptLesson: v.fallback(v.string(), ""),
  /** That script as Mayfly gave it, which tells whether the learner has edited it. */
  givenScript: v.fallback(v.string(), ""),
  /** Empty for the first lesson. */
  probeLesson: v.fallback(v.string(), ""),
  probe: v.fallback(v.string(), ""),
  /** What a program in another language printed for the probe. */
  output: v.fallback(v.string(), ""),
  /** Whether `output` came from a file. Pasted text has lost its CRs. */
  outputIsExact: v.fallback(v.boolean(), false),
});

export type Draft = v.InferOutput<typeof draftSchema>;

/** Whether two drafts hold one program, perhaps edited. One in another language is known only by its output. */
export function isSameProgram(a: Draft, b: Draft): boolean {
  if (a.language === "other" || b.language === "other") return a.language === b.language && a.output === b.output;
  return a.origin === b.origin || a.source === b.source;
}

export const draftForm: Form<Draft> = {
  empty: v.parse(draftSchema, { version: 1 }),
  read(saved) {
    const result = v.safeParse(draftSchema, saved);
    return result.success ? result.output : undefined;
  },
  texts: {
    source: ["language", "lesson", "lessonIsStarters", "cache", "table", "origin"],
    input: [],
    script: ["scriptLesson"],
    output: ["outputIsExact", "probeLesson", "probe"],
  },
  stock: [...allStarters, ...Object.values(wrongCaches)],
};
