// Each starter reads the commands and prints replies in the lesson's format, and leaves the lesson itself to do.
import type { Lesson } from "../../shell/view";
import type { Language } from "../draft";
import lruJavaScript from "./lru.js?raw";
import lruPython from "./lru.py?raw";
import ttlJavaScript from "./ttl.js?raw";
import ttlPython from "./ttl.py?raw";

export const starters: Record<Language, Record<Lesson, string>> = {
  python: { ttl: ttlPython, lru: lruPython },
  javascript: { ttl: ttlJavaScript, lru: lruJavaScript },
};
