import { expect, expectAccessible, test } from "./fixture";
import { chooseFromFileMenu, editor, openScript, position, replaceText, replies } from "./playground";

test("axe finds nothing in the playground, a comparison or a dialog", async ({ page }) => {
  await page.goto("");
  await expect(replies(page).first()).toBeVisible();
  await expectAccessible(page);
  const crowd = Array.from({ length: 9 }, (_, i) => `RPUSH key${i} x`).join("; ");
  await openScript(page, `MAXKEYS 9; ${crowd}; FOO; SET a 1; DBSIZE`, { mistake: "evicts-late", step: 12 });
  await expect(page.locator(".open-point").first()).toBeVisible();
  await expectAccessible(page);
  await chooseFromFileMenu(page, "Drafts");
  await expectAccessible(page);
});

test("axe finds nothing in a guided stop, before or after the reply", async ({ page }) => {
  await page.goto("#learn/ttl/redis");
  await expect(replies(page).last()).toHaveText("?");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Show me" }).click();
  await expect(page.getByRole("region", { name: "Outcome" })).toBeVisible();
  await expectAccessible(page);
});

test("the keyboard alone gets into the editor, out of it and along the timeline", async ({ page }) => {
  await openScript(page, "PUT a 1");
  async function tabTo(target: ReturnType<typeof editor>): Promise<void> {
    const isFocused = (): Promise<boolean> => target.evaluate((element) => element === document.activeElement);
    for (let stops = 0; stops < 100 && !(await isFocused()); stops++) await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
  }
  await tabTo(editor(page));
  await page.keyboard.type("\nGET a");
  await expect(replies(page)).toHaveText(["OK", "1"]);
  await tabTo(page.getByRole("slider", { name: "Timeline step" }));
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expect(position(page)).toHaveText("Step 1 of 2");
});

test("the theme follows the system until one is chosen", async ({ page }) => {
  await page.goto("");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(246, 245, 241)");
  await page.getByRole("button", { name: "Switch to dark" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(17, 22, 24)");
});

test("a short script's reply is drawn in the frame of its keystroke, and a long one is left to the worker", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const noteReply = (): void => {
      document.body.dataset.inFirstFrame = document.querySelector(".step .exchange")?.textContent ?? "";
    };
    addEventListener("input", () => requestAnimationFrame(noteReply), { capture: true });
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...args: unknown[]) {
      if (JSON.stringify(args[0]).includes("PUT many")) document.body.dataset.sentToWorker = "";
      Reflect.apply(post, this, args);
    };
  });
  await openScript(page, "PUT a 1");
  await replaceText(editor(page), "PUT b 1");
  await page.waitForFunction(() => "mayfly" in globalThis);
  await page.keyboard.type("2");
  await expect(page.locator("body")).toHaveAttribute("data-in-first-frame", /PUT b 12/);

  // Such an answer comes before the editor has measured its wrapped lines.
  await openScript(
    page,
    Array(20)
      .fill(`PUT wrapped ${"x".repeat(120)}`)
      .join("; "),
  );
  await expect(position(page)).toHaveText("Step 20 of 20");
  await expect(page.locator(".cm-line.selected")).toBeInViewport();

  await replaceText(editor(page), "PUT many 1\n".repeat(300));
  await expect(position(page)).toHaveText("Step 300 of 300");
  await expect(page.locator("body")).toHaveAttribute("data-sent-to-worker");
});

test("the File menu leads to the licence notices of what the site bundles", async ({ page }) => {
  await page.goto("");
  const opened = page.waitForEvent("popup");
  await chooseFromFileMenu(page, "Licences");
  const notices = await (await opened).locator("body").innerText();
  for (const part of ["Go's runtime", "github.com/syumai/workers", "@codemirror/view", "preact", "pyodide"]) {
    expect(notices).toContain(`=\n${part}`);
  }
  expect(notices).toContain("Permission is hereby granted");
});
