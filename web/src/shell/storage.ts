import { announce, withdraw } from "./notices";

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

const full = {
  message: "This browser's storage is full or switched off, so your latest changes will not survive a reload.",
};
// The warning holds while any of these is unsaved, even if something smaller has fitted since.
const refused = new Set<string>();

function settle(name: string): void {
  refused.delete(name);
  if (refused.size === 0) withdraw(full);
}

/** Stores a JSON value and reports whether that worked. The user is told when the browser starts to refuse. */
export function store(name: string, value: unknown): boolean {
  try {
    localStorage.setItem(prefix + name, JSON.stringify(value));
    settle(name);
    return true;
  } catch {
    if (!refused.has(name)) announce(full);
    refused.add(name);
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
  settle(name);
}
