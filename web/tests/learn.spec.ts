import { paths } from "../src/learn/paths";
import { expect, test } from "./fixture";
import { editor, keyRows, replaceText, replies } from "./playground";

// Worked out from the lessons' rules, in the order of the stops.
const answers = { ttl: ["18", "nil", "2", "new", "nil", "2", "0"], lru: ["1", "2", "1", "nil", "3", "1"] };

for (const lesson of ["ttl", "lru"] as const) {
  test(`the ${lesson} path hides each reply until it is predicted, and ends in the lab`, async ({ page }) => {
    await page.goto(`#learn/${lesson}`);
    for (const [i, stop] of paths[lesson].stops.entries()) {
      await expect(page.getByRole("heading", { name: stop.title })).toBeVisible();
      await expect(replies(page).last()).toHaveText("?");
      await page.getByLabel("What will").fill(answers[lesson][i] ?? "");
      await page.keyboard.press("Enter");
      await expect(page.getByRole("region", { name: "Outcome" })).toContainText("Right.");
      await expect(replies(page).last()).toContainText(answers[lesson][i] ?? "");
      if (stop.mistake) {
        await page.getByRole("button", { name: "See it done wrong" }).click();
        await expect(page.getByRole("button", { name: "First difference" })).toBeVisible();
        await page.goBack();
        await page.getByRole("button", { name: "Show me" }).click();
      }
      await page.getByRole("link", { name: stop.lab ? "Open the lab" : "Next" }).click();
    }
    await expect(page).toHaveURL(/#lab\/e/);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  });
}

test("the time left is shown only once it has been predicted", async ({ page }) => {
  await page.goto("#learn/ttl/deadline");
  const timeLeft = keyRows(page).locator(".left");
  await expect(timeLeft).toHaveText("?");
  await expect(page.getByRole("main")).not.toContainText("18");
  await page.getByRole("button", { name: "Show me" }).click();
  await expect(timeLeft).toHaveText("18 s");
});

test("a guess is judged on the edited script, which survives a reload", async ({ page }) => {
  await page.goto("#learn/ttl/deadline");
  await replaceText(editor(page), "PUT a 1 7\nTTL a");
  await page.getByLabel("What will TTL a reply?").fill("18");
  await page.getByRole("button", { name: "Check" }).click();
  await expect(page.getByRole("heading", { name: /Not 18\.\s*TTL a replies 7/ })).toBeFocused();
  await page.reload();
  await expect(editor(page)).toContainText("PUT a 1 7");
  await expect(page.getByRole("link", { name: "1. A deadline, not a countdown (done)" })).toBeVisible();
  await page.getByRole("button", { name: "Restore the script" }).click();
  await expect(editor(page)).toContainText("PUT a 1 30");
});
