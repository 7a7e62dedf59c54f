// Each starter reads the commands and prints replies in the lesson's format, and leaves the lesson itself to do.
// The files are those that `mayfly init` writes, each named after its lesson.
import javascript from "../../../examples/caches/wrong.js?raw";
import python from "../../../examples/caches/wrong.py?raw";
import typescript from "../../../examples/caches/wrong.ts?raw";
import type { Language } from "./draft";

const files = import.meta.glob<string>(["./*.{py,js}", "!./cache.*"], {
  base: "../../../internal/app/handout/_starters",
  query: "?raw",
  import: "default",
  eager: true,
});
const extensions: Record<Language, string> = { python: "py", javascript: "js", typescript: "js" };

export const allStarters = Object.values(files);

export function starterOf(lesson: string, language: Language): string | undefined {
  return files[`./${lesson}.${extensions[language]}`];
}

/** For a newcomer, who has nothing to paste yet. */
export const wrongCaches: Record<Language, string> = { python, javascript, typescript };

/** The same starter or wrong cache in another language, if `source` is one. */
export function counterpart(source: string, language: Language): string | undefined {
  if (Object.values(wrongCaches).includes(source)) return wrongCaches[language];
  const lesson = Object.keys(files)
    .find((name) => files[name] === source)
    ?.match(/\w+/)?.[0];
  return lesson && starterOf(lesson, language);
}
