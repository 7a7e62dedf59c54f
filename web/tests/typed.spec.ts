// Nothing that was typed in Grade, Lab or Learn is lost to another tab, a file, a link or a paste.
import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, linkTo, test } from "./fixture";
import { GradePage } from "./grade-page";
import { editor, openScript, pasteOver, replaceText } from "./playground";

const earlier = (page: Page): Locator => page.locator(".earlier .mono");

function press(page: Page, button: string, version: string): Promise<void> {
  return page.locator(".earlier", { hasText: version }).getByRole("button", { name: button, exact: true }).click();
}

test("an older Grade tab saves only what it changes, and two versions of the code are both kept", async ({
  page,
  context,
}) => {
  const older = await GradePage.visit(page);
  await replaceText(older.editor, "# first");
  const newer = await GradePage.visit(await context.newPage());
  await replaceText(newer.editor, "# newer");
  await page.waitForFunction(() => localStorage["mayfly.v1.grade"].includes("# newer"));

  await page.getByRole("combobox", { name: "Lesson" }).selectOption("lru");
  await newer.page.waitForFunction(() => localStorage["mayfly.v1.grade"].includes("lru"));
  await newer.page.reload();
  await expect(newer.editor).toHaveText("# newer");
  await expect(earlier(newer.page)).toHaveCount(0);

  await replaceText(older.editor, "# older");
  await page.reload();
  await expect(older.editor).toHaveText("# older");
  await press(page, "Bring it back", "# newer");
  await expect(older.editor).toHaveText("# newer");
  await expect(earlier(page)).toHaveText(["# older"]);
});

test("code that a starter or a file replaced is kept until it is deleted", async ({ page }) => {
  const view = await GradePage.visit(page);
  await replaceText(view.editor, "# one");
  await view.starter("ttl").click();
  await page.reload();
  await view.starter("lru").click();
  await expect(earlier(page), "a starter is nobody's work").toHaveText(["# one"]);
  await replaceText(view.editor, "# two");
  await view.open("main.js", "// a file\r\n");
  await page.getByRole("radio", { name: "Another language" }).check();
  await page.getByRole("radio", { name: "JavaScript" }).check();
  await expect(earlier(page)).toHaveText(["# two", "# one"]);
  await expectAccessible(page);

  await press(page, "Bring it back", "# one");
  await expect(view.editor).toHaveText("# one");
  await expect(page.getByRole("radio", { name: "Python" })).toBeChecked();
  await page.getByRole("button", { name: "Delete" }).dblclick();
  await press(page, "Undo", "# two");
  await page.reload();
  await press(page, "Delete", "# two");
  await page.reload();
  await expect(view.editor).toHaveText("# one");
  await expect(earlier(page)).toHaveCount(0);
});

test("code that is pasted over or deleted can be brought back after a reload", async ({ page }) => {
  const view = await GradePage.visit(page);
  await replaceText(view.editor, "dead = now > deadline");
  await pasteOver(view.editor, "dead = now >= deadline");
  await pasteOver(view.editor, "print('another program')");
  await view.editor.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.reload();
  await expect(earlier(page)).toHaveText([/another program/, "dead = now >= deadline", "dead = now > deadline"]);
  await page.getByText("Older versions (1)").click();
  await expectAccessible(page);
  await press(page, "Bring it back", "now > d");
  await expect(view.editor).toHaveText("dead = now > deadline");

  await view.editor.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await expect(earlier(page)).toHaveCount(3);
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("End");
  await page.keyboard.type("#");
  await expect(earlier(page), "an edit that was undone leaves no copy").toHaveCount(2);
});

test("every other field keeps what is typed over", async ({ page }) => {
  async function typeOver(field: Locator, text: string): Promise<void> {
    await replaceText(field, text);
    await replaceText(field, "x");
    await page.reload();
    await press(page, "Bring it back", text);
    const held = (box: HTMLElement) => (box instanceof HTMLTextAreaElement ? box.value : box.textContent);
    await expect.poll(() => field.evaluate(held)).toBe(text);
  }
  const view = await GradePage.visit(page);
  await view.setInput("");
  await typeOver(page.getByLabel("Standard input"), "GET my-input");
  await page.getByRole("radio", { name: "Another language" }).check();
  await typeOver(page.getByLabel("Your program's output"), "my output");
  await page.goto("#lab");
  await page.getByLabel("Workload").selectOption("own");
  await typeOver(page.getByRole("textbox", { name: "Script or keys" }), "my own keys");
  await page.goto("#learn/ttl/deadline");
  await typeOver(editor(page), "GET my-script");
});

test("a stop's script is saved with the edit, and not a frame later", async ({ page }) => {
  await page.goto("#learn/ttl/deadline");
  const saved = await editor(page).evaluate((element) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "GET pasted");
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    return localStorage["mayfly.v1.learn"] ?? "";
  });
  expect(saved).toContain("GET pasted");
});

test("with no room to set code aside, a starter leaves the stored draft alone", async ({ page }) => {
  await page.addInitScript(() => {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, value) {
      if (key.includes("earlier")) throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
  });
  const view = await GradePage.visit(page);
  await replaceText(view.editor, "# mine");
  await view.starter("ttl").click();
  await expect(page.getByText("storage is full or switched off")).toBeVisible();
  await expect(earlier(page)).toHaveText(["# mine"]);
  await page.reload();
  await expect(view.editor).toHaveText("# mine");
});

test("an edit of a link's code stays out of the address, outlasts a reload, and is kept beside the draft", async ({
  page,
}) => {
  const view = await GradePage.visit(page);
  await replaceText(view.editor, "# mine");
  const link = linkTo({ view: "grade", state: { version: 1, source: "# theirs" } });
  await page.goto(link);
  await expect(view.editor).toHaveText("# theirs");
  await replaceText(view.editor, "# edited");
  await page.getByRole("link", { name: "Play" }).click();
  await expect(editor(page)).toBeVisible();
  await page.getByRole("link", { name: "Grade" }).click();
  await expect(page).toHaveURL(link);
  await page.reload();
  await expect(view.editor).toHaveText("# edited");

  await replaceText(view.editor, "# edited again");
  await view.button("Back to my draft").click();
  await expect(page).toHaveURL(/#grade$/);
  await page.reload();
  await expect(view.editor).toHaveText("# mine");
  await expect(earlier(page)).toHaveText(["# edited again"]);
});

test("Back leaves a link for the draft, and editing a link costs no earlier version", async ({ page }) => {
  const view = await GradePage.visit(page);
  await replaceText(view.editor, "# kept");
  await view.open("main.py", "# mine");
  await expect(view.editor).toHaveText("# mine");
  await page.goto(linkTo({ view: "grade", state: { version: 1, source: "# kep" } }));
  await expect(view.editor).toHaveText("# kep");
  await view.editor.press("End");
  await page.keyboard.type("t!");
  await page.goBack();
  await expect(view.editor).toHaveText("# mine");
  await expect(page).toHaveURL(/#grade$/);
  await expect(earlier(page)).toHaveText(["# kept!", "# kept"]);
});

test("undo outlasts another view, script, stop or language", async ({ page }) => {
  const go = (name: string): Promise<void> => page.getByRole("link", { name, exact: true }).click();
  await openScript(page, "PUT mine 1");
  await replaceText(editor(page), "oops");
  await go("Learn");
  const stopScript = (await page.locator(".learn").locator(editor(page)).textContent()) ?? "";
  await replaceText(editor(page), "oops");
  await go("Play");
  await expect(page.locator(".play").locator(editor(page))).toHaveText("oops");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText("PUT mine 1");

  await openScript(page, "PUT theirs 2");
  await page.goBack();
  await expect(editor(page)).toHaveText("PUT mine 1");
  await editor(page).press("ControlOrMeta+Shift+Z");
  await expect(editor(page)).toHaveText("oops");

  await go("Learn");
  await page.locator(".learn").locator(editor(page)).press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText(stopScript);

  const view = await GradePage.visit(page);
  await view.open("main.py", "# mine");
  await expect(view.editor).toHaveText("# mine");
  await replaceText(view.editor, "oops");
  await page.getByRole("radio", { name: "Another language" }).check();
  await page.getByRole("radio", { name: "Python" }).check();
  await expect(view.editor).toHaveText("oops");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(view.editor).toHaveText("# mine");
});

test("the lab's workload outlives an older tab and the playground's script", async ({ page, context }) => {
  const text = (tab: Page): Locator => tab.getByRole("textbox", { name: "Script or keys" });
  await page.goto("#lab");
  await page.getByLabel("Workload").selectOption("own");
  const newer = await context.newPage();
  await newer.goto("#lab");
  await text(newer).fill("newer keys");
  await page.waitForFunction(() => localStorage["mayfly.v1.lab"].includes("newer keys"));

  await page.getByRole("radio", { name: "Expiry" }).check();
  await text(page).fill("older keys");
  await page.getByRole("button", { name: "Use the playground’s script" }).click();
  await page.reload();
  await expect(earlier(page)).toHaveText(["older keys", "newer keys"]);
  await press(page, "Bring it back", "newer keys");
  await expect(text(page)).toHaveValue("newer keys");
});

test("a stop's script outlives an older tab and being restored", async ({ page, context }) => {
  await page.goto("#learn/ttl/deadline");
  await expect(editor(page)).toBeVisible();
  const newer = await context.newPage();
  await newer.goto(page.url());
  await replaceText(editor(newer), "GET newer");
  await page.waitForFunction(() => localStorage["mayfly.v1.learn"]?.includes("GET newer"));

  await page.getByRole("button", { name: "Show me" }).click();
  await expect(page.getByRole("link", { name: /^1\..*\(done\)/ })).toBeVisible();
  await replaceText(editor(page), "GET older");
  await page.getByRole("button", { name: "Restore the script" }).click();
  await page.reload();
  await expect(earlier(page)).toHaveText(["GET older", "GET newer"]);
  await press(page, "Bring it back", "GET newer");
  await expect(editor(page)).toHaveText("GET newer");
});
