// Grading and stepping, where the browsers differ most: each has its own engine, sandbox and errors.
import { extname } from "node:path";
import { expect } from "@playwright/test";
import { example, shownRun, wrongCache } from "../grade-page";
import { escapeAttempts, listen } from "../network";
import { serve } from "../site";
import { input, runtimes, samplesOf } from "../styles";
import { test } from "./fixture";
import { Tab } from "./tab";

for (const runtime of runtimes) {
  const { language, file } = runtime;
  const extension = extname(file);

  test(`a ${language} program is graded, and its finding is stepped through`, async ({ tab }) => {
    await tab.openProgram({ language, source: example(`ttl/wrong${extension}`), lesson: "ttl" });
    const report = await tab.resultOf("Grade");
    expect(report).toMatch(/^FAIL/);
    expect(report).toContain("Likely cause: A plain overwrite keeps the old deadline.");
    await tab.shows(".grade-places", /Proven: a line added here.*values.*args/s);
    await tab.click(".grade-result button", "step by step");
    await tab.shows('.debug-code [role="status"]', "Wrong reply");
    await tab.shows(".debug-code .cm-line.ran", "values");
    await tab.shows('[aria-label="Your variables"]', /deadlines.*a/s);
  });

  test(`a correct ${language} program passes @slow`, async ({ tab }) => {
    await tab.openProgram({ language, source: example(`lru/correct${extension}`) });
    expect(await tab.resultOf("Grade")).toMatch(/^PASS/);
  });

  test(`every style of ${language} behaves as it does on a pipe @slow`, async ({ tab, driver }, { outputDir }) => {
    await tab.openProgram({ language, input });
    for (const { name, source, real } of samplesOf(runtime, outputDir)) {
      await tab.openFile(file, source);
      await tab.resultOf("Run once");
      expect.soft(await tab.call(shownRun), name).toEqual(real);
    }
    // Firefox logs a program's own rejections.
    driver.errors.length = 0;
  });
}

test("a wrong Python cache fails at a proven line, its edit mends it, and a right TypeScript one passes", async ({
  tab,
}) => {
  await tab.openProgram({ source: wrongCache("py") });
  expect(await tab.resultOf("Grade")).toMatch(/^FAIL.*cache\.put\("b", 3\)/s);
  await tab.shows(".grade-places", /Proven.*popitem/s);
  await tab.click(".grade-fix button", "Show the edit");
  await tab.click(".grade-fix button", "Apply the edit");
  await tab.click(".grade-fix button", "Grade the new code");
  await tab.shows(".grade-result", /^PASS/);
  const right = wrongCache("ts").replace("if (this.items.size", "if (!this.items.has(key) && this.items.size");
  await tab.openProgram({ source: right });
  expect(await tab.resultOf("Grade")).toMatch(/^PASS/);
});

async function runJavaScript(tab: Tab, source: string): Promise<string> {
  await tab.openProgram({ language: "javascript", source });
  return tab.resultOf("Run once");
}

test("a JavaScript crash shows its message and its line", async ({ tab }) => {
  const fail = '\nfunction fail() {\n  throw new RangeError("no such key");\n}';
  const crash = /RangeError: no such key\s+at fail \(main\.js:3\b/;
  expect(await runJavaScript(tab, `fail();${fail}`)).toMatch(crash);
  expect(await runJavaScript(tab, `try { fail(); } catch (error) { console.error(error); }${fail}`)).toMatch(crash);

  const inRuntime = await runJavaScript(tab, 'require("fs").readFileSync("input.txt");');
  expect(inRuntime).toContain("Error: ENOENT");
  expect(inRuntime).not.toMatch(/main\.js:(?!1\b)/);

  const overflow = await runJavaScript(tab, "function down() { down(); }\ndown();");
  expect(overflow).toMatch(/exit status 1.*(call stack size|too much recursion).*at down \(main\.js:1\b/s);
  expect(overflow.length).toBeLessThan(1000);
});

test("a rejection in the program's last turn is a crash", async ({ tab, driver }) => {
  const source = 'require("fs").readFile(0, async () => { await null; throw new Error("lost"); });';
  expect(await runJavaScript(tab, source)).toMatch(/exit status 1.*Error: lost/s);
  // Firefox logs the program's own rejection, though the runtime has dealt with it.
  expect(driver.errors.splice(0).filter((error) => !error.includes("lost"))).toEqual([]);
});

test("Python's recursion limit is the program's fault, and the browser's stack is not", async ({ tab }) => {
  const source = `def down(): down()
class Node: pass
if input() == "down": down()
head = None
for _ in range(200_000):
    node = Node(); node.next = head; head = node`;
  await tab.openProgram({ language: "python", source, input: "dow" });
  expect(await tab.resultOf("Run once")).toContain("It uses a call stack this deep");
  await tab.click(".grade textarea");
  await tab.type("n");
  await tab.click(".grade-program button", "Run once");
  await tab.shows(".grade-result", /exit status 1.*RecursionError/s);
});

test("an endless loop is stopped, and the next run works", async ({ tab }) => {
  await tab.openProgram({ language: "javascript", source: "for (;;);", seconds: 0.5 });
  expect(await tab.resultOf("Run once")).toContain("stopped at the time limit");
  expect(await runJavaScript(tab, "console.log(6 * 7);")).toContain("42");
});

test("the sandbox keeps a program from the network and from the page's storage", async ({ driver }) => {
  const server = await listen();
  // A host that sends no policy leaves it all to the sandbox.
  const site = await serve();
  const tab = new Tab(driver, site.url);
  try {
    const { program, attempts } = escapeAttempts(server.url, site.url);
    await tab.openProgram({ language: "javascript", source: program });
    await tab.call(async () => {
      await caches.open("page");
      new BroadcastChannel("page").onmessage = () => Object.assign(window, { heard: true });
    });
    const result = await tab.resultOf("Run once");
    expect(result).toContain("It ran to the end");
    expect(await tab.call(() => "heard" in window)).toBe(false);
    expect(result).not.toContain("reached");
    expect(result.match(/refused/g)).toHaveLength(attempts);
    expect(server.connections()).toBe(0);
    // The browser itself can reach the server, so the refusals were the sandbox's.
    await tab.open(server.url);
    expect(server.connections()).toBeGreaterThan(0);
  } finally {
    // Firefox logs each refusal.
    driver.errors.length = 0;
    site.close();
    server.close();
  }
});
