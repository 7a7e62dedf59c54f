// Each starter reads the commands and prints replies in the lesson's format, and leaves the lesson itself to do.
// The files are those that `mayfly init` writes, each named after its lesson.
import type { Language } from "./draft";

const files = import.meta.glob<string>(["./*.{py,js}", "!./cache.*"], {
  base: "../../../internal/app/handout/_starters",
  query: "?raw",
  import: "default",
  eager: true,
});
const extensions: Record<Language, string> = { python: "py", javascript: "js" };

export const allStarters = Object.values(files);

export function starterOf(lesson: string, language: Language): string | undefined {
  return files[`./${lesson}.${extensions[language]}`];
}
