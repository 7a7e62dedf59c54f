// The read-only debugger of `mayfly grade --open`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { decodeLink } from "../src/link/codec";
import { DebugPage } from "./debug-page";
import { expect, expectAccessible, linkTo, scrollDown, test } from "./fixture";
import { ampleSeconds } from "./grade-page";
import { position } from "./playground";
import { fromRoot, mayfly } from "./repository";

async function addressIn(stderr: Readable): Promise<URL> {
  const said: string[] = [];
  for await (const line of createInterface(stderr)) {
    if (line.startsWith("Opening ")) return new URL(line.slice("Opening ".length));
    said.push(line);
  }
  throw new Error(`mayfly opened nothing: ${said.join("\n")}`);
}

/** Serves a sample's first finding for as long as it is in use. */
async function whileOpened(sample: string, outputDir: string, use: (address: URL) => Promise<void>): Promise<void> {
  // These stand in for the user's browser.
  mkdirSync(outputDir, { recursive: true });
  for (const opener of ["xdg-open", "open"]) writeFileSync(join(outputDir, opener), "#!/bin/sh\n", { mode: 0o755 });
  const program = fromRoot(`web/tests/samples/grade/${sample}`);
  const grader = spawn(mayfly, ["grade", "--open", "--timeout", `${ampleSeconds}s`, program], {
    env: { ...process.env, PATH: outputDir + delimiter + process.env.PATH },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(grader, "exit");
  try {
    await use(await addressIn(grader.stderr));
  } finally {
    grader.kill("SIGINT");
    await ended;
  }
}

test("a program graded in the terminal is stepped through, and cannot be edited @slow", async ({ page }, {
  outputDir,
}) => {
  await whileOpened("counts-overwrites.js", outputDir, async (address) => {
    expect(JSON.stringify(await decodeLink(address.hash)), "the link holds no source").not.toContain("Cache");
    await page.goto(address.href);
    const debug = new DebugPage(page);
    await expect(debug.position).toHaveText("Step 4 of 5");
    await expect(debug.code).toContainText("counts-overwrites.js");
    await expect(debug.code.locator('[data-note^="proven"]')).toBeVisible();
    await expect(page.getByRole("button", { name: "Show the edit" })).toHaveCount(0);
    await expect(debug.litLines.filter({ hasText: "this.size--" })).toHaveCount(1);
    await page.keyboard.press("ArrowLeft");
    await expect(debug.variable("cache.size")).toHaveText("cache.size = 2 was 1");
    await expect(debug.correctKeys).toHaveText(["a"]);
    for (const name of ["Source code", "Script"]) {
      await expect(page.getByRole("textbox", { name })).not.toBeEditable();
    }
    await expectAccessible(page);
    expect(page.frames(), "there is no sandbox").toHaveLength(1);
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Cache");
  });
});

test("a cache's finding is stepped through as code, and opens in the playground @slow", async ({ page }, {
  outputDir,
}) => {
  await whileOpened("lru_cache.py", outputDir, async (address) => {
    await page.goto(address.href);
    const debug = new DebugPage(page);
    await expect(page.getByRole("textbox", { name: "Script" })).toContainText("cache = LRUCache(2)");
    await page.getByRole("textbox", { name: "Script" }).getByText("cache.get").last().click();
    await expect(debug.step).toContainText(/cache\.get\("\w"\).*None.*wrong reply/);
    await expect(debug.litLines).toHaveText(/return self.values.get/);
    await expect(debug.variable("cache.capacity")).toHaveText("cache.capacity = 2");
    await expectAccessible(page);

    await page.getByRole("button", { name: "Open in Play" }).click();
    const comparison = page.getByRole("region", { name: "Comparison" });
    await expect(comparison).toContainText("A read does not count as a use of the key.");
    await expect(comparison).toContainText(/First difference: line 6\s*cache\.get/);
    await expect(page.getByText("The lesson leaves this open.")).toHaveCount(0);
  });
});

test("a reload keeps the step and the scroll position, even once the command has ended", async ({ page }) => {
  const step = { reply: "OK\n", status: "pass", lines: [], variables: [], cut: false };
  const finding = { message: "The first finding.", diverges: 3, divergence: "a now has no deadline" };
  const trace = { steps: [{ ...step, reply: "" }, step, step, step], sources: { "main.py": "pass" }, notes: [] };
  await page.route("**/traces/ONCE", (route) => route.fulfill({ json: { finding, trace } }), { times: 1 });
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(linkTo({ script: "PUT a 1\nPUT b 2\nPUT c 3\n", trace: "ONCE" }));
  await expect(position(page)).toHaveText("Step 3 of 3");
  await expect(page.getByText(/ a now has no deadline/), "a key keeps its case").toBeVisible();
  await page.keyboard.press("ArrowLeft");
  await expect(position(page)).toHaveText("Step 2 of 3");
  const left = await scrollDown(page, 400);
  await page.reload();
  await expect(position(page)).toHaveText("Step 2 of 3");
  await expect(page.locator(".debug-head")).toContainText(finding.message);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(left);
});

test("with that terminal gone, its link still shows the finding", async ({ page }) => {
  await page.goto(linkTo({ script: "PUT a 1\nGET a\n", output: "OK\n<nil>\n", step: 2, trace: "GONE" }));
  await expect(page.getByText("Here is the finding without the code.")).toBeVisible();
  await expect(page).toHaveURL(/#play$/);
  await expect(position(page)).toHaveText("Step 2 of 2");
});
