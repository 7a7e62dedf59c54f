// Instruments the learner's files as Node loads them. Its last three exports are the hooks for ES modules.
import Module, { createRequire, SourceMap } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { instrument } from "./instrument.mjs";

/**
 * Node's own copy, which --expose-internals lets us have.
 * @type {typeof import("acorn")}
 */
const acorn = createRequire(import.meta.url)("internal/deps/acorn/acorn/dist/acorn");

/** @type {Map<string, string>} */
const instrumented = new Map();

/** @type {(source: string, sourceType: "script" | "module") => import("acorn").Program | undefined} */
export function parse(source, sourceType) {
  try {
    const allowReturnOutsideFunction = sourceType === "script";
    return acorn.parse(source, { ecmaVersion: "latest", sourceType, locations: true, allowReturnOutsideFunction });
  } catch {
    return undefined; // if it is a real syntax error, Node will say so
  }
}

/** @type {(path: string) => boolean} */
export const isLearners = (path) => !/[\\/]node_modules[\\/]/.test(path);

/** @type {(source: string, path: string, kind: "script" | "module", variables: boolean) => string} */
function instrumentFile(source, path, kind, variables) {
  if (!instrumented.has(path)) {
    const tree = parse(source, kind);
    instrumented.set(path, tree ? instrument(source, tree, locator(source, path), variables) : source);
  }
  return instrumented.get(path) ?? source;
}

/**
 * Instruments the files that come through `require`, and tells of any that is an ES module.
 * @type {(variables: boolean, onModule: () => void) => void}
 */
export function instrumentRequired(variables, onModule) {
  const compile = Reflect.get(Module.prototype, "_compile");
  /** @type {(this: Module, source: string, file: string, ...rest: unknown[]) => unknown} */
  function compileInstrumented(source, file, ...rest) {
    if (!isLearners(file)) return compile.call(this, source, file, ...rest);
    const code = instrumentFile(source, file, "script", variables);
    if (code === source && !parse(source, "script")) onModule();
    return compile.call(this, code, file, ...rest);
  }
  Reflect.set(Module.prototype, "_compile", compileInstrumented);
}

/**
 * Code that was compiled from TypeScript ends with a map back to it.
 * @type {(source: string, path: string) => import("./instrument.mjs").Locate}
 */
function locator(source, path) {
  const encoded = /^\/\/# sourceMappingURL=data:.*base64,(.*)$/m.exec(source)?.[1];
  if (!encoded) return (line) => ({ file: path, line });
  const map = new SourceMap(JSON.parse(Buffer.from(encoded, "base64").toString()));
  const lines = source.split("\n");
  return (line, column) => {
    // An imported function is called as (0,module.name)(), of which tsx maps only the name.
    const skipped = lines[line - 1]?.startsWith("(0,", column) ? "(0,".length : 0;
    const entry = map.findEntry(line - 1, column + skipped);
    // The compiler's own helpers have no entry, and so find that of an earlier line.
    if (!("generatedLine" in entry) || entry.generatedLine !== line - 1) return undefined;
    return { file: fileURLToPath(new URL(entry.originalSource, pathToFileURL(path))), line: entry.originalLine + 1 };
  };
}

/** @typedef {{entry: string, variables: boolean, runNumber: Int32Array}} Settings */
/** @type {Settings} */
let settings;

/** @type {import("node:module").InitializeHook<Settings>} */
export const initialize = (given) => {
  settings = given;
};

/**
 * Node never forgets an ES module, so each run loads the learner's under addresses of its own.
 * @type {import("node:module").ResolveHook}
 */
export const resolve = async (specifier, context, next) => {
  const found = await next(specifier, context);
  if (!found.url.startsWith("file:") || !isLearners(found.url)) return found;
  return { ...found, url: `${found.url.split("?")[0]}?run=${settings.runNumber[0]}` };
};

/** @type {import("node:module").LoadHook} */
export const load = async (url, context, next) => {
  const loaded = await next(url, context);
  if (loaded.format !== "module" || !url.includes("?run=") || !loaded.source) return loaded;
  const path = fileURLToPath(url);
  const text = typeof loaded.source === "string" ? loaded.source : new TextDecoder().decode(loaded.source);
  // A program compares these with its arguments, to learn whether it is the one that was started.
  const meta = JSON.stringify({ url: pathToFileURL(path).href, main: path === settings.entry });
  const code = instrumentFile(text.replace(/^#!/, "//"), path, "module", settings.variables);
  return { ...loaded, source: `Object.assign(import.meta,${meta});${code}` };
};
