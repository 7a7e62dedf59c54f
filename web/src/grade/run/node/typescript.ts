// TypeScript runs as JavaScript, once its types are stripped. Its lines keep their numbers.
import { transform } from "sucrase";
import { BuildError, LacksError, type LoadRuntime } from "../runtime";
import { loadNode } from ".";
import { compile, syntaxError } from "./compile";

const file = "main.ts";

// Sucrase would drop a namespace without a word.
const namespace = /^\s*(export\s+)?namespace\s+[\w.]+\s*\{/m;

function stripTypes(source: string): string {
  if (namespace.test(source)) throw new LacksError({ what: "a TypeScript namespace" });
  try {
    return transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (error) {
    const { loc, message } = Object(error);
    throw loc ? syntaxError(file, source, { line: loc.line, column: Math.max(0, loc.column - 1) }, message) : error;
  }
}

export const loadTypeScript: LoadRuntime = async (signal, onBytes) => ({
  ...(await loadNode(signal, onBytes)),
  setup(source, mode) {
    const stripped = stripTypes(source.replace(/^\uFEFF/, ""));
    try {
      return compile(file, stripped, mode);
    } catch (error) {
      if (!(error instanceof BuildError)) throw error;
      // It is TypeScript, but more than JavaScript with types, as a decorator is.
      const [place, line] = error.message.split("\n");
      throw new LacksError({ what: `syntax that needs TypeScript's own compiler (${place}: ${line?.trim()})` });
    }
  },
});
