// How each part of a report is shown. A stand-in for the grader's worker gives the reports.
import type { Finding } from "../src/messages/report";
import { expect, expectAccessible, test } from "./fixture";
import { explained, sample, shown } from "./grade-stand-in";

test("a report opens with its first finding, folds the rest, and puts each note beside its line @slow", async ({
  page,
}) => {
  const view = await shown(page, { ...explained, progress: { ...explained.progress, WAIT: "untested" } });
  await expect(view.title).toHaveText("FAIL: 2 things to fix");
  await expect(view.result).toContainText(`Next: ${explained.next}`);
  await expect(view.result.getByRole("heading", { level: 3 })).toHaveCount(3);
  await expect(view.result.getByRole("list", { name: "Script" })).toHaveCount(1);
  await expect(view.result.locator("details[open]")).toHaveCount(0);
  await expectAccessible(page);

  await view.unfoldReport();
  await expect(view.result.locator(".grade-progress > *")).toHaveText([
    "Works",
    "DBSIZE GET MAXKEYS",
    "Wrong",
    "SET",
    "Untested",
    "WAIT",
    "Missing",
    "DEL INFO",
  ]);

  const card = view.result.getByRole("article").nth(1);
  await expect(card.getByRole("listitem")).toHaveText([
    "MAXKEYS 2",
    "SET a 1",
    /^SET a 2.*without this line/,
    /^SET b 3.*your store now holds b/,
    /^GET a.*Expected/,
  ]);
  const { why, conditions = [], hint, contrast } = explained.findings[1] as Finding;
  for (const text of [why, ...conditions, hint]) await expect(card).toContainText(String(text));
  await expect(card.locator("pre")).toHaveText(String(contrast));

  await expect(view.result.getByRole("region", { name: "Warnings" }).getByRole("article")).toContainText(["__proto__"]);
  await expectAccessible(page);
  const saved = await view.report();
  expect(saved.warnings).toMatchObject([{ link: expect.stringContaining("#v1.") }]);

  await page.goto(String(saved.findings[1]?.link));
  await page.getByRole("button", { name: "Previous step" }).click();
  await expect(page.getByRole("region", { name: "Keys seen in the program" }).getByRole("rowheader")).toHaveText(["b"]);
});

test("a best guess is worded as one, and the other guesses are folded away", async ({ page }) => {
  const code = [1, 7].map((line) => ({ file: "main.js", line, end: line, excerpt: ["0"] }));
  const finding = { ...(explained.findings[1] as Finding), code };
  const view = await shown(page, { ...explained, findings: [finding], warnings: [] });
  await expect(view.result.getByText("Best guess:")).toBeVisible();
  await expect(view.editor.locator("[data-note]")).toHaveAttribute("data-note", "best guess");
  await expect(view.button("Show the edit")).toHaveCount(0);
  await expect(view.button("Line 7")).toBeHidden();
  await view.result.getByText("More on this").click();
  await expect(view.button("Line 7")).toBeVisible();
});

test("a pass says what it did not test", async ({ page }) => {
  const view = await shown(page, { ...explained, verdict: "pass", findings: [], untested: "expiry" });
  await expect(view.result.getByText("Not tested: expiry.")).toBeVisible();
});

test("a long script keeps its lines that have a note", async ({ page }) => {
  const lines = { script: "GET a\n".repeat(40), line: 39, shown: [3, 4, 38, 39] };
  const finding = { ...(explained.findings[1] as Finding), ...lines };
  const view = await shown(page, { ...explained, findings: [finding], warnings: [] });
  await expect(view.result.locator(".grade-gap")).toHaveText([/^2 lines/, /^33 lines/, /^1 line /]);
  await expect(view.result.locator('[data-line="4"]')).toContainText("your store now holds b");
});

test("the debugger drops a finding that the next report lacks", async ({ page }) => {
  const view = await shown(page, explained);
  await view.unfoldReport();
  await view.button("See it step by step").last().click();
  const head = page.locator(".debug-head");
  await expect(head).toContainText(String(explained.warnings?.[0]?.message));
  await view.button("Report").click();
  const worker = page.workers().find((worker) => worker.url().includes("grader.worker"));
  await worker?.evaluate((next) => Reflect.set(globalThis, "report", next), { ...explained, warnings: [] });
  await view.press("Grade");
  await view.button("Step through").click();
  await expect(head.getByRole("heading")).toBeFocused();
  await expect(head.getByRole("paragraph")).toBeEmpty();
});

test("a report with only the first fields of version 1 still shows", async ({ page }) => {
  const report = sample("internal/grader/render/testdata/report-v1.json");
  const view = await shown(page, report);
  await expect(view.title).toHaveText(/^FAIL/);
  await expect(view.result.locator(".grade-finding h3")).toHaveText(report.findings.map(({ message }) => message));
});
