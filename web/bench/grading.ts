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

// No small edit of these passes, so each costs the whole search.
const unmendable = [
  ["ttl.py", python.replaceAll('"OK"', '"YES"')],
  ["ttl.js", javascript.replaceAll('"OK"', '"YES"')],
] as const;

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

/** Times a page's first grade to its first finding, and from there to its place, with the default time limit. A run of another program has loaded the interpreter. */
async function timeGrade(
  context: BrowserContext,
  siteUrl: string,
  file: string,
  source: string,
): Promise<{ finding: number; place: number; isProven: boolean }> {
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
  const found = performance.now();
  await page.waitForFunction(() => !document.querySelector(".grade-seeking"), null, { timeout: 600_000 });
  const placed = performance.now();
  const isProven = await view.result.getByText("Proven:").first().isVisible();
  await page.close();
  return { finding: (found - started) / 1000, place: (placed - found) / 1000, isProven };
}

/** Prints the times from Grade to the first finding, and from that to its place. */
export async function gradingRows(context: BrowserContext, siteUrl: string): Promise<void> {
  const row = (what: string, seconds = Number.NaN, target = ""): void =>
    console.log(`| ${what} | ${seconds.toFixed(1)} s | ${target} |`);
  const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1];
  const findings: number[] = [];
  const places: number[] = [];
  for (const [name, source] of wrong) {
    const { finding, place, isProven } = await timeGrade(context, siteUrl, name, source);
    findings.push(finding);
    places.push(place);
    row(`The first finding: ${name}`, finding);
    row(`Then its ${isProven ? "proven place" : "best guess"}: ${name}`, place);
  }
  row("The first finding, at the median", median(findings), "3 s");
  row("Then its place, at the median", median(places), "3 s");
  for (const [name, source] of unmendable) {
    const { place, isProven } = await timeGrade(context, siteUrl, name, source);
    if (isProven) throw new Error(`an edit mends ${name}, so it no longer times a whole search`);
    row(`A search that finds no edit: ${name}`, place, "10 s");
  }
  for (const [where, file, source] of loops) {
    row(`An endless loop is reported: ${where}`, (await timeGrade(context, siteUrl, file, source)).finding, "10 s");
  }
}
