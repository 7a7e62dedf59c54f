// A pasted cache, and what the view keeps or forgets when another program comes.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../src/messages/report";
import { DebugPage } from "./debug-page";
import { expect, expectAccessible, test } from "./fixture";
import { ampleSeconds, example, GradePage, wrongCache } from "./grade-page";
import { explained, shown } from "./grade-stand-in";
import { pasteOver } from "./playground";
import { mayfly } from "./repository";

const withoutLinks = (report: Report): unknown =>
  JSON.parse(JSON.stringify(report, (key, value) => (key === "link" ? "" : value)));

function inTerminal(folder: string, file: string, source: string): unknown {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, file), source);
  const args = ["grade", "--format", "json", "--timeout", `${ampleSeconds}s`, file];
  return withoutLinks(JSON.parse(spawnSync(mayfly, args, { cwd: folder, encoding: "utf8" }).stdout));
}

test("a first visit finds a Python cache's bug as the terminal does, and steps through its calls", async ({ page }, {
  outputDir,
}) => {
  const view = await GradePage.visit(page);
  await view.press("Try a cache with a bug");
  await expect(view.result.locator(".grade-wrong")).toHaveText(/cache\.get\("a"\)Expected1Yours returnedNone/);
  const report = await view.reportWithPlaces();
  expect(report.findings[0]?.code).toMatchObject([{ proven: true }]);
  expect(withoutLinks(report)).toEqual(inTerminal(outputDir, "main.py", wrongCache("py")));

  await view.result.getByRole("button", { name: "See it step by step" }).click();
  const debug = new DebugPage(page);
  await expect(debug.status).toHaveText("Wrong reply at step 5", { timeout: 60_000 });
  await expect(debug.step).toContainText('cache.put("b", 3)');
  await expect(debug.litLines.filter({ hasText: "popitem" })).toBeVisible();
  await expect(debug.code.locator('[data-note^="proven"]')).toBeVisible();
  await expect(page.locator(".debug .editor .call").first()).toHaveText("cache = LRUCache(2)");

  await view.button("Report").click();
  const threaded = wrongCache("py").replace(
    "self.capacity = capacity",
    '$&; __import__("threading").Timer(1, int).start()',
  );
  await pasteOver(view.editor, threaded);
  await view.press("Grade");
  await expect(view.result).toContainText("It uses threads");
});

test("one of several caches is picked, and a table that Mayfly cannot work out is written @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  const right = wrongCache("ts").replace("if (this.items.size", "if (!this.items.has(key) && this.items.size");
  await pasteOver(view.editor, right + wrongCache("js").replace("LRUCache", "OtherCache"));
  await view.press("Grade");
  await expect(view.title).toHaveText("This file holds several caches");
  await view.press("LRUCache");
  await expect(view.title).toHaveText("PASS");

  await pasteOver(view.editor, right.replace("put(", "remember("));
  await view.press("Grade");
  await expect(view.title).toHaveText("There is no verdict on this cache");
  await expectAccessible(page);
  await page.getByLabel("new", { exact: true }).fill("new LRUCache({capacity})");
  await page.getByLabel("set", { exact: true }).fill("{cache}.remember({key})");
  await view.press("Grade with this table");
  await expect(view.result).toContainText("set: it needs {value}");
  await page.getByLabel("set", { exact: true }).fill("{cache}.remember({key}, {value})");
  await view.press("Grade with this table");
  expect(await view.report()).toMatchObject({ verdict: "pass", cache: { set: "{cache}.remember({key}, {value})" } });

  await pasteOver(view.editor, `import { Heap } from "heap-js";\nnew Heap();\n${right}`);
  await view.press("Grade");
  await expect(view.result).toContainText("It uses the module heap-js");
});

test("the language and the lesson follow the code", async ({ page }) => {
  const view = await GradePage.visit(page);
  const lesson = page.getByRole("combobox", { name: "Lesson" });
  await view.starter("ttl").click();
  await page.getByRole("radio", { name: "JavaScript" }).check();
  expect(await view.download("Save")).toMatch(/^\s*const /m);
  await expect(lesson).toHaveValue("ttl");
  for (const [language, source] of [
    ["Python", example("lru/correct.py").replace(":\n", "\n")],
    ["JavaScript", example("lru/correct.js").replace(") {", " {")],
    ["TypeScript", "const lines: string[] = [];\nconsole.log(lines.length);"],
  ] as const) {
    await pasteOver(view.editor, source);
    await expect(page.getByRole("radio", { name: language })).toBeChecked();
    await expect(lesson).toHaveValue("");
  }
  await view.setInput("");
  await view.press("Run once");
  await expect(view.result.locator("pre")).toHaveText("0\\n");
});

test("a report stays through a run, a stopped job and a diagnosis", async ({ page }) => {
  const view = await shown(page, explained);
  await view.setInput("");
  await view.press("Run once");
  await expect(view.title).toHaveText(["It ran to the end", /^FAIL/]);
  await view.editor.pressSequentially("for (;;);");
  await view.button("Run once").click();
  await view.press("Stop");
  await expect(view.title).toHaveText(["Stopped", /^FAIL/]);

  await page.unrouteAll();
  await page.reload();
  await page.getByRole("radio", { name: "Another language" }).check();
  await view.press("Load the probes");
  await view.open("output.txt", "");
  await view.press("Diagnose");
  await expect(view.result).toContainText(/The output stops before line 1 of .* probably crashed/);
  await page.getByRole("radio", { name: "JavaScript" }).check();
  await expect(view.result).toContainText(explained.findings[0]?.message ?? "no finding");
});
