import type { BrowserContext } from "@playwright/test";
import { linkTo } from "../tests/fixture";
import { example } from "../tests/grade-page";

const python = example("ttl/correct.py");
const javascript = example("ttl/correct.js");

const loops = [
  ["Python, at once", "python", "while True: pass"],
  ["Python, in one command", "python", python.replace(/"LIST":\n( +)/, "$&while values: pass\n$1")],
  ["Python, at the end of the input", "python", `${python}while True: pass`],
  ["JavaScript, at once", "javascript", "for (;;);"],
  ["JavaScript, in one command", "javascript", javascript.replace('"LIST") {', "$& while (values.size > 0);")],
  ["JavaScript, at the end of the input", "javascript", `${javascript}for (;;);`],
];

/** Prints the time from Grade to the report, with the default time limit. Each page starts its interpreter anew. */
export async function endlessLoopRows(context: BrowserContext, siteUrl: string): Promise<void> {
  for (const [where, language, source] of loops) {
    const page = await context.newPage();
    await page.goto(siteUrl + linkTo({ view: "grade", state: { version: 1, language, source } }));
    await page.getByRole("button", { name: "Grade", exact: true }).click();
    const started = performance.now();
    await page.getByRole("heading", { name: /^FAIL/ }).waitFor({ timeout: 600_000 });
    console.log(
      `| An endless loop is reported: ${where} | ${((performance.now() - started) / 1000).toFixed(1)} s | 15 s |`,
    );
    await page.close();
  }
}
