// Stepping through a learner's own code.
import { readFileSync } from "node:fs";
import { decodeLink } from "../src/link/codec";
import { DebugPage } from "./debug-page";
import { expect, expectAccessible, test } from "./fixture";
import { example, GradePage } from "./grade-page";
import { replaceText, editor as scriptEditor } from "./playground";
import { fromRoot } from "./repository";

const countsOverwrites = readFileSync(fromRoot("web/tests/samples/grade/counts-overwrites.js"), "utf8");

test("a finding leads to its lines and variables, and the code is mended and graded there @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  const debug = new DebugPage(page);
  await view.open("main.js", countsOverwrites);
  await view.press("Grade");
  const [finding] = (await view.reportWithPlaces()).findings;
  expect(finding).toMatchObject({ script: "MAXKEYS 2\nSET a 1\nSET a 2\nSET b 3\nGET a\n", diverges: 4 });

  await test.step("the proven line is marked, and a click goes there", async () => {
    const { code = [] } = finding ?? {};
    expect(code).toMatchObject([{ function: "Cache.set", proven: true }]);
    const lineOf = (number = 0): string => countsOverwrites.split("\n")[number - 1] ?? "";
    await expect(view.editor.locator("[data-note]")).toHaveText([lineOf(code[0]?.at)]);
    await view.result.locator(".grade-place").click();
    await expect(view.editor).toBeFocused();
    const atCursor = () => getSelection()?.anchorNode?.parentElement?.closest(".cm-line")?.textContent;
    await expect.poll(() => page.evaluate(atCursor)).toBe(lineOf(code[0]?.at));
  });

  await test.step("it opens where the store goes wrong, beside a correct one", async () => {
    await view.button("See it step by step").press("Enter");
    await expect(page.getByRole("heading", { name: "Step by step" })).toBeFocused();
    await expect(debug.status).toHaveText("Wrong reply at step 5");
    await expect(debug.position).toHaveText("Step 4 of 5");
    await expect(debug.step).toContainText("Script line 4: your store now holds b");
    await expect(debug.litLines.filter({ hasText: "this.size--" })).toHaveCount(1);
    await expect(page.getByRole("region", { name: "Seen in the program", exact: true })).toBeVisible();

    await page.keyboard.press("ArrowLeft");
    await expect(debug.variable("cache.size")).toHaveText("cache.size = 2 was 1");
    await expect(debug.correctKeys).toHaveText(["a"]);
    await expect(debug.litLines.filter({ hasText: "this.size--" })).toHaveCount(0);
    await expectAccessible(page);
  });

  await test.step("an edit runs again, and a new grade keeps the step", async () => {
    await expect(debug.code.locator(".cm-line.proven")).toBeAttached();
    await replaceText(debug.editor, countsOverwrites.replace("this.size++", "if (isNew) this.size++"));
    await expect(debug.status).toHaveText("Every reply is right");
    await expect(debug.variable("cache.size")).toHaveText("cache.size = 1");
    await expect(debug.code.locator(".cm-line.proven")).toHaveCount(0);
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(page.getByRole("region", { name: "New grade" })).toContainText("PASS", { timeout: 240_000 });
    await expect(debug.position).toHaveText("Step 3 of 5");
    await expect(debug.editor).toBeFocused();
  });

  await test.step("Back leads to the new report, and the debugger keeps its place", async () => {
    await page.goBack();
    await expect(view.title).toHaveText(/^PASS/);
    await view.button("Step through").click();
    await expect(debug.position).toHaveText("Step 3 of 5");
  });
});

test("Python is followed through edits of the script and the code, a crash among them @slow", async ({ page }) => {
  const source = example("lru/wrong.py");
  const debug = await DebugPage.visit(page, "python", source, "MAXKEYS 1; SET a <b>");
  await expect(debug.status).toHaveText("Every reply is right");
  await expect(debug.variable("max_keys")).toHaveText("max_keys = 1 was 0");
  await expect(debug.litLines.filter({ hasText: "max_keys = int" })).toHaveCount(1);
  await page.keyboard.press("F8");
  await expect(debug.variable("values")).toHaveText("values = {'a': '<b>'} was {}");

  await replaceText(scriptEditor(page), "MAXKEYS 1\nSET a 1\nSET b 2\nDBSIZE");
  await expect(debug.status).toHaveText("Wrong reply at step 4");
  await expect(debug.step).toContainText("Correct 1Yours 2 wrong reply");
  await expect(debug.variable("values")).toHaveText("values = {'a': '1', 'b': '2'}");
  await expect(debug.correctKeys).toHaveText(["b"]);

  await replaceText(debug.editor, `${source}(`);
  await expect(debug.code.getByRole("alert")).toContainText("'(' was never closed");

  await replaceText(debug.editor, source.replace("{len(values)}\\r", "{values['size']}\\r"));
  await expect(debug.status).toHaveText("It stops at step 4");
  await expect(debug.code.getByRole("alert")).toHaveCount(0);
  await expect(debug.code.getByRole("region", { name: "Standard error" })).toContainText("KeyError: 'size'");
  await debug.code.getByRole("button", { name: "handle" }).click();
  await expect(debug.code.locator(".cm-line.fault")).toContainText("values['size']");
});

test("a link holds the code only when asked to, and runs it only when asked to", async ({ page }) => {
  const source = example("ttl/correct.js");
  const debug = await DebugPage.visit(page, "javascript", source, "PUT a 1; GET a");
  await expect(debug.status).toHaveText("Every reply is right");

  const plain = await decodeLink((await debug.share("Share the script")).hash);
  expect(plain).toMatchObject({ script: "PUT a 1\nGET a", output: "OK\n1\n" });
  expect(Object.keys(plain).sort()).toEqual(["output", "script", "step"]);

  const withCode = await debug.share("Share it with my code");
  expect((await decodeLink(withCode.hash)).state).toMatchObject({ source, script: "PUT a 1\nGET a" });
  await page.goto("about:blank");
  await page.goto(withCode.href, { waitUntil: "networkidle" });
  await expect(page.getByRole("button", { name: "Step through" })).toBeVisible();
  expect(page.frames(), "there is no sandbox").toHaveLength(1);
});
