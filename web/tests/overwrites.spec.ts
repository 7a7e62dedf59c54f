import { expect, test } from "@playwright/test";
import { Overwrites } from "../src/shell/overwrites";

const lines = Array.from({ length: 100 }, (_, i) => `PUT key${i} value`);
const script = lines.join("\n");

/** The versions that are lost as a text goes through its edits. */
function lostIn(first: string, ...edits: string[]): string[] {
  const overwrites = new Overwrites(first);
  return edits.flatMap((text) => overwrites.follow(text).lost ?? []);
}

test("an edit that wipes out work is noticed once, however slowly it is made", () => {
  expect(lostIn(script, "")).toEqual([script]);
  expect(lostIn(script, "x")).toEqual([script]);
  expect(lostIn(script, lines.slice(20).join("\n"))).toEqual([script]);
  expect(lostIn(script, ...[...script].map((_, i) => script.slice(0, -1 - i)))).toEqual([script]);
  expect(lostIn("", "PUT a 1", "")).toEqual(["PUT a 1"]);
});

test("ordinary editing is not", () => {
  expect(lostIn("", ...[...script].map((_, i) => script.slice(0, i + 1)))).toEqual([]);
  expect(lostIn(script, lines.slice(2).join("\n"))).toEqual([]);
  expect(lostIn(script, script.replaceAll("\n", "\r\n    "))).toEqual([]);
  expect(lostIn("", "improt", "")).toEqual([]);
});
