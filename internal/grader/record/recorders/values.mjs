// Shows variables as text and linked lists as their nodes, without calling the program's getters or its toString.
// mayfly_values.py does the same for Python, with the same limits.

const maxDepth = 4;
const maxItems = 20;
const maxString = 80;
const maxText = 500;
const maxVariables = 100;
const maxJoined = 1 << 16;
const maxNodes = 64;
const cut = "…";

const forward = /^[_#]*(next|nxt|newer|after)(_?node)?$/i;
const backward = /^[_#]*(prev|previous|prv|older|before)(_?node)?$/i;

/** @typedef {[name: string, read: (owner: object) => unknown][]} FieldReaders */
/** @typedef {Map<object, FieldReaders>} PrivateFields By class, and by prototype. */
/** @typedef {{name: string, node: number}} Holder */
/** @typedef {{name: string, text: string, joined?: string | undefined, holders?: Holder[], nodes?: object[]}} Value */

/** Lists the variables of one scope after another. */
export class Lister {
  #listed = new Set();
  #shown = new Set();
  #room = 0;
  #privateFields;
  /**
   * Listing the keys of a huge object is slow, so it is done once.
   * @type {Map<object, string[]>}
   */
  #keys = new Map();
  /**
   * The nodes of linked lists, which are numbered from 1 as they are met.
   * @type {object[]}
   */
  #nodes = [];
  #described = 0;

  /** @param {PrivateFields} privateFields */
  constructor(privateFields) {
    this.#privateFields = privateFields;
  }

  /** @type {(readers: [name: string, read: () => unknown][]) => Value[]} */
  values(readers) {
    /** @type {Value[]} */
    const values = [];
    const earlier = new Set(this.#listed);
    for (const [name, read] of readers) {
      try {
        const value = read();
        const repeated = earlier.has(value) || (name === "this" && this.#shown.has(value));
        if (!repeated && !name.startsWith("__")) this.#add(values, name, value, 0);
      } catch {
        // The run has not reached its declaration.
      }
    }
    if (values.length <= maxVariables) return values;
    return [...values.slice(0, maxVariables), { name: cut, text: `${values.length - maxVariables} more` }];
  }

  /** @type {(values: Value[], name: string, value: unknown, depth: number) => void} */
  #add(values, name, value, depth) {
    const isClass = typeof value === "function" && /^class\b/.test(Function.prototype.toString.call(value));
    if (!isClass && !this.#isData(value)) return;
    if (isObject(value) || isClass) {
      this.#listed.add(value);
      // The store is often an instance that holds another. Each of their fields gets a line.
      if (isClass || (depth < 2 && isInstance(value) && !this.#isNode(value))) {
        this.#shown.add(value);
        const fields = depth < 2 ? [...this.#fields(value)] : [];
        for (const [field, inner] of fields) this.#add(values, `${name}.${field}`, inner, depth + 1);
        return;
      }
    }
    this.#room = maxText;
    const text = shorten(this.#show(value, []));
    this.#room = maxText;
    const holders = this.#holders(name, value, 0);
    values.push({ name, text, joined: joined(value, 2), holders, nodes: this.#newNodes() });
  }

  /**
   * Finds what points at a node: the variable itself, or its fields and entries.
   * @type {(name: string, value: unknown, depth: number) => Holder[]}
   */
  #holders(name, value, depth) {
    if (--this.#room < 0 || depth === maxDepth || !isObject(value) || !this.#isData(value)) return [];
    /** @type {(suffix: string, inner: unknown) => Holder[]} */
    const within = (suffix, inner) => this.#holders(name + suffix, inner, depth + 1);
    if (value instanceof Map)
      return take(value, maxNodes).flatMap(([key, inner]) => within(`[${this.#show(key, [])}]`, inner));
    if (isList(value)) return take(value, maxNodes).flatMap((inner, i) => within(`[${i}]`, inner));
    if (this.#isNode(value)) return [{ name, node: this.#number(value) }];
    // A plain object may be a table, in which a node is under its own key.
    /** @type {(field: string, inner: unknown) => boolean} */
    const isEntry = (field, inner) =>
      !isInstance(value) && isObject(inner) && [...this.#fields(inner).values()].some((own) => isSpelled(own, field));
    return [...this.#fields(value)].flatMap(([field, inner]) =>
      within(isEntry(field, inner) ? `[${showScalar(field)}]` : `.${showKey(field)}`, inner),
    );
  }

  /** @type {(node: unknown) => number} */
  #number(node) {
    return isObject(node) ? this.#nodes.indexOf(node) + 1 || this.#nodes.push(node) : 0;
  }

  /** Describes the nodes that were met since the last call, and all that they lead to. */
  #newNodes() {
    const found = [];
    while (this.#described < Math.min(this.#nodes.length, maxNodes)) {
      const node = /** @type {object} */ (this.#nodes[this.#described++]);
      const [next, prev] = [this.#link(node, forward), this.#link(node, backward)].map(
        (field) => field && { field, to: this.#number(this.#fields(node).get(field)) },
      );
      this.#room = maxText;
      found.push({ number: this.#described, text: shorten(this.#showObject(node, [node])), next, prev });
    }
    return found;
  }

  /**
   * A last sentinel may have no field but the one that leads back.
   * @type {(value: object) => boolean}
   */
  #isNode(value) {
    const back = this.#link(value, backward);
    return Boolean(this.#link(value, forward) || (back && this.#fields(value).get(back)));
  }

  /**
   * Functions, streams and timers are no data. Nor are modules and tables of handlers, which are mostly
   * functions and getters.
   * @type {(value: unknown) => boolean}
   */
  #isData(value) {
    if (!isObject(value)) return typeof value !== "function" && typeof value !== "symbol";
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return true;
    if (/Module|Promise|RegExp|Generator|Iterator|Text..coder/.test(Object.prototype.toString.call(value)))
      return false;
    if ("pipe" in value || "question" in value || "unref" in value || "argv" in value || "EOL" in value) return false;
    const members = take((value instanceof Map ? value : this.#fields(value)).values(), maxVariables);
    if (members.length === 0) return value instanceof Map || this.#keysOf(value).length === 0 || isInstance(value);
    const functions = members.filter((member) => typeof member === "function").length;
    return functions === 0 || (functions < members.length && functions < maxItems / 2);
  }

  /** @type {(value: object) => string[]} */
  #keysOf(value) {
    const keys = this.#keys.get(value) ?? Object.keys(value);
    this.#keys.set(value, keys);
    return keys;
  }

  /** @type {(value: object) => Map<string, unknown>} */
  #fields(value) {
    const fields = new Map();
    for (const name of this.#keysOf(value).slice(0, maxVariables)) {
      const property = Object.getOwnPropertyDescriptor(value, name);
      if (property && "value" in property) fields.set(name, property.value);
    }
    for (let owner = value; owner; owner = Object.getPrototypeOf(owner)) {
      for (const [name, read] of this.#privateFields.get(owner) ?? []) {
        try {
          fields.set(name, read(value));
        } catch {
          // It is the class's field and this is an instance, or the other way round.
        }
      }
    }
    return fields;
  }

  /**
   * Returns the field by which a node points to its neighbour.
   * @type {(value: object, names: RegExp) => string | undefined}
   */
  #link(value, names) {
    /** @type {(inner: unknown) => boolean} */
    const isNode = (inner) => inner == null || (isObject(inner) && !(Symbol.iterator in inner));
    return [...this.#fields(value)].find(([name, inner]) => names.test(name) && isNode(inner))?.[0];
  }

  /**
   * Shows a value that lies within the objects of the path.
   * @type {(value: unknown, path: object[]) => string}
   */
  #show(value, path) {
    this.#room--;
    if (!isObject(value)) return showScalar(value);
    if (path.includes(value)) return "<cycle>";
    if (path.length >= maxDepth || this.#room < 0) return cut;
    this.#shown.add(value);
    const inside = [...path, value];
    /** @type {(inner: unknown) => string} */
    const show = (inner) => this.#show(inner, inside);
    if (value instanceof Date) return `Date(${value.getTime()})`;
    if (value instanceof Set) return `Set {${listing(take(value, maxItems).map(show), value.size)}}`;
    if (value instanceof Map) {
      const items = take(value, maxItems).map(([key, inner]) => `${show(key)} => ${show(inner)}`);
      return `Map {${listing(items, value.size)}}`;
    }
    if (isList(value)) return `[${listing(take(value, maxItems).map(show), value.length)}]`;
    if (!this.#isData(value)) return `<${classOf(value) || "object"}>`;
    // Each node of a doubly linked list is in a table too, which would repeat the list for each key.
    const holder = path.at(-1);
    const inTable = holder && this.#link(value, backward) && this.#fields(holder).get("head") !== value;
    const next = this.#link(value, forward);
    return next && !inTable ? this.#showChain(value, next, inside) : this.#showObject(value, inside);
  }

  /** @type {(value: object, path: object[]) => string} */
  #showObject(value, path) {
    const links = [this.#link(value, forward), this.#link(value, backward)];
    const own = [...this.#fields(value)].filter(
      ([name, inner]) => !links.includes(name) && typeof inner !== "function",
    );
    const items = own.slice(0, maxItems).map(([name, inner]) => `${showKey(name)}: ${this.#show(inner, path)}`);
    const unread = Math.max(this.#keysOf(value).length - maxVariables, 0);
    return `${classOf(value)} {${listing(items, own.length + unread)}}`.trimStart();
  }

  /**
   * Follows a linked list forwards.
   * @type {(first: object, next: string, path: object[]) => string}
   */
  #showChain(first, next, path) {
    const parts = [];
    /** @type {object[]} */
    const nodes = [];
    for (let /** @type {unknown} */ node = first; isObject(node); ) {
      if (nodes.includes(node) || nodes.length === maxItems) {
        parts.push(nodes.includes(node) ? `<back to node ${nodes.indexOf(node) + 1}>` : cut);
        break;
      }
      this.#shown.add(node);
      parts.push(this.#showObject(node, node === first ? path : [...path, node]));
      nodes.push(node);
      node = this.#fields(node).get(next);
    }
    return parts.join(" → ");
  }
}

/** @type {(value: unknown) => value is object} */
const isObject = (value) => typeof value === "object" && value !== null;

/**
 * @param {unknown} value
 * @returns {value is unknown[]} Whether it is an array, typed or not.
 */
function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && Symbol.iterator in value);
}

/** @type {(value: object) => boolean} */
const isInstance = (value) =>
  classOf(value) !== "" && ![Map, Set, Date].some((kind) => value instanceof kind) && !isList(value);

/** @type {(value: object) => string} */
function classOf(value) {
  const name = Object.getPrototypeOf(value)?.constructor?.name;
  return typeof name === "string" && name !== "Object" ? name : "";
}

/** @type {<T>(items: Iterable<T>, count: number) => T[]} */
function take(items, count) {
  const taken = [];
  for (const item of items) {
    if (taken.push(item) === count) break;
  }
  return taken;
}

/** @type {(value: unknown, text: string) => boolean} */
const isSpelled = (value, text) => (typeof value === "string" || typeof value === "number") && `${value}` === text;

/** @type {(text: string) => string} */
const shorten = (text) => (text.length > maxText ? text.slice(0, maxText) + cut : text);

/** @type {(items: string[], total: number) => string} */
function listing(items, total) {
  return [...items, ...(total > items.length ? [`${cut} ${total - items.length} more`] : [])].join(", ");
}

/** @type {(name: string) => string} */
const showKey = (name) => (/^#?[\w$]{1,80}$/.test(name) ? name : showScalar(name));

/** @type {(value: unknown) => string} */
function showScalar(value) {
  if (typeof value === "function") return "<function>";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.slice(0, maxString)) + (value.length > maxString ? cut : "");
}

/**
 * Returns all the text in a string or in arrays of strings, by which a buffer is known.
 * @type {(value: unknown, depth: number) => string | undefined}
 */
function joined(value, depth) {
  if (typeof value === "string") return value.length > maxJoined ? undefined : value;
  if (!isList(value) || value.length > maxJoined || depth < 0) return undefined;
  if (value instanceof Uint8Array) return Array.from(value, (byte) => String.fromCharCode(byte)).join("");
  let text = "";
  for (const inner of value) {
    const part = joined(inner, depth - 1);
    if (part === undefined || text.length > maxJoined) return undefined;
    text += `${part} `;
  }
  return text;
}
