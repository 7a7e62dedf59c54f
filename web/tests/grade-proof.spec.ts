// The proven place, which follows its finding, and the edit that proved it.
import type { Page } from "@playwright/test";
import { DebugPage } from "./debug-page";
import { contentOf, expect, expectAccessible, test } from "./fixture";
import { example, GradePage, wrongCache } from "./grade-page";

/** Holds back each run of an edit from the sandbox, until the returned function is called. */
async function holdEdits(page: Page): Promise<() => Promise<void>> {
  const release = await page.evaluateHandle(() => {
    const post = MessagePort.prototype.postMessage;
    const held: (() => void)[] = [];
    MessagePort.prototype.postMessage = function (this: MessagePort, ...args: [{ edit?: unknown }]) {
      if (args[0]?.edit) held.push(() => post.apply(this, args));
      else post.apply(this, args);
    };
    return () => {
      MessagePort.prototype.postMessage = post;
      for (const send of held) send();
    };
  });
  return () => release.evaluate((call) => call());
}

test("a place follows its finding, and its edit is shown, applied, undone and graded", async ({ page }) => {
  const view = await GradePage.visit(page);
  const source = wrongCache("ts");
  const release = await holdEdits(page);
  await view.open("cache.ts", source.replaceAll("\n", "\r\n"));
  await view.press("Grade");
  await expect(view.result).toContainText("Looking for the faulty line…");
  const more = view.result.getByText("More on this");
  await more.press("Enter");
  await release();
  await expect(view.result).toContainText("Proven: a line added here makes the checks pass.");
  await expect(more).toBeFocused();
  await expect(view.result.locator("details[open]")).toHaveCount(1);
  await expect(view.editor.locator(".gap-below")).toContainText("put(key");
  expect((await view.report()).findings[0]).not.toHaveProperty("fix");

  await view.button("Show the edit").press("Enter");
  await expect(view.result.locator("ins")).toHaveText(/^\+ +this\.items\.delete\(key\);$/);
  expect((await view.report()).findings[0]?.fix).toContain("+    this.items.delete(key);");
  const shared = contentOf((await new DebugPage(page).share("Share")).hash);
  expect(shared.split("delete(key)")).toHaveLength(source.split("delete(key)").length);
  await expectAccessible(page);

  await view.button("Apply the edit").press("Enter");
  expect(await view.download("Save")).toBe(source.replace(/put\(key.*\n/, "$&    this.items.delete(key);\n"));
  await expect(view.editor.locator("[data-note]")).toHaveCount(0);
  await view.button("Undo the edit").press("Enter");
  await expect(view.button("Apply the edit")).toBeFocused();
  expect(await view.download("Save")).toBe(source);

  await view.editor.press("Enter");
  await expect(view.button("Apply the edit")).toBeDisabled();
  await expect(view.result).toContainText("The code has changed since this grade");
  await view.editor.press("ControlOrMeta+z");
  await view.button("Apply the edit").click();
  await view.press("Grade the new code");
  await expect(view.title).toHaveText("PASS");
});

test("a search that is stopped leaves its report, and the next one reaches the debugger @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  const release = await holdEdits(page);
  await view.open("main.js", example("ttl/wrong.js"));
  await view.press("Grade");
  await view.button("Stop looking").click();
  await expect(view.result).toContainText("The search for the faulty line did not finish.");
  await expect(view.title).toHaveText("FAIL: one thing to fix");

  await view.press("Grade");
  await view.button("See it step by step").click();
  const debug = new DebugPage(page);
  await expect(debug.code).toContainText("Looking for the faulty line…");
  await debug.editor.press("ControlOrMeta+Home");
  await page.keyboard.press("Enter");
  await release();
  await expect(debug.status).toHaveText(/^Wrong reply/);
  await expect(debug.code.locator('[data-note^="proven"]')).toHaveCount(1);
  await expect(debug.editor).toBeFocused();
});
