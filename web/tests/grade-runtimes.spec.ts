// The page's Python and Node, against the real ones.
import { unknownName } from "../src/grade/run/spelling";
import { expect, test } from "./fixture";
import { GradePage } from "./grade-page";
import { input, ranToTheEnd, runtimes, samplesOf } from "./styles";

for (const runtime of runtimes) {
  test(`every style of ${runtime.language} behaves as it does on a pipe @slow`, async ({ page }, { outputDir }) => {
    const view = await GradePage.visit(page);
    await view.setInput(input);
    for (const { name, source, real } of samplesOf(runtime, outputDir)) {
      expect.soft(await view.runOnce(runtime.file, source), name).toEqual(real);
    }
  });
}

test("Python starts afresh, and names what it lacks @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.setInput(input);
  const litter = `import builtins, collections, os, sys
print(hasattr(builtins, "seen"), hasattr(collections, "seen"), "SEEN" in os.environ, os.listdir(), os.listdir("/tmp"))
print(sys.getrecursionlimit(), input(), flush=True)
builtins.seen = collections.seen = os.environ["SEEN"] = "yes"
open("seen", "w"), open("/tmp/seen", "w")
sys.setrecursionlimit(50), os.chdir("/"), os.close(0), os.close(2)`;
  for (let run = 0; run < 2; run++) {
    expect(await view.runOnce("main.py", litter)).toEqual({
      title: ranToTheEnd,
      stdout: "False False False ['main.py'] []\n1000 SET a 1\n",
    });
  }
  const hash = async (): Promise<string> => (await view.runOnce("main.py", "print(hash('a'), hash('b'))")).stdout;
  expect(await hash(), "the order of a set varies, as it does under python3").not.toEqual(await hash());

  for (const [source, what] of [
    ["import tkinter", "the Python module tkinter"],
    ["import threading\ntry:\n    threading.Thread(target=print).start()\nexcept Exception:\n    pass", "threads"],
    ["import socket\nsocket.socket()", "sockets"],
    [
      "class Node: pass\nhead = None\nfor _ in range(50_000):\n    node = Node(); node.next = head; head = node",
      "a call stack",
    ],
    ["import collections, sys\ncollections.deque(maxlen=sys.maxsize)", "64-bit sizes"],
  ] as const) {
    expect((await view.runOnce("main.py", source)).title).toContain(`cannot run this programIt uses ${what}`);
  }
});

test("JavaScript starts afresh, and names what it lacks", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.setInput(input);
  const litter = `const fs = require("fs");
console.log(typeof seen, [].seen, "seen" in fs, process.env.SEEN);
seen = Array.prototype.seen = fs.seen = process.env.SEEN = "yes";`;
  for (let run = 0; run < 2; run++) {
    expect((await view.runOnce("main.js", litter)).stdout).toBe("undefined undefined false undefined\n");
  }
  for (const [source, what] of [
    ['try { require("net").createServer() } catch { console.log("-ERR") }', "Node's module net"],
    ['require("fs").appendFileSync("log.aof", "x")', "files, such as log.aof"],
  ] as const) {
    expect((await view.runOnce("main.js", source)).title).toContain(`cannot run this programIt uses ${what}`);
  }
});

test("a name that may be misspelt gets no verdict, and no assurance either @slow", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.setInput(input);
  for (const [file, source, message] of [
    ["main.py", "from colections import OrderedDict", "the Python module colections. Did you mean collections?"],
    ["main.py", "import sortedcontainers", "the Python module sortedcontainers. Check the spelling."],
    ["main.js", 'require("node:readlin").createInterface()', "the module node:readlin. Did you mean readline?"],
    ["main.js", 'import { Store } from "./store.js"', "the module ./store.js. Check the spelling."],
    ["main.js", 'import { readfileSync } from "fs"; readfileSync(0)', "fs.readfileSync. Did you mean readFileSync?"],
    ["main.js", 'process.stdot.write("OK")', "process.stdot. Did you mean stdout?"],
  ] as const) {
    const { title } = await view.runOnce(file, source);
    expect(title).toContain(`It uses ${message}There is no verdict.`);
    expect(title).not.toContain("nothing against");
  }
});

test("only a name that is a slip or two away is offered", () => {
  const known = ["collections", "heapq", "re", "stat", "string", "sys", "time"];
  const offers = { Sys: "sys", tiem: "time", heapqq: "heapq", colectons: "collections", redis: "", store: "", re: "" };
  for (const [name, offer] of Object.entries(offers)) expect(unknownName("", name, known).similar?.join()).toBe(offer);
});
