// The drawing of a program's own linked list.
import type { Locator } from "@playwright/test";
import { DebugPage } from "./debug-page";
import { expect, expectAccessible, test } from "./fixture";

// It never moves the tail's prev on from the first key.
const source = `const head = { next: null };
const tail = { prev: head };
head.next = tail;
let last = head;
for (const line of require("fs").readFileSync(0, "utf8").trim().split("\\n").filter(Boolean)) {
  last = last.next = { key: line.split(" ")[1], prev: last, next: tail };
  if (tail.prev === head) tail.prev = last;
  console.log("OK");
}`;

async function edges(target: Locator): Promise<{ top: number; bottom: number }> {
  const { y = Number.NaN, height = 0 } = (await target.boundingBox()) ?? {};
  return { top: y, bottom: y + height };
}

test("each pointer is drawn to the node that it leads to, and a one-way pointer is marked", async ({ page }) => {
  const debug = await DebugPage.visit(page, "javascript", source, "PUT a 1; PUT b 2");
  const list = page.getByRole("region", { name: "Your linked list" });
  await expect(debug.status).toHaveText("Every reply is right");
  await debug.step.getByRole("slider").press("End");
  await expect(list.getByRole("listitem")).toHaveText([
    "Node 1: {}; held by head; next: node 2.",
    'Node 2: {key: "a"}; next: node 3; prev: node 1.',
    'Node 3: {key: "b"}; held by last; next: node 4; prev: node 2.',
    "Node 4: {}; held by tail; prev: node 2.",
  ]);
  await expect(list).toContainText('The prev of tail leads to {key: "a"}, whose next leads to {key: "b"}.');
  await expect(list.locator(".marked")).toHaveCount(2);
  await expectAccessible(page);

  const arrow = await edges(list.locator(".list-bend.prev.up.marked"));
  for (const [end, index] of [
    [arrow.top, 1],
    [arrow.bottom, 3],
  ] as const) {
    const box = await edges(list.locator(".list-node").nth(index));
    expect(end).toBeGreaterThan(box.top);
    expect(end).toBeLessThan(box.bottom);
  }

  await debug.step.getByRole("slider").press("ArrowLeft");
  await expect(list.getByRole("listitem")).toHaveCount(3);
  await expect(list.locator(".marked")).toHaveCount(0);
});
