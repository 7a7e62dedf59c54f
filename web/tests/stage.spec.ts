import fc from "fast-check";
import type { Mark } from "../src/messages/playground";
import { placeLabels } from "../src/stage/labels";
import { fitNames } from "../src/stage/names";
import { expect, test } from "./fixture";
import { keyRows, openScript } from "./playground";

const seeded = { seed: 1, numRuns: 200 };

test("the selected step's labels always show, and no replaced deadline shows as if it held", () => {
  const kinds = fc.constantFrom("deadline-set", "deadline-cleared", "removed", "deadline");
  const steps = fc.array(fc.array(kinds, { maxLength: 2 }), { minLength: 1, maxLength: 12 });
  const check = (steps: string[][], column: number, chosen: number): void => {
    const marks = steps.flatMap((kinds, i) =>
      kinds.map((kind, j): Mark => ({ x: i + 1, kind, cause: "", label: `[label ${i.toString(16)}${j}]` })),
    );
    const selected = 1 + (chosen % steps.length);
    const to = Math.max(280, 60 + steps.length * column);
    const labels = placeLabels(marks, { xOf: (step) => 52 + (step - 0.5) * column, from: 52, to, selected });
    const isShown = (mark: Mark): boolean => labels.some(({ text }) => text.includes(mark.label));
    const above = labels.filter(({ trailing }) => !trailing);
    const faults = [
      ...marks.filter((mark) => mark.x === selected && !isShown(mark)),
      ...labels.filter(({ left, right }) => left < 52 || right > to),
      ...above.filter(({ left }, i) => left < (above[i - 1]?.right ?? 0)),
      ...labels.filter(({ mark, outdated }) => {
        const next = marks.slice(marks.indexOf(mark) + 1).find(({ kind }) => kind !== "deadline");
        if (!mark.kind.startsWith("deadline-") || !next?.kind.startsWith("deadline-")) return false;
        return next.x <= selected ? !outdated : mark.x > selected && !isShown(next);
      }),
    ];
    expect(faults).toEqual([]);
  };
  fc.assert(fc.property(steps, fc.integer({ min: 30, max: 160 }), fc.nat(), check), seeded);
});

test("no two names read the same, and each fits", () => {
  const name = fc.array(fc.constantFrom("user:", "1001", "1002", ":profile:", "x", "é"), {
    minLength: 1,
    maxLength: 12,
  });
  const names = fc.uniqueArray(
    name.map((parts) => parts.join("")),
    { maxLength: 20 },
  );
  const check = (names: string[], width: number): void => {
    const fitted = fitNames(
      names.map((name) => ({ name })),
      width,
    );
    expect(new Set(fitted.map((lines) => lines.join(""))).size).toBe(names.length);
    expect(fitted.flat().filter((line) => line.length > width)).toEqual([]);
    expect(names.filter((name, i) => name.length <= 2 * width && fitted[i]?.join("") !== name)).toEqual([]);
  };
  fc.assert(fc.property(names, fc.integer({ min: 6, max: 30 }), check), seeded);

  const sessions = ["1001", "1002"].map((id) => ({ name: `shop:session:${id}:basket:items` }));
  expect(fitNames(sessions, 8).map((lines) => lines.join(""))).toEqual(["…n:1001:basket:…", "…n:1002:basket:…"]);
});

test("on a phone, the stage keeps its labels, names and headers whole", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await openScript(page, "PUT a 1 5; PUT a 2; NOW 1; NOW 2; NOW 3; NOW 4; NOW 9; GET a");
  await expect(page.locator(".lane-labels text:not(.outdated)")).toHaveText(["no deadline"]);
  await page.getByRole("slider", { name: "Step", exact: true }).fill("1");
  await expect(page.locator(".lane-labels text")).toHaveText(["until 5 s, later no deadline"]);

  const keys = ["user:1001:name", "user:1002:jobs"];
  const settings = "CONFIG SET maxmemory-policy allkeys-lfu; MAXKEYS 2";
  await openScript(page, `${settings}; SET ${keys[0]} a-very-long-value; RPUSH ${keys[1]} x`);
  await expect(page.locator(".name tspan")).toHaveText(["user:1001:", "name", "user:1002:", "jobs"]);
  await expect(keyRows(page).locator("th")).toHaveText([/user:1001:\s*name/, /user:1002:\s*jobs/]);
  const isCut = (element: Element): boolean => element.scrollWidth > element.clientWidth;
  for (const part of await page.locator(".keyspace-box, .keyspace th").all())
    expect(await part.evaluate(isCut)).toBe(false);
});
