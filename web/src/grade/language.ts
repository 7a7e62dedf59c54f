import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import type { LanguageSupport } from "@codemirror/language";
import type { Language } from "./draft";

export const support: Record<Language, LanguageSupport> = { python: python(), javascript: javascript() };

export const fileNames: Record<Language, string> = { python: "main.py", javascript: "main.js" };

export function languageOfFile(name: string): Language | undefined {
  if (/\.py[w3]?$/i.test(name)) return "python";
  return /\.[cm]?js$/i.test(name) ? "javascript" : undefined;
}

/** The other language, if `source` parses cleanly in it and not in the chosen one. Otherwise the chosen one. */
export function languageOfSource(source: string, chosen: Language): Language {
  const other = chosen === "python" ? "javascript" : "python";
  return !parses(source, chosen) && parses(source, other) ? other : chosen;
}

function parses(source: string, language: Language): boolean {
  const cursor = support[language].language.parser.parse(source).cursor();
  do {
    if (cursor.type.isError) return false;
  } while (cursor.next());
  return true;
}
