// Logs what instrumented code reports during one run, for trace.ReadLog. It uses nothing of Node's or a browser's.
import { Lister } from "./values.mjs";

const maxHits = 5000; // trace.MaxHits

/** @typedef {[name: string, read: () => unknown][]} Readers */

export class Recorder {
  /** @type {Map<string, {index: number, count: number}>} */
  #places = new Map();
  /** @type {number[]} */
  #hits = [];
  #saved = 0;
  /**
   * The readers of each scope, which are dropped if it is entered a second time.
   * @type {Map<string, {place: string, number: number, outer: number, readers?: Readers}>}
   */
  #scopes = new Map();
  /** @type {import("./values.mjs").PrivateFields} */
  #privateFields = new Map();
  #globals = new Set(Object.keys(globalThis));
  #write;

  /** @param {(line: string) => void} write Appends to the log. */
  constructor(write) {
    this.#write = write;
  }

  /** @param {string} place */
  hit(place) {
    let entry = this.#places.get(place);
    if (!entry) {
      entry = { index: this.#places.size, count: 0 };
      this.#places.set(place, entry);
    }
    if (entry.count === maxHits) return;
    entry.count++;
    this.#hits.push(entry.index);
    // This may be an endless loop, and a program that is killed saves nothing.
    if (entry.count === maxHits && this.#hits.length - this.#saved >= maxHits) this.save();
  }

  /** @type {(place: string, number: number, outer: number, readers: Readers) => void} */
  enter(place, number, outer, readers) {
    const key = place + number;
    this.#scopes.set(key, { place, number, outer, readers: this.#scopes.has(key) ? undefined : readers });
  }

  /** Lists the scopes that were entered once, as was each around them. A scope is entered before those within it. */
  #lastingScopes() {
    const lasting = [];
    const found = new Set();
    for (const { place, number, outer, readers } of this.#scopes.values()) {
      const start = JSON.parse(place);
      if (!readers || (outer !== 0 && !found.has(`${outer} ${start.file}`))) continue;
      found.add(`${number} ${start.file}`);
      lasting.push({ ...start, readers });
    }
    return lasting;
  }

  /** @type {(owner: {prototype: object}, readers: import("./values.mjs").FieldReaders) => void} */
  reveal(owner, readers) {
    this.#privateFields.set(owner, readers).set(owner.prototype, readers);
  }

  /** Lists the globals that the program made, as by assigning to a name that it never declared. */
  newGlobals() {
    return Object.keys(globalThis).filter((name) => !this.#globals.has(name) && name !== "__trace");
  }

  /** @param {boolean} [variables] Whether to show undeclared globals even if no scope was entered. */
  save(variables = this.#scopes.size > 0) {
    this.#saved = this.#hits.length;
    const places = [...this.#places.keys()].map((place) => JSON.parse(place));
    const lister = new Lister(this.#privateFields);
    const scopes = this.#lastingScopes();
    if (variables && places[0]) {
      const readers = this.newGlobals().map((name) => [name, () => Reflect.get(globalThis, name)]);
      scopes.push({ file: places[0].file, line: 0, function: "", readers });
    }
    const listed = scopes
      .sort((a, b) => Number(a.function !== "") - Number(b.function !== ""))
      .map(({ readers, ...place }) => ({ ...place, values: lister.values(readers) }));
    this.#write(
      `${JSON.stringify({ places, hits: this.#hits, scopes: (variables && this.#cacheScopes(listed)) || listed })}\n`,
    );
  }

  /**
   * Returns the fields of the cache that a driver makes, in place of all other variables.
   * @param {{file: string, function: string}[]} listed
   */
  #cacheScopes(listed) {
    const made = Reflect.get(globalThis, "__mayflyMade");
    if (!made) return undefined;
    const values = made.cache ? new Lister(this.#privateFields).values([["cache", () => made.cache]]) : [];
    if (made.cache && values.length === 0) {
      // A cache that is a closure keeps its state in the function that made it.
      const maker = listed.find((scope) => scope.file === made.file && scope.function !== "");
      return maker && [{ ...maker, function: "" }];
    }
    return [{ file: made.file, line: 0, function: "", values }];
  }
}
