// What this tab alone keeps across a reload: what was on show, and where.
// It holds no text that is not also kept elsewhere, so it may fail quietly.
const prefix = "mayfly.v1.";

/** Returns the JSON value remembered under `name`, or undefined. */
export function recall(name: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(prefix + name) ?? "");
  } catch {
    return undefined;
  }
}

export function recallNumber(name: string): number | undefined {
  const value = recall(name);
  return typeof value === "number" ? value : undefined;
}

export function remember(name: string, value: unknown): void {
  try {
    // A value that does not fit must not leave an older one in its place.
    sessionStorage.removeItem(prefix + name);
    if (value !== undefined) sessionStorage.setItem(prefix + name, JSON.stringify(value));
  } catch {
    // Storage is full or switched off.
  }
}
