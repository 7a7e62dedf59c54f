import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import type { LanguageSupport } from "@codemirror/language";
import type { Language } from "./draft";

export const support: Record<Language, LanguageSupport> = {
  python: python(),
  javascript: javascript(),
  typescript: javascript({ typescript: true }),
};

export const fileNames: Record<Language, string> = { python: "main.py", javascript: "main.js", typescript: "main.ts" };

// The start of a file tells its language, and a paste should not wait for the rest to be parsed.
const sampleLength = 50_000;

// The editor's grammar of JavaScript takes these too.
const typeSyntax = /^(TypeAnnotation|TypeParamList|Privacy|(Interface|TypeAlias|Enum)Declaration)$/;

export function languageOfFile(name: string): Language | undefined {
  if (/\.py[w3]?$/i.test(name)) return "python";
  if (/\.[cm]?ts$/i.test(name)) return "typescript";
  return /\.[cm]?js$/i.test(name) ? "javascript" : undefined;
}

/** The language that `source` is plainly in, even if it has a slip of syntax. If that is not plain, the chosen one. */
export function languageOfSource(source: string, chosen: Language): Language {
  const [asPython, asTyped] = [read(source, "python"), read(source, "typescript")];
  if (2 * asPython.errors < asTyped.errors) return "python";
  if (chosen === "python" && 2 * asTyped.errors >= asPython.errors) return chosen;
  if (asTyped.errors < read(source, "javascript").errors || (asTyped.hasTypes && asTyped.errors === 0))
    return "typescript";
  return chosen === "typescript" ? chosen : "javascript";
}

function read(source: string, language: Language): { errors: number; hasTypes: boolean } {
  const found = { errors: 0, hasTypes: false };
  support[language].language.parser.parse(source.slice(0, sampleLength)).iterate({
    enter({ type }) {
      found.errors += Number(type.isError);
      found.hasTypes ||= typeSyntax.test(type.name);
    },
  });
  return found;
}
