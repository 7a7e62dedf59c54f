// Measures the playground in Chromium: the first download, the time from a keystroke to the updated view,
// and the time that it takes to report a finding.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "../tests/browser";
import { editor } from "../tests/playground";
import { builtSite, serve } from "../tests/site";
import { gradingRows } from "./grading";

/** Reads and writes with deadlines and eviction, over one key for every five lines. The last line is the one typed on. */
function workload(lines: number): string {
  const keys = lines / 5;
  const body = Array.from({ length: lines - 2 }, (_, i) => {
    const key = `key:${(Math.imul(i, 2654435761) >>> 8) % keys}`;
    if (i % 10 === 9) return "WAIT 100";
    return i % 2 === 1 ? `GET ${key}` : `SET ${key} value${i}${i % 10 === 0 ? " EX 5" : ""}`;
  });
  return [`MAXKEYS ${keys / 2}`, ...body, "SET typed x"].join("\n");
}

/** Promises the milliseconds from the next keystroke to the end of the first frame in which an element ends with some text. */
function untilShown([selector, text]: string[]): { shown: Promise<number> } {
  const shown = new Promise<number>((resolve) => {
    let pressed = 0;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector ?? "")?.textContent?.endsWith(text ?? "")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  return { shown };
}

/** Marks the page's timeline when the first reply shows. */
function markFirstAnswer(): void {
  const observer = new MutationObserver(() => {
    if (!document.querySelector(".sentence")) return;
    observer.disconnect();
    performance.mark("answered");
  });
  observer.observe(document, { subtree: true, childList: true });
}

function requestedAfterFirstAnswer(): string[] {
  const answered = performance.getEntriesByName("answered")[0]?.startTime ?? Infinity;
  return performance.getEntriesByType("resource").flatMap(({ name, startTime }) => (startTime > answered ? name : []));
}

function sizeRow(what: string, urls: string[], target: string): void {
  const files = urls.map((url) => join(builtSite, url.slice(site.url.length) || "index.html"));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  console.log(`| ${what}, gzipped | ${(bytes / 1e6).toFixed(3)} MB in ${files.length} files | ${target} |`);
}

async function keystrokes(page: Page, lines: number, count: number, selector: string): Promise<number[]> {
  await page
    .locator(".play input[type=file]")
    .setInputFiles({ name: "bench.txt", mimeType: "text/plain", buffer: Buffer.from(workload(lines)) });
  await page.getByText(`${lines} of ${lines}`).waitFor();
  await editor(page).press("Control+End");
  const times: number[] = [];
  for (let i = 0; i < count; i++) {
    const [key, text] = i % 2 === 0 ? ["y", "typed xy"] : ["Backspace", "typed x"];
    await page.waitForTimeout(100);
    const watch = await page.evaluateHandle(untilShown, [selector, text]);
    await page.keyboard.press(key);
    times.push(await watch.evaluate(({ shown }) => shown));
  }
  return times.sort((a, b) => a - b);
}

function row(work: string, times: number[], target: string): void {
  const at = (share: number): string => `${times[Math.ceil(share * times.length) - 1]?.toFixed(0)} ms`;
  console.log(`| ${work} | ${at(0.95)} (median ${at(0.5)}) | ${target} |`);
}

const site = await serve();
const browser = await chromium.launch(launchOptions);
const context = await browser.newContext({ serviceWorkers: "block", viewport: { width: 1280, height: 800 } });
const loaded = new Set<string>();
context.on("request", (request) => loaded.add(request.url()));
const page = await context.newPage();
await page.addInitScript(markFirstAnswer);
await page.goto(site.url);
await editor(page).waitFor();
const later = await page.evaluate(requestedAfterFirstAnswer);

console.log(
  `Chromium ${browser.version()}; times are 95th percentiles.\n\n| Figure | Measured | Target |\n|---|---|---|`,
);
sizeRow(
  "Loaded before the first answer",
  [...loaded].filter((url) => !later.includes(url)),
  "1.25 MB",
);
sizeRow("Loaded just after it", later, "");
const answer = ".step .exchange code";
row("Keystroke to updated view, 100 lines", await keystrokes(page, 100, 100, answer), "30 ms");
row("Keystroke to updated view, 10,000 lines", await keystrokes(page, 10_000, 100, answer), "150 ms");
row("Keystroke to updated view, 100,000 lines", await keystrokes(page, 100_000, 20, answer), "");
row(
  "Keystroke to its letter in the editor, 100,000 lines",
  await keystrokes(page, 100_000, 40, ".cm-line:last-of-type"),
  "",
);
await gradingRows(context, site.url);
await browser.close();
site.close();
