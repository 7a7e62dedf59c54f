import { notify } from "./notices";

// The version is part of the key, so a later format never overwrites what this one stored.
const prefix = "mayfly.v1.";

/** Returns the JSON value stored under `name`, or undefined if there is none that can be read. */
export function load(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(prefix + name) ?? "");
  } catch {
    return undefined;
  }
}

let warned = false;

/** Stores a JSON value and reports whether that worked. The user is told when the browser starts to refuse. */
export function store(name: string, value: unknown): boolean {
  try {
    localStorage.setItem(prefix + name, JSON.stringify(value));
    warned = false;
    return true;
  } catch {
    if (!warned)
      notify("This browser's storage is full or switched off, so your latest changes will not survive a reload.");
    warned = true;
    return false;
  }
}

/** The stored names that start with `start`. */
export function names(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix + start));
    return keys.map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

export function forget(name: string): void {
  if (names(name).includes(name)) localStorage.removeItem(prefix + name);
}
