// No tab, link or click costs the user one of Play's drafts.
import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, linkTo, test } from "./fixture";
import {
  chooseFromFileMenu,
  editor,
  openScript,
  otherReplies,
  pasteOver,
  position,
  replaceText,
  sentence,
} from "./playground";

const titles = (page: Page): Locator => page.locator(".draft:enabled .mono");
const comparison = (page: Page): Locator => page.getByLabel("Compare with");
const stored = (page: Page): Promise<string[]> => page.evaluate(() => Object.values(localStorage));

async function untilStored(page: Page, text: string): Promise<void> {
  await expect.poll(async () => (await stored(page)).join()).toContain(text);
}

test("a new script takes what is typed next, and leaves the old one a draft", async ({ page }) => {
  await openScript(page, "PUT old 1");
  await chooseFromFileMenu(page, "New script");
  await page.keyboard.type("GET a");
  await expect(editor(page)).toHaveText("GET a");
  await untilStored(page, "PUT old 1");
});

test("an open list of drafts gives what another tab has typed since", async ({ page, context }) => {
  await openScript(page, "PUT old 1");
  const second = await context.newPage();
  await second.goto(page.url());
  await expect(editor(second)).toHaveText("PUT old 1");
  await openScript(page, "PUT other 1");

  // First as another draft, then as the one that is open.
  for (const text of ["PUT new 2", "PUT newer 3"]) {
    await chooseFromFileMenu(page, "Drafts");
    await replaceText(editor(second), text);
    await page.locator(".draft", { hasText: text }).click();
    await expect(editor(page)).toHaveText(text);
  }

  await comparison(second).selectOption("late-deadline");
  await untilStored(page, "late-deadline");
  await page.getByRole("button", { name: "Previous step" }).click();
  await expect(position(page)).toHaveText(/^(Step 0|Start)/);
  await chooseFromFileMenu(page, "Drafts");
  await expect(titles(page)).toHaveText(["PUT newer 3", "PUT other 1"]);
  await expect(page.locator(".draft").first(), "a step saves no older comparison").toContainText("late-deadline");
});

test("a script that is emptied or pasted over stays a draft, unless that is undone", async ({ page }) => {
  await page.goto("");
  await replaceText(editor(page), "PUT emptied 1");
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.getByLabel("Example").selectOption("Lazy expiry");

  await openScript(page, "GET backspaced");
  await editor(page).press("End");
  for (const _ of "GET backspaced") await page.keyboard.press("Backspace");
  await page.keyboard.insertText("PUT overwritten 2");
  await pasteOver(editor(page), "GET restored");
  await page.reload();
  await expect(sentence(page)).toBeVisible();
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.press("ControlOrMeta+z");
  await chooseFromFileMenu(page, "Drafts");
  await expect(titles(page)).toHaveText(["GET restored", "PUT overwritten 2", "GET backspaced", "PUT emptied 1"]);
});

test("a deleted draft can be brought back, even after a double click", async ({ page }) => {
  for (const script of ["PUT one 1", "PUT two 2", "PUT three 3"]) await openScript(page, script);
  await chooseFromFileMenu(page, "Drafts");
  await page.getByRole("button", { name: "Delete PUT two 2" }).dblclick();
  await expect(titles(page)).toHaveText(["PUT three 3", "PUT one 1"]);
  await page.getByRole("button", { name: "Delete PUT one 1" }).click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Close" }).click();
  await chooseFromFileMenu(page, "Drafts");
  await page.getByRole("button", { name: "Undo deleting PUT two 2" }).click();
  await page.reload();
  await chooseFromFileMenu(page, "Drafts");
  await expect(titles(page)).toHaveText(["PUT three 3", "PUT two 2"]);
});

test("a link with a draft's script leaves the draft alone, and Back returns to it", async ({ page, context }) => {
  const script = "PUT a 1 5\nPUT a 2\nTTL a";
  await openScript(page, script);
  await comparison(page).selectOption("late-deadline");
  await untilStored(page, "late-deadline");
  const [mine] = await stored(page);

  const second = await context.newPage();
  await openScript(second, script, { lesson: "lru" });
  await page.reload();
  await expect(comparison(page), "a reload opens this tab's draft").toHaveValue("late-deadline");
  await openScript(page, script, { mistake: "keeps-old-deadline" });
  await expect(comparison(page)).toHaveValue("keeps-old-deadline");
  expect(await stored(page)).toContain(mine);
  await page.goBack();
  await expect(comparison(page)).toHaveValue("late-deadline");
  await page.goForward();
  await expect(comparison(page)).toHaveValue("keeps-old-deadline");
});

test("Back returns to an example, and a program's replies outlast the comparison", async ({ page }) => {
  await page.goto("");
  await expect(editor(page)).toContainText("PUT cart");
  await page.goto(linkTo({ script: "GET a", output: "None\n" }));
  await expect(otherReplies(page)).toHaveText(["None"]);
  await page.goBack();
  await expect(editor(page)).toContainText("PUT cart");
  await page.goForward();
  await page.getByRole("button", { name: "Stop comparing" }).click();
  await chooseFromFileMenu(page, "Drafts");
  await page.locator(".draft", { hasText: "a program's replies" }).click();
  await expect(otherReplies(page)).toHaveText(["None"]);
});
