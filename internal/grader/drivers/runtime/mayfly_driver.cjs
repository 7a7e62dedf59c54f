// Loads the bundle of the cache that MAYFLY_CACHE names, and makes the calls of a table. Package cache describes its input.
const fs = require("node:fs");
const path = require("node:path");
const { inspect } = require("node:util");
const clock = require("./mayfly_clock.cjs");

/** @typedef {Record<string, unknown>} Names */

/** @type {(result: string) => void} */
const say = (result) => void fs.writeSync(1, `\x01${result}\n`);

/** The code of an edited bundle, which takes the place of the one on disk. */
let edited = "";

/** @type {(code: string) => any} */
function evaluate(code) {
  const made = { exports: {} };
  new Function("module", "exports", "require", code)(made, made.exports, require);
  return made.exports;
}

/**
 * Returns what the source defines and exports, by name, and the error that ended its loading early, if one did.
 * @type {() => {names: Names, failure?: unknown}}
 */
function load() {
  /** @type {Names} */
  const names = {};
  let exported;
  let failure;
  try {
    exported = edited ? evaluate(edited) : require(path.join(__dirname, "cache.cjs"));
  } catch (error) {
    if (Reflect.get(Object(error), "code") === "MODULE_NOT_FOUND") throw error;
    failure = error; // it may come from the lines that try the cache out
  }
  for (const [name, read] of Object.entries(Reflect.get(globalThis, "mayflyNames") ?? {})) {
    try {
      names[name] = /** @type {() => unknown} */ (read)();
    } catch {} // the loading ended before it
  }
  Reflect.deleteProperty(globalThis, "mayflyNames");
  const file = path
    .parse(process.env.MAYFLY_CACHE ?? "")
    .name.replace(/^\d+|\W+(.?)/g, (_, next = "") => next.toUpperCase());
  const whole = exported?.__esModule ? exported.default : exported;
  for (const [wanted, value] of [...Object.entries(Object(exported)), ["default", whole]]) {
    const isNew = Object(value) === value && !Object.values(names).includes(value);
    const name = wanted === "default" ? (file in names ? `${file}Module` : file || "cache") : wanted;
    if (isNew && !(name in names) && name !== "delete") names[name] = value;
  }
  return { names, failure };
}

/** @type {(result: unknown) => string} */
function describe(result) {
  if (result === undefined || result === null) return `-${result}`;
  if (Buffer.isBuffer(result) || ["string", "number", "boolean"].includes(typeof result)) {
    return `=${String(result).replaceAll("\n", " ")}`;
  }
  return `?${inspect(result, { depth: 0, breakLength: Infinity }).replace(/\s+/g, " ").slice(0, 80)}`;
}

/** @type {(names: Names, table: Record<string, string>, caught: string[], lines: string[]) => Promise<void>} */
async function drive(names, table, caught, lines) {
  const variables = "mayfly_cache, mayfly_capacity, mayfly_key, mayfly_value, mayfly_time";
  /** @type {Record<string, (...values: unknown[]) => unknown>} */
  const calls = {};
  /** @type {{file: unknown, cache?: unknown}} */
  const own = { file: process.env.MAYFLY_CACHE };
  if (table.new) Reflect.set(globalThis, "__mayflyMade", own); // for the recorder
  let due = clock.now();
  for (const line of lines) {
    const [call = "", key = "", value = "", number] = line.split(" ");
    if (call === "sleep") await new Promise((done) => realTimeout(done, Number(number)));
    else due += call === "wait" ? Number(number) : 1;
    let result = ".";
    try {
      await clock.advance(due);
      if (table[call]) {
        const arrow = `${/\bawait\b/.test(table[call]) ? "async" : ""} (${variables}) => (${table[call]})`;
        calls[call] ??= new Function("names", `with (names) return ${arrow}`)(names);
        const text = value.replace("_", "");
        const given = [table.keys === "int" ? Number(key) : key, table.values === "text" ? text : Number(text)];
        const made = calls[call]?.(own.cache, Number(key), ...given, Number(number));
        const returned = made instanceof Promise ? await clock.finish(made) : made;
        if (call === "new") own.cache = returned;
        if (["get", "has", "peek", "size"].includes(call)) result = describe(returned);
      }
    } catch (error) {
      const name = Object(error).constructor.name;
      const mayThrow = caught.includes(name) && ["get", "peek", "delete"].includes(call);
      if (!mayThrow && !caught.includes("*")) throw error;
      result = `!${name}`;
    }
    say(result);
  }
}

const realTimeout = setTimeout;

/**
 * Returns the text of the error that ended a run, or nothing.
 * @type {(input: string) => Promise<string>}
 */
async function run(input) {
  const [caught = "", table, ...lines] = input.split("\n").slice(0, -1);
  if (!table) return "";
  const restore = clock.install();
  try {
    const { names, failure } = load();
    if (table !== "survey") {
      await drive(names, JSON.parse(table), caught.split(" "), lines);
    } else {
      const outlines = require("./mayfly_survey.cjs")(names);
      if (failure && !outlines.some((outline) => outline.makers.length > 0 && outline.methods.length > 1))
        throw failure;
      say(JSON.stringify(outlines));
    }
    return "";
  } catch (error) {
    const shown = inspect(error); // In a browser, this also gives the stack the form that it has in Node.
    const text = error instanceof Error ? String(error.stack) : shown;
    return `${text.replace(/\n\s+at .*(\bnode:|mayfly_).*/g, "")}\n`;
  } finally {
    restore();
  }
}

/** Serves a process.Repeater. Each run loads the cache anew, and what it left in a module or a global is forgotten. */
async function repeat() {
  const holders = [globalThis, require.cache].map((holder) => ({ holder, kept: new Set(Reflect.ownKeys(holder)) }));
  for await (const line of require("node:readline").createInterface({ input: process.stdin })) {
    let input = JSON.parse(line);
    if (input && process.env.MAYFLY_REPEAT === "edits") [edited, input] = JSON.parse(input);
    fs.writeSync(1, `\x02${JSON.stringify(await run(input))}\n`);
    for (const { holder, kept } of holders) {
      for (const name of Reflect.ownKeys(holder)) if (!kept.has(name)) Reflect.deleteProperty(holder, name);
    }
    require.main?.children.splice(0);
  }
}

async function main() {
  process.setSourceMapsEnabled(true);
  const error = await (process.env.MAYFLY_REPEAT ? repeat() : run(fs.readFileSync(0, "utf8")));
  if (error) fs.writeSync(2, error);
  process.exit(error ? 1 : 0);
}

void main();
