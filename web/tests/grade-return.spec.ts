// After a reload or Back, a report and its steps are as they were left.
import type { Page } from "@playwright/test";
import { DebugPage } from "./debug-page";
import { expect, expectAccessible, linkTo, scrollDown, test } from "./fixture";
import { GradePage } from "./grade-page";
import { explained, shown } from "./grade-stand-in";
import { position, replaceText, editor as scriptEditor } from "./playground";

test.use({ viewport: { width: 375, height: 700 } });

const scrolled = (page: Page) => expect.poll(() => page.evaluate(() => scrollY));

test("a report, its finding, the step and each scroll position outlast a reload and Back @slow", async ({ page }) => {
  const view = await shown(page, explained);
  const debug = new DebugPage(page);
  const finding = view.result.getByRole("article").filter({ hasText: "SET b 3" });
  await view.unfoldReport();
  const report = await view.result.innerText();
  const heading = await finding.getByRole("heading").innerText();
  await finding.getByRole("button", { name: "See it" }).scrollIntoViewIfNeeded();
  const inReport = await scrollDown(page, 1);
  await finding.getByRole("button", { name: "See it" }).click();
  await expect(debug.position).toHaveText("Step 4 of 5");
  await scrolled(page).toBe(0);
  await page.keyboard.press("ArrowLeft");
  await expect(debug.position).toHaveText("Step 3 of 5");
  const isWhole = (headers: Element[]) => headers.map((header) => header.scrollWidth <= header.clientWidth);
  expect(await page.locator(".debug thead th").evaluateAll(isWhole)).toEqual(Array(5).fill(true));
  const inSteps = await scrollDown(page, 400);

  await page.reload();
  await expect(debug.position).toHaveText("Step 3 of 5");
  await expect(page.locator(".debug-head")).toContainText(heading);
  await scrolled(page).toBe(inSteps);

  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await expect(view.result).toHaveText(report, { useInnerText: true });
    await scrolled(page).toBe(inReport);
    await expect(page.getByLabel("Seconds per run"), "what was unfolded above the report").toBeVisible();
  }

  await page.goForward();
  // The trace makes the page taller, which would move the button from the place that is kept.
  await expect(debug.status).toHaveText("Every reply is right");
  await view.button("Open in Play").click();
  await expect(page).toHaveURL(/#play/);
  await page.reload();
  await page.goBack();
  await expect(debug.position).toHaveText("Step 3 of 5");
  await expect(view.button("Open in Play")).toBeInViewport();
});

test("in a link, Back leads to its report and undoes no edit, and the user's own draft has no report @slow", async ({
  page,
}) => {
  const view = await shown(page, explained, linkTo({ view: "grade", state: { version: 1 } }));
  const debug = new DebugPage(page);
  await view.unfoldReport();
  await view.button("See it step by step").last().click();
  await expect(debug.status).toHaveText("Every reply is right");
  const address = page.url();
  await replaceText(scriptEditor(page), "PUT z 1\nGET z");
  await expect(debug.position).toHaveText("Step 2 of 2");

  await page.reload();
  await expect(debug.position).toHaveText("Step 2 of 2");
  await expect(scriptEditor(page)).toContainText("PUT z 1");
  await page.goBack();
  await expect(view.title).toHaveText("FAIL: 2 things to fix");
  await expect(page).toHaveURL(address);
  await page.reload();
  await view.button("Step through").click();
  await expect(scriptEditor(page)).toContainText("PUT z 1");
  await view.button("Back to my draft").click();
  await expect(view.title).toHaveText("Your report will appear here");
});

test("Back from “See it done wrong” leads to the same place in Learn, also after a reload", async ({ page }) => {
  await page.goto("#learn/ttl/overwrite");
  await page.getByRole("button", { name: "Show me" }).click();
  const button = page.getByRole("button", { name: "See it done wrong" });
  await expect(button).toBeVisible();
  await page.getByRole("button", { name: "Previous step" }).click();
  await expect(position(page)).toHaveText("Step 4 of 5");
  await button.scrollIntoViewIfNeeded();
  const left = await scrollDown(page, 50);
  await button.click();
  const comparison = page.getByRole("region", { name: "Comparison" });
  await expect(comparison).toContainText("keeps-old-deadline");
  await page.reload();
  await expect(comparison).toContainText("keeps-old-deadline");
  await page.goBack();
  await scrolled(page).toBe(left);
  await expect(position(page)).toHaveText("Step 4 of 5");
  await page.reload();
  await expect(position(page)).toHaveText("Step 4 of 5");
});

test("a caret stays under its character, and in sight, however long the line", async ({ page }) => {
  const view = await GradePage.visit(page);
  await view.open("main.js", `\tconst total = ${"first + second + ".repeat(5)}@third;`);
  await view.press("Grade");
  const pointed = view.result.locator(".grade-pointed");
  const places = () =>
    pointed.evaluate((box) => {
      const [code, caret] = [box.firstChild, box.querySelector("b")?.firstChild].map((text) => {
        const range = new Range();
        const at = text?.textContent?.search(/[@^]/) ?? 0;
        range.setStart(text as Node, at);
        range.setEnd(text as Node, at + 1);
        return range.getBoundingClientRect();
      }) as [DOMRect, DOMRect];
      const { left, right } = box.getBoundingClientRect();
      return {
        isUnder: Math.abs(caret.left - code.left) < 1 && caret.top - code.top < 2 * code.height,
        isInSight: caret.left > left && caret.right < right,
      };
    });
  await expect.poll(places).toEqual({ isUnder: true, isInSight: true });
  await expectAccessible(page);
});
