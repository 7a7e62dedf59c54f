// The Grade view as a learner uses it.
import { spawnSync } from "node:child_process";
import { DebugPage } from "./debug-page";
import { expect, expectAccessible, linkTo, test } from "./fixture";
import { example, GradePage } from "./grade-page";
import { pasteOver, replaceText } from "./playground";
import { serve } from "./site";

const keepsOldDeadline = example("ttl/correct.js").replace(/(} else {\s+)deadlines\.delete\(key\);/, "$1");

function outputOf(source: string, input: string): string {
  return spawnSync(process.execPath, ["--input-type=commonjs", "-e", source], { input, encoding: "utf8" }).stdout;
}

test("a finding shows its script, reply, rule and hint, and opens in the playground @slow", async ({ page }) => {
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  const view = await GradePage.visit(page);
  await expectAccessible(page);
  expect(requested.join(), "nothing heavy loads before it is needed").not.toMatch(/grader-.*wasm|pyodide/);

  // By keyboard alone, and with Python still chosen.
  const starters = (await view.lessons()).length;
  await page.getByRole("radio", { name: "Python" }).focus();
  for (let stops = 0; stops < starters + 3; stops++) await page.keyboard.press("Tab");
  await expect(view.editor).toBeFocused();
  await page.keyboard.insertText(keepsOldDeadline);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(view.button("Grade")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(view.title).toHaveText("FAIL: one thing to fix");
  await expect(view.title).toBeFocused();
  await expect(page.getByRole("radio", { name: "JavaScript" })).toBeChecked();
  expect(requested.join()).not.toContain("pyodide");

  const { findings, checks } = await view.report();
  const [finding] = findings;
  expect(finding).toMatchObject({ candidates: ["keeps-old-deadline"], link: expect.stringContaining("#v1.") });
  const card = view.result.getByRole("article");
  for (const text of [finding?.message, finding?.rule, finding?.hint]) await expect(card).toContainText(String(text));
  await expect(card.getByRole("listitem")).toContainText(String(finding?.script).trim().split("\n"));
  await expect(card.locator(".grade-wrong dd")).toHaveText(
    [finding?.expected, finding?.got].map((reply) => String(reply).trim()),
  );
  await expect(view.result.locator(".grade-checks li")).toHaveCount(checks.length);
  await expect(view.result.locator(".grade-checks", { hasText: "ttl-overwrite" }).locator("summary")).toHaveText(
    /failed/,
  );
  await expectAccessible(page);

  await view.button("See it step by step").press("Enter");
  await expect(new DebugPage(page).status).toHaveText(`Wrong reply at step ${finding?.line}`);
  await view.button("Open in Play").click();
  await expect(page).toHaveURL(/#play/);
  await expect(page.getByRole("region", { name: "Comparison" })).toContainText("the program gave");
  await expect(page.getByRole("region", { name: "Comparison" })).toContainText("keeps-old-deadline");
  await page.goBack();
  await view.button("Report").click();
  await expect(view.button("See it step by step")).toBeFocused();
  await view.editor.pressSequentially(" ");
  await expect(view.result).toContainText("You have made changes since this report.");

  // The report leaves with its program, and returns with it.
  const typed = await view.download("Save");
  async function starterFromLearn(): Promise<void> {
    await page.goto("#learn/lru/redis");
    await view.button("Show me").click();
    await view.button("Open the starter in Grade").click();
    await expect(view.title).toHaveText("Your report will appear here");
    await page.reload();
  }
  const bringBack = () => view.button("Bring it back").click();
  const choose = (name: string) => () => page.getByRole("radio", { name }).check();
  for (const [leave, comeBack] of [
    [choose("Another language"), choose("JavaScript")],
    [() => view.starter("ttl").click(), bringBack],
    [() => view.open("other.py", "pass"), bringBack],
    [starterFromLearn, bringBack],
  ] as const) {
    await leave();
    await expect(view.title).toHaveText("Your report will appear here");
    await expect(view.result).toContainText("Your last result is about another program.");
    await comeBack();
    await expect(view.title).toHaveText("FAIL: one thing to fix");
  }
  expect(await view.download("Save")).toBe(typed);

  await pasteOver(view.editor, "0");
  await expect(view.title).toHaveText("Your report will appear here");
  await view.open("main.js", keepsOldDeadline);
  await view.editor.pressSequentially(" ");
  await expect(view.result).toContainText("You have made changes since this report.");
});

test("invisible bytes are shown, and a program's output stays text @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  const lineFeeds = await view.grade("main.js", example("lru/correct.js").replaceAll("\\r\\n", "\\n"));
  expect(lineFeeds.findings.map(({ kind }) => kind)).toEqual(["format"]);
  await expect(view.result.locator(".grade-wrong dd")).toHaveText([/\\r\\n/, /^[^\\]*\\n/]);
  await expect(view.result.locator(".grade-readings li").first()).toContainText("?");

  await view.setInput("");
  await view.runOnce("main.js", 'console.log("<img src=x>\\x1b[0m\\u200b ")');
  await expect(view.result.locator("pre")).toHaveText("<img src=x>\\x1B[0m\\u{200B}␣\\n");
  await expect(view.result.locator("img")).toHaveCount(0);
});

test("faults are findings, and a missing module is not @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  const correct = example("ttl/correct.js");
  const onList = (code: string): string => correct.replace('"LIST") {', `"LIST") { ${code}`);
  const firstFinding = async (source: string) => (await view.grade("main.js", source)).findings[0];

  expect(await firstFinding("let a = 1;\nlet b = (;")).toMatchObject({
    kind: "build",
    detail: expect.stringContaining("main.js:2\nlet b = (;\n         ^"),
  });
  expect(await firstFinding(onList("null.keys;"))).toMatchObject({
    kind: "crash",
    script: expect.stringMatching(/LIST\n$/),
    detail: expect.stringContaining("TypeError"),
  });

  await view.open("main.js", onList('require("lodash");'));
  await view.press("Grade");
  await expect(view.title).toHaveText("The program uses a name that the page does not know");
  await expect(view.result).toContainText("the module lodash");
});

test("starters run, and replace no code for good @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.press("Grade");
  await expect(view.notice).toContainText("There is no program yet.");
  await view.setInput("");
  const input = page.getByLabel("Standard input");
  for (const language of ["Python", "JavaScript"]) {
    await page.getByRole("radio", { name: language }).check();
    for (const [starter, script, replies] of [
      ["ttl", "NOW 1\nPUT a 1\nGET a\nTTL b\nLIST\nEXPIRE-COUNT", "OK\\n OK\\n 1\\n <nil>\\n a=1\\n 0\\n"],
      ["expiry", "WAIT 1\nSET a 1\nGET a\nGET b", "+OK +OK $1 1 $-1".replace(/ |$/g, "\\r\\n ")],
      [
        "lru",
        "MAXKEYS 2\nWAIT 1\nSET a 1\nGET b\nDBSIZE\nINFO memory",
        "+OK +OK +OK $-1 :1 $16 keys:1,maxkeys:2".replace(/ |$/g, "\\r\\n "),
      ],
    ] as const) {
      await view.starter(starter).click();
      await expect(page.getByRole("combobox", { name: "Lesson" })).toHaveValue(starter);
      await input.fill(script);
      await view.press("Run once");
      await expect(view.result.locator("pre")).toHaveText(replies);
    }
  }

  await replaceText(view.editor, "// mine");
  await view.starter("ttl").click();
  await expect(view.editor).toContainText("TODO");
  await page.locator(".earlier", { hasText: "// mine" }).getByRole("button", { name: "Bring it back" }).click();
  await expect(view.editor).toHaveText("// mine");
});

test("each starter is graded on its own lesson, and told of the work that is left @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  await page.getByRole("radio", { name: "JavaScript" }).check();
  const workLeft: Record<string, object> = {
    ttl: { candidates: ["ignores-ttl"] },
    expiry: { message: expect.stringContaining("No key dies") },
    lru: { candidates: ["never-evicts"] },
  };
  for (const lesson of await view.lessons()) {
    await view.starter(lesson).click();
    await view.press("Grade");
    expect(await view.report()).toMatchObject({ lesson, verdict: "fail", findings: [workLeft[lesson]] });
  }
  await view.open("main.js", example("ttl/correct.js"));
  await expect(page.getByRole("combobox", { name: "Lesson" }), "a file frees the lesson").toHaveValue("");
});

test("a link's code is kept when its lesson is unknown", async ({ page }) => {
  const source = example("ttl/correct.js");
  const state = { version: 1, language: "javascript", source, lesson: "streams" };
  const view = await GradePage.visit(page, linkTo({ view: "grade", state }));
  await expect(page.locator(".grade-intro")).toContainText("no lesson named “streams”");
  await view.press("Grade");
  await expect(view.notice).toContainText("no lesson named “streams”");
  expect(await view.download("Save")).toBe(source);
  await page.getByRole("combobox", { name: "Lesson" }).selectOption("ttl");
  await view.press("Grade");
  expect((await view.report()).verdict).toBe("pass");
});

test("a file as Windows saves it passes, survives a reload, and can be saved and shared @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  const source = example("ttl/correct.js");
  const report = await view.grade("MAIN.JS", Buffer.from(`\ufeff${source.replaceAll("\n", "\r\n")}`, "utf16le"));
  expect(report).toMatchObject({ verdict: "pass", lesson: "ttl", findings: [] });
  await expect(view.result).not.toContainText("made changes");

  await page.reload();
  expect(await view.download("Save")).toBe(source);
  expect(await page.evaluate(() => JSON.parse(localStorage["mayfly.v1.grade"]))).toMatchObject({ version: 1, source });

  await view.open("main.c", "int main;");
  await expect(view.notice).toContainText("main.c is not Python (.py), JavaScript (.js) or TypeScript (.ts).");
  await view.open("main.py", "#".repeat(2 ** 20 + 1));
  await expect(view.notice).toContainText("main.py is over the limit of 1 MiB.");
  await replaceText(view.editor, " ");
  await view.press("Grade");
  await expect(view.notice).toContainText("There is no program yet.");
  await expect(view.title, "no refusal costs the report").toHaveText("PASS");
  await page.reload();
  await expect(view.title).toHaveText("PASS");

  const wide = "#".repeat(2 ** 20);
  await view.open("wide.py", Buffer.from(`\ufeff${wide}`, "utf16le"));
  expect((await view.download("Save")) === wide, "the limit is on the text, not on its encoding").toBe(true);
  await view.open("main.js", source);

  await view.button("Share").click();
  await page.goto(await page.getByRole("dialog").getByRole("textbox").inputValue());
  await page.reload();
  await expect(page.getByText("This came from a link.")).toBeVisible();
  expect(await view.download("Save")).toBe(source);
});

test("another language: a probe's output is diagnosed, whether pasted or opened @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  await page.getByRole("radio", { name: "Another language" }).check();
  const probe = async (lesson: string): Promise<string> => {
    await page.getByRole("combobox", { name: "Lesson" }).selectOption(lesson);
    return view.download(`Download ${lesson}-required-commands.in`);
  };
  const pasted = async (output: string) => {
    await page.getByLabel("Your program's output").fill(output);
    await view.press("Diagnose");
    return view.report();
  };
  const opened = async (output: string) => {
    await view.open("output.txt", output);
    await view.press("Diagnose");
    return view.report();
  };

  const wrong = await pasted(outputOf(keepsOldDeadline, await probe("ttl")));
  expect(wrong.findings.map(({ candidates }) => candidates)).toEqual([["keeps-old-deadline"]]);
  await expectAccessible(page);
  const shown = view.result.getByRole("list", { name: "Script" });
  const cited = /Line (\d+)/.exec(String(wrong.findings[0]?.why))?.[1];
  await expect(shown.locator(`[data-line="${cited}"]`)).toBeVisible();
  await shown.getByRole("button", { name: "not shown" }).first().click();
  await expect(shown.getByRole("listitem")).toHaveCount(Number(wrong.findings[0]?.line));

  await view.button("See it step by step").click();
  const got = String(wrong.findings[0]?.got).trim().replaceAll("\n", ", ");
  await expect(page.getByRole("region", { name: "Comparison" })).toContainText(new RegExp(`program gave ${got}$`));
  await page.reload();
  await page.goBack();
  await expect(view.button("See it step by step")).toBeInViewport();
  expect(await view.report()).toEqual(wrong);

  await probe("lru");
  await view.press("Diagnose");
  await expect(view.notice).toContainText("This output answers another probe: ttl-required-commands.in");

  const expiry = await pasted(outputOf(example("expiry/wrong.js"), await probe("expiry")));
  expect(expiry).toMatchObject({ lesson: "expiry", findings: [{ candidates: ["keeps-old-deadline"] }] });

  const output = outputOf(example("lru/correct.js"), await probe("lru"));
  expect(output).toContain("\r\n");
  for (const text of [output, output.trimEnd(), `${output}\n\n`]) {
    expect(await pasted(text)).toMatchObject({ verdict: "pass" });
  }
  await expect(view.result).toContainText("Pasted text loses its carriage returns");
  expect(await opened(output)).toMatchObject({ verdict: "pass" });
  expect((await opened(output.replaceAll("\r", ""))).findings.map(({ kind }) => kind)).toEqual(["format"]);
});

test("a file that fails to load gets a message, and a later try shows progress and works @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.open("main.py", "print(1");
  for (const file of [/pyodide.*wasm$/, /grader-.*wasm$/, /sandbox\.html$/]) {
    await page.reload();
    await page.route(file, (route) => route.fulfill({ status: 404, body: "gone" }));
    await view.press("Grade");
    await expect(view.title).toHaveText("Mayfly could not do the job");
    await expect(view.result).toContainText(/status 404|sandbox.html did not load/);
    await page.unrouteAll();
  }

  await page.reload();
  await page.evaluate(() => {
    const seen: string[] = [];
    new MutationObserver(() => seen.push(document.querySelector(".grade-working")?.textContent ?? "")).observe(
      document.body,
      { subtree: true, childList: true, characterData: true },
    );
    Object.assign(window, { seen });
  });
  await view.press("Grade");
  expect(await page.evaluate("seen.join()")).toMatch(/Downloading Python…[\d.]+ of [\d.]+ MB.*Starting Python…/);
  expect((await view.report()).findings).toMatchObject([
    { kind: "build", detail: expect.stringContaining("SyntaxError: '(' was never closed") },
  ]);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("once used, it grades with the server gone @slow", async ({ page }) => {
    const site = await serve();
    const view = await GradePage.visit(page, `${site.url}#grade`);
    await view.setInput("");
    await view.runOnce("main.py", "print('online')");
    const storedPythonFiles = async (): Promise<number> => {
      const stored = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
      return stored.flat().filter(({ url }) => /pyodide|python_stdlib/.test(url)).length;
    };
    await expect.poll(() => page.evaluate(storedPythonFiles)).toBe(3);
    site.close();

    await page.reload();
    await view.setInput("");
    expect((await view.runOnce("main.py", "print('offline')")).stdout).toBe("offline\n");
    expect((await view.grade("main.js", example("ttl/correct.js"))).verdict).toBe("pass");
  });
});
