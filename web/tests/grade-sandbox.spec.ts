// What a learner's code cannot do, and when it does not run.
import { expect, linkTo, test } from "./fixture";
import { ampleSeconds, example, GradePage } from "./grade-page";
import { escapeAttempts, listen } from "./network";
import { policyFor } from "./site";

test("the browser keeps a program from the network and from the page's storage", async ({ context, site }) => {
  const server = await listen();

  // Not the fixture's page, which fails a test at the attempt to reach another origin.
  const page = await context.newPage();
  const view = await GradePage.visit(page);
  await page.evaluate(async () => {
    await caches.open("page");
    new BroadcastChannel("page").onmessage = () => Object.assign(window, { heard: true });
  });
  await view.setInput("");
  const { program, attempts } = escapeAttempts(server.url, site.url);
  try {
    expect((await view.runOnce("main.js", program)).stdout).toBe(`null\n${"refused\n".repeat(attempts)}`);
    expect(server.connections()).toBe(0);
    expect(await page.evaluate(() => "heard" in window)).toBe(false);
    // The page itself can reach the server, so the refusals were the sandbox's.
    expect(await page.evaluate((url) => fetch(url).then((response) => response.text()), server.url)).toBe("0");
  } finally {
    server.close();
  }
});

test("a hang or a flood is stopped, while the page goes on responding @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.setInput("");
  await view.open("main.js", "for (;;);");
  await view.button("Run once").click();
  await expect(view.title).toHaveText("Running…");
  await view.press("Stop");
  await expect(view.title).toHaveText("Stopped");

  for (const [name, source, stream] of [
    ["main.js", 'for (;;) try { console.error("x".repeat(9999)) } catch {}', "error"],
    ["main.py", 'while True:\n    try: print("x" * 9999)\n    except BaseException: pass', "output"],
  ] as const) {
    expect((await view.runOnce(name, source)).title).toBe(`It was stopped after 8 MiB of standard ${stream}`);
  }

  await view.setSeconds(4);
  for (const [name, source] of [
    ["main.js", 'console.log("before"); setInterval(() => {}, 10);'],
    ["main.py", 'print("before", flush=True)\nwhile True: pass'],
  ] as const) {
    expect(await view.runOnce(name, source)).toEqual({ title: "It was stopped at the time limit", stdout: "before\n" });
  }
  await view.setSeconds(ampleSeconds);
  expect((await view.runOnce("main.py", "print('after')")).stdout).toBe("after\n");
});

test("Python stops itself at the time limit, and so is not started anew @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.setInput("");
  await view.setSeconds(0.5);
  for (const body of ["pass", "__import__('time').sleep(60)"]) {
    const source = `while True:\n    try: ${body}\n    except BaseException: pass`;
    expect((await view.runOnce("main.py", source)).title).toBe("It was stopped at the time limit");
    expect(page.frames(), "the sandbox is still there").toHaveLength(3);
  }
});

test("a run that sleeps through its limit with the page is made again @slow", async ({ page }) => {
  await page.clock.install();
  const view = await GradePage.visit(page);
  await view.setInput("");
  await view.open("main.js", 'setTimeout(() => console.log("awake"), 2000);');
  await view.button("Run once").click();
  await expect(view.title).toHaveText("Running…");
  await page.waitForTimeout(500);
  await page.clock.fastForward(2 * ampleSeconds * 1000);
  await expect(view.result).toContainText("awake");
});

test("an endless loop is blamed on its own command, with the replies before it @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.setSeconds(2);
  for (const [name, source] of [
    ["main.js", example("ttl/correct.js").replace('"LIST") {', '"LIST") { while (values.size > 0);')],
    ["main.py", example("ttl/correct.py").replace(/"LIST":\n( +)/, "$&while values: pass\n$1")],
  ] as const) {
    const finding = (await view.grade(name, source)).findings.find(({ kind }) => kind === "timeout");
    expect(finding?.script.split("\n")[finding.line - 1], name).toBe("LIST");
    expect(finding?.output, name).toMatch(/^OK\n/);
  }
});

test("the last of thousands of replies before a hang is not lost @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.setSeconds(4);
  await view.setInput("GET a\n".repeat(600));
  const source = 'for (let i = 0; i < 3000; i++) process.stdout.write("."); for (;;);';
  expect((await view.runOnce("main.js", source)).stdout).toHaveLength(3000);
});

test("code in a link is shown, runs only when asked to, and leaves the draft alone", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.open("main.py", "print('my own draft')");
  const state = { version: 1, language: "javascript", source: "console.log('from a link')", seconds: ampleSeconds };
  await page.goto(linkTo({ view: "grade", state }));
  await expect(view.editor).toHaveText(state.source);
  await page.reload({ waitUntil: "networkidle" });
  await expect(view.editor).toHaveText(state.source);
  await expect(view.title).toHaveText("Your report will appear here");
  expect(page.frames()).toHaveLength(1);

  await view.setInput("");
  await view.press("Run once");
  await expect(view.result).toContainText("from a link");
  await view.button("Back to my draft").click();
  await expect(view.editor).toHaveText("print('my own draft')");
  expect(page.frames()).toHaveLength(1);

  await page.goto(linkTo({ view: "grade", state: { version: 2, source: "later" } }));
  await expect(view.notice).toContainText("from a newer version of Mayfly");
});

test("both languages run under the policies that mayfly play and Cloudflare send @slow", async ({ page }) => {
  expect(policyFor("/")).toContain("default-src 'self'");
  await page.route(/(\/|\.html|\.js)$/, async (route) => {
    const response = await route.fetch();
    const policy = policyFor(route.request().url());
    await route.fulfill({ response, headers: { ...response.headers(), "content-security-policy": policy } });
  });
  const view = await GradePage.visit(page);
  expect((await view.grade("main.js", example("ttl/correct.js"))).verdict).toBe("pass");
  await view.setInput("");
  expect((await view.runOnce("main.py", "print(6 * 7)")).stdout).toBe("42\n");
});
