// A view or a link that is late to arrive must not take over the entry that the user has moved on to.
import type { Page } from "@playwright/test";
import { expect, linkTo, test } from "./fixture";
import { editor } from "./playground";

const gradeHeading = (page: Page) => page.getByRole("heading", { name: "Grade your solution" });

for (const [address, file, arrived] of [
  ["#learn/ttl", "**/learn-*.js", ".learn"],
  ["#lab/expiry", "**/lab-*.js", ".lab"],
] as const) {
  test(`${address} loads between Back and the news of it, and Back still holds`, async ({ page }) => {
    await page.addInitScript(() => {
      const hold = (event: Event) => event.isTrusted && "held" in window && event.stopImmediatePropagation();
      addEventListener("hashchange", hold, { capture: true });
    });
    await page.goto("#grade");
    await expect(gradeHeading(page)).toBeVisible();
    const requested = new Promise<() => Promise<void>>((resolve) =>
      page.route(file, (route) => resolve(() => route.continue())),
    );
    await page.goto(address);
    const release = await requested;
    await page.evaluate(() => Object.assign(window, { held: true }));
    await page.goBack();
    await release();
    await expect(page.locator(arrived)).toBeVisible();
    await page.evaluate(() => dispatchEvent(new Event("hashchange")));
    await expect(page).toHaveURL(/#grade$/);
    await expect(gradeHeading(page)).toBeVisible();
  });
}

test("a link that is left before it is unpacked stays shut", async ({ page }) => {
  await page.goto("#grade");
  await expect(gradeHeading(page)).toBeVisible();
  await page.evaluate(
    (link) =>
      new Promise<void>((resolve) => {
        const text = Response.prototype.text;
        Response.prototype.text = async function () {
          const json = await text.call(this);
          history.back();
          await new Promise((left) => addEventListener("hashchange", left));
          setTimeout(resolve);
          return json;
        };
        location.hash = link;
      }),
    linkTo({ script: "PUT late 1" }),
  );
  await expect(page).toHaveURL(/#grade$/);
  await page.getByRole("link", { name: "Play" }).click();
  await expect(editor(page)).toContainText("PUT cart");
});
