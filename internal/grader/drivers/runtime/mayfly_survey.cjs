// Outlines what a loaded source defines, as cache.Outline has it. A function's parameters are read from its text.
const path = require("node:path");

/** @typedef {{name: string, optional: boolean, type?: string, form?: string, filler?: string, named?: boolean, fields?: Param[]}} Param */
/** @typedef {{name: string, form: string, params: Param[]}} Described */
/** @typedef {{name: string, makers: Described[], methods: Described[]}} Outline */

const factory = /^(create|make|new|build)\w*(cache|lru|store)$|^(lru|ttl|timed|memory|simple)?_?(cache|lru)(module)?$/i;
const cacheLike = /cache|lru|ttl|store/i;

/**
 * Splits the list in the brackets that open at an index.
 * @type {(text: string, open: number) => string[]}
 */
function listAt(text, open) {
  const items = [""];
  let depth = 0;
  for (const [token] of text.slice(open).matchAll(/"(\\.|[^"])*"|'(\\.|[^'])*'|`[^`]*`|\/\*.*?\*\/|\/\/[^\n]*|./gs)) {
    if ("([{".includes(token) && depth++ === 0) continue;
    if (")]}".includes(token) && --depth === 0) break;
    if (token === "," && depth === 1) items.push("");
    else if (!/^\/[*/]/.test(token)) items[items.length - 1] += token;
  }
  return items.map((item) => item.trim()).filter((item) => item && !item.startsWith("..."));
}

/** @type {(name: string) => Param} */
const field = (name) => ({ name, optional: true, named: true, form: `${name}: $1` });

/**
 * Finds the options that a function reads from a parameter. Its class or its closures may keep them under a usual name.
 * @type {(name: string, own: string, whole: string) => string[]}
 */
function optionsRead(name, own, whole) {
  const params = [...whole.matchAll(/\(([^()]*)\)\s*(\{|=>)/g)].flatMap((match) => match[1]?.match(/\w+/g) ?? []);
  const usual = ["options", "opts", "config", "settings"];
  const kept = `(?:this\\.#?_?(?:${usual.join("|")})|${usual.filter((each) => !params.includes(each)).join("|") || "$^"})`;
  return [...new Set([...fieldsRead(name.replaceAll("$", "\\$"), own), ...fieldsRead(kept, whole)])];
}

/** @type {(holder: string, code: string) => string[]} */
function fieldsRead(holder, code) {
  const read = [...code.matchAll(new RegExp(`\\b${holder}\\??\\.(\\w+)`, "g"))].map((match) => match[1]);
  const taken = [...code.matchAll(new RegExp(`\\{[^{}]*\\}\\s*=\\s*${holder}\\b`, "g"))].flatMap((match) =>
    listAt(match[0], 0).map((item) => /\w*/.exec(item)?.[0]),
  );
  return [...read, ...taken].filter((found) => found !== undefined);
}

/** @type {(text: string, body: string, whole: string) => Param} */
function describeParam(text, body, whole) {
  if (text.startsWith("{")) {
    const fields = listAt(text, 0).map((item) => field(/\w*/.exec(item)?.[0] ?? ""));
    return {
      name: "options",
      optional: !text.endsWith("}") || /=\s*\{\s*\}$/.test(text),
      form: "{ $1 }",
      filler: "{}",
      fields,
    };
  }
  const name = /[\w$]*/.exec(text)?.[0] ?? "";
  const word = name.replaceAll("$", "\\$");
  // JavaScript has no other way to say that an argument may be left out.
  const tested = new RegExp(
    `\\b${word}\\s*(\\|\\||\\?\\?|\\? |&&|[!=]==? *(void 0|undefined|null))|(if ?\\(!?|typeof )${word}\\b`,
  );
  const optional = text.includes("=") || tested.test(body);
  if (/^_?(opt(ion)?s?|conf(ig)?|cfg|settings|params)\d*$/i.test(name)) {
    return { name, optional, form: "{ $1 }", filler: "{}", fields: optionsRead(name, body, whole).map(field) };
  }
  if (/^on[A-Z]|callback|^cb$/i.test(name)) return { name, optional, type: "other", filler: "() => {}" };
  if (/^(name|prefix|namespace)$/.test(name) && !optional) return { name, optional, filler: '"cache"' };
  return { name, optional, type: /=\s*(true|false)$/.test(text) ? "other" : "", filler: optional ? "undefined" : "" };
}

/** @type {(callable: object) => Param[]} */
function paramsOf(callable) {
  const whole = Function.prototype.toString.call(callable);
  const start = whole.startsWith("class")
    ? /(?:^([ \t]*)|[{};][ \t]*)constructor\s*\(/m.exec(whole)
    : /^[^(=]*\(/.exec(whole);
  if (start) {
    // In code that is laid out as usual, a constructor ends with a brace as far in as its name.
    const indent = start[1];
    const body = whole.slice(start.index, indent ? whole.indexOf(`\n${indent}}`, start.index) : undefined);
    return listAt(whole, start.index + start[0].length - 1).map((text) => describeParam(text, body, whole));
  }
  const parent = Object.getPrototypeOf(callable);
  return whole.startsWith("class") && parent !== Function.prototype ? paramsOf(parent) : [];
}

/** @type {(name: string, callable: object, form: string) => Described} */
function describe(name, callable, form) {
  const waits = callable.constructor.name === "AsyncFunction" ? "await " : "";
  return { name, form: `${waits}${form}($*)`, params: paramsOf(callable) };
}

/** @type {(value: unknown) => boolean} */
const isBuiltIn = (value) => typeof value === "function" && String(value).includes("[native code]");

/**
 * Leaves out what is inherited from Map and its like, which would pass the cache's own code by.
 * @type {(object: object, owner: string) => Described[]}
 */
function methodsOf(object, owner) {
  /** @type {Map<string, Described>} */
  const methods = new Map();
  for (let holder = object; holder; holder = Object.getPrototypeOf(holder)) {
    for (const [name, { value, get }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      const member = value ?? get;
      if (methods.has(name) || typeof member !== "function" || isBuiltIn(member) || name === "constructor") continue;
      methods.set(
        name,
        get ? { name, form: `${owner}.${name}`, params: [] } : describe(name, member, `${owner}.${name}`),
      );
    }
  }
  if (methods.has("set") && !methods.has("get") && "get" in object) {
    methods.set("get", { name: "get", form: `${owner}.get($*)`, params: [{ name: "key", optional: false }] });
  }
  return [...methods.values()];
}

/**
 * Makes one, to see the methods that it has only once it is made.
 * @type {(make: (...given: unknown[]) => unknown, params: Param[]) => object | undefined}
 */
function tryToMake(make, params) {
  /** @type {(param: Param) => unknown} */
  const sample = ({ name, fields }) => {
    if (fields) return Object.fromEntries(fields.map((each) => [each.name, sample(each)]));
    return /^(max|cap\w*|size|limit|ttl|\w*(size|items|entries|ms|seconds|age|interval))$/i.test(name)
      ? 60_000
      : undefined;
  };
  try {
    const made = make(...params.map(sample));
    return typeof made === "object" && made ? made : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(name: string, callable: any) => Outline | undefined} */
function outlineOfMaker(name, callable) {
  const [params, code] = [paramsOf(callable), String(callable)];
  const inherited = methodsOf(callable.prototype ?? {}, "{cache}");
  if (code.startsWith("class") || inherited.length > 0 || (/^[A-Z]/.test(name) && /\bthis\.\w+\s*=/.test(code))) {
    const made = cacheLike.test(name) ? tryToMake((...given) => new callable(...given), params) : undefined;
    const methods = made ? methodsOf(made, "{cache}") : inherited;
    if (methods.length > 0) return { name, makers: [describe(name, callable, `new ${name}`)], methods };
    return { name, makers: [], methods: methodsOf(callable, name) }; // they may all be static
  }
  const made = factory.test(name) ? tryToMake(callable, params) : undefined;
  return made && { name, makers: [describe(name, callable, name)], methods: methodsOf(made, "{cache}") };
}

/** @type {(names: Record<string, any>) => Outline[]} */
module.exports = (names) => {
  /** @type {Outline[]} */
  const outlines = [];
  /** @type {Described[]} */
  const functions = [];
  for (const [name, value] of Object.entries(names)) {
    if (typeof value === "object" && value) outlines.push({ name, makers: [], methods: methodsOf(value, name) });
    if (typeof value !== "function" || isBuiltIn(value)) continue;
    const outline = outlineOfMaker(name, value);
    if (outline) outlines.push(outline);
    else functions.push(describe(name, value, name));
  }
  // A factory that only calls a class which is listed adds nothing to it.
  const shapes = outlines
    .filter((outline) => outline.makers[0]?.form.startsWith("new "))
    .map(({ methods }) => JSON.stringify(methods));
  const distinct = outlines.filter(
    ({ makers, methods }) => makers[0]?.form.startsWith("new ") || !shapes.includes(JSON.stringify(methods)),
  );
  // What a module exports may be an object that holds those very functions.
  const file = path.parse(process.env.MAYFLY_CACHE ?? "").name;
  return distinct.some(({ name }) => name === file)
    ? distinct
    : [...distinct, { name: file, makers: [], methods: functions }];
};
