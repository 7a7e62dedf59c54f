// Knows the text of a file again after a reload. The user still has that file, so its text need not be set aside
// for the next one, and storage has no room for two large ones.
import { load, store } from "../shell/storage";

const name = "lab.opened";
const mostFiles = 10;

function digest(text: string): number {
  let hash = text.length;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}

function digests(): unknown[] {
  const stored = load(name);
  return Array.isArray(stored) ? stored : [];
}

export function noteOpened(text: string): void {
  store(name, [digest(text), ...digests()].slice(0, mostFiles));
}

export function wasOpened(text: string): boolean {
  return digests().includes(digest(text));
}
