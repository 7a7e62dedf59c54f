import type { BrowserContext } from "@playwright/test";
import { example, GradePage, wrongCache } from "../tests/grade-page";

const wrong = [
  ...["py", "js", "ts"].map((extension) => [`cache.${extension}`, wrongCache(extension)] as const),
  ...["ttl", "expiry", "lru"].flatMap((id) =>
    ["py", "js"].map((extension) => [`${id}.${extension}`, example(`${id}/wrong.${extension}`)] as const),
  ),
];

const python = example("ttl/correct.py");
const javascript = example("ttl/correct.js");

const loops = [
  ["Python, at once", "main.py", "while True: pass"],
  ["Python, in one command", "main.py", python.replace(/"LIST":\n( +)/, "$&while values: pass\n$1")],
  ["Python, at the end of the input", "main.py", `${python}while True: pass`],
  ["Python, in a cache", "main.py", wrongCache("py").replace(/if (len.*)\n.*/, "while $1 pass")],
  ["JavaScript, at once", "main.js", "for (;;);"],
  ["JavaScript, in one command", "main.js", javascript.replace('"LIST") {', "$& while (values.size > 0);")],
  ["JavaScript, at the end of the input", "main.js", `${javascript}for (;;);`],
  ["JavaScript, in a cache", "main.js", wrongCache("js").replace(/if (.*capacity\))/, "while $1;")],
] as const;

/** Times a page's first grade, with the default time limit. A run of another program has loaded the interpreter. */
async function secondsToFinding(
  context: BrowserContext,
  siteUrl: string,
  file: string,
  source: string,
): Promise<number> {
  const page = await context.newPage();
  await page.goto(`${siteUrl}#grade`);
  const view = new GradePage(page);
  await view.setInput("");
  await view.open(file, "0");
  await view.button("Run once").click();
  await view.result.getByText("It ran to the end").waitFor({ timeout: 600_000 });
  await view.open(file, source);
  await view.button("Grade").click();
  const started = performance.now();
  await page.waitForFunction(() => document.querySelector(".grade-finding"), null, { timeout: 600_000 });
  const seconds = (performance.now() - started) / 1000;
  await page.close();
  return seconds;
}

/** Prints the times from Grade to the first finding. */
export async function gradingRows(context: BrowserContext, siteUrl: string): Promise<void> {
  const row = (what: string, seconds = Number.NaN, target = ""): void =>
    console.log(`| ${what} | ${seconds.toFixed(1)} s | ${target} |`);
  const times: number[] = [];
  for (const [name, source] of wrong) {
    times.push(await secondsToFinding(context, siteUrl, name, source));
    row(`The first finding: ${name}`, times.at(-1));
  }
  row("The first finding, at the median", times.toSorted((a, b) => a - b)[times.length >> 1], "3 s");
  for (const [where, file, source] of loops) {
    row(`An endless loop is reported: ${where}`, await secondsToFinding(context, siteUrl, file, source), "10 s");
  }
}
