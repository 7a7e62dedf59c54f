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

/** Stores a JSON value, and tells the user if the browser refuses. */
export function store(name: string, value: unknown): void {
  try {
    localStorage.setItem(prefix + name, JSON.stringify(value));
  } catch {
    notify("This browser's storage is full or switched off, so your latest changes will not survive a reload.");
  }
}
