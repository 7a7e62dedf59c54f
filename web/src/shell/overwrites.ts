// Notices the edits that wipe out work, as opposed to those that only change it. Undo does not outlast a reload.

// In characters. Less than a word is not worth a place in a list, and a few lines are worth one in any text.
const word = 7;
const fewLines = 200;

const sizeOf = (text: string): number => text.trim().replace(/\s+/g, " ").length;

/** The parts that differ, between the start and the end that two texts share. */
function difference(before: string, after: string): { removed: string; added: string } {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before[before.length - 1 - end] === after[after.length - 1 - end]) end++;
  return { removed: before.slice(start, before.length - end), added: after.slice(start, after.length - end) };
}

export function wipesOut(before: string, after: string): boolean {
  const { removed, added } = difference(before, after);
  const size = sizeOf(removed);
  // Indenting and changing line ends lose nothing.
  if (size < word || removed.replace(/\s+/g, "") === added.replace(/\s+/g, "")) return false;
  return size >= fewLines || 2 * size > sizeOf(before);
}

/** Follows one text through its edits. */
export class Overwrites {
  #text: string;
  /** The text as it was when something was last added, so that many small deletions count as one. */
  #fullest: string;
  #lost: string | undefined;

  constructor(text: string) {
    this.#text = this.#fullest = text;
  }

  /** Takes the text after an edit. Gives the version that this wiped out, and whether it undid the last such edit. */
  follow(text: string): { lost: string | undefined; isBack: boolean } {
    const lost = wipesOut(this.#fullest, text) ? this.#fullest : undefined;
    const isBack = text === this.#lost;
    if (difference(this.#text, text).added !== "") this.#fullest = text;
    else if (lost !== undefined) this.#fullest = "";
    if (lost !== undefined || isBack) this.#lost = lost;
    this.#text = text;
    return { lost, isBack };
  }
}
