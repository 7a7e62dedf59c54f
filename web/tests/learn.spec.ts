import type { Locator, Page } from "@playwright/test";
import { pathNames, paths } from "../src/learn/paths";
import { expect, test } from "./fixture";
import { editor, keyRows, position, replaceText, replies } from "./playground";

// Worked out from the lessons' rules, in the order of the stops.
const answers = {
  ttl: ["18", "nil", "2", "new", "nil", "2", "0"],
  expiry: ["17500", "bob", "-1", "7", "2", "nil"],
  lru: ["1", "2", "1", "nil", "3", "1"],
};

const outcome = (page: Page): Locator => page.getByRole("region", { name: "Outcome" });
const giveaways = (page: Page): Locator => page.locator(".keyspace, .span.dead, .glyph.evicted, .glyph.expired");
const pathEnd = (page: Page): Locator => page.getByRole("region", { name: "End of the path" });

async function predict(page: Page, guess: string): Promise<void> {
  await expect(page.getByRole("button", { name: "Check" })).toBeEnabled();
  await page.getByLabel("What will").fill(guess);
  await page.keyboard.press("Enter");
}

for (const lesson of pathNames) {
  test(`the ${lesson} path gives no answer away, and ends at its starter`, async ({ page }) => {
    await page.goto(`#learn/${lesson}`);
    const { stops, title } = paths[lesson];
    for (const [i, stop] of stops.entries()) {
      const answer = answers[lesson][i] ?? "";
      await expect(page.getByRole("heading", { name: stop.title })).toBeVisible();
      await expect(replies(page).last()).toHaveText("?");
      await expect(giveaways(page)).toHaveCount(0);
      await expect(replies(page).filter({ hasText: answer })).toHaveCount(0);
      await predict(page, answer);
      await expect(outcome(page)).toContainText("Right.");
      await expect(replies(page).last()).toContainText(answer);
      await expect(giveaways(page)).not.toHaveCount(0);
      if (stop.mistake) {
        await page.getByRole("button", { name: "See it done wrong" }).click();
        await expect(page.getByRole("button", { name: "First difference" })).toBeVisible();
        await page.goBack();
        await expect(outcome(page)).toContainText("Right.");
      }
      if (stop !== stops.at(-1)) await page.getByRole("link", { name: "Next" }).click();
    }
    await expect(pathEnd(page)).toContainText(`You have completed “${title}”`);
    await expect(page.getByRole("link", { name: `${title} (complete)`, exact: true })).toBeVisible();
    await page.getByRole("button", { name: "Open the starter in Grade" }).click();
    await expect(page.locator(".grade").getByLabel("Lesson")).toHaveValue(lesson);
    await expect(page.locator(".grade .cm-content")).toContainText("import");
  });
}

test("the starter sets the learner's program aside, and opens only once", async ({ page }) => {
  const code = page.locator(".grade .cm-content");
  await page.goto("#grade");
  const file = { name: "mine.js", mimeType: "text/plain", buffer: Buffer.from("console.log('mine')") };
  await page.locator(".grade input[type=file]").setInputFiles(file);
  await expect(code).toHaveText("console.log('mine')");
  await page.goto("#learn/lru/redis");
  await page.getByRole("button", { name: "Show me" }).click();
  await expect(pathEnd(page)).toContainText("5 stops still to do");
  await expect(page.getByRole("link", { name: "Open the lab" })).toHaveAttribute("href", "#lab/eviction");
  await page.getByRole("button", { name: "Open the starter in Grade" }).click();
  await expect(code).toContainText("const ");
  await page.getByRole("button", { name: "Bring it back" }).click();
  await page.goBack();
  await page.goForward();
  await page.reload();
  await expect(code).toHaveText("console.log('mine')");
});

test("the card follows the script as it is edited, and is as it was left after a reload", async ({ page }) => {
  await page.goto("#learn/ttl/deadline");
  await expect(position(page)).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("18");
  await predict(page, "18 s");
  await expect(page.getByRole("heading", { name: /Right\.\s*TTL a replies 18/ })).toBeFocused();
  await expect(keyRows(page).locator(".left")).toHaveText("18 s");

  await replaceText(editor(page), "NOW 100\nPUT a 1 30\nNOW 129\nTTL a");
  await expect(outcome(page).getByRole("heading")).toHaveText("TTL a replies 1");
  await expect(outcome(page)).toContainText("a is live until its deadline at 130 s");
  await expect(outcome(page)).not.toContainText("18");
  await expect(editor(page)).toBeFocused();

  await page.getByRole("button", { name: "Predict again" }).click();
  await expect(page.getByLabel("What will")).toBeFocused();
  await predict(page, "18");
  await page.reload();
  await expect(outcome(page).getByRole("heading")).toHaveText("No: you said “18”. TTL a replies 1");
  await page.getByRole("button", { name: "Restore the script" }).click();
  await expect(outcome(page).getByRole("heading")).toHaveText("TTL a replies 18");
});

test("either side of a tie is right, and Learn opens where it was left", async ({ page }) => {
  await page.goto("#learn/lru/ties");
  await predict(page, "1");
  await expect(outcome(page)).toContainText("Right: the lesson allows 1 too. Here GET a replies (nil)");
  await expect(outcome(page)).toContainText("created first");
  await page.getByRole("button", { name: "Previous step" }).click();
  await page.getByLabel("The lesson leaves this open").selectOption("least-recent");
  await expect(outcome(page)).toContainText('Right. GET a replies "1"');
  await expect(outcome(page)).not.toContainText("created first");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.reload();
  await page.getByRole("link", { name: "Learn" }).click();
  await expect(page).toHaveURL(/#learn\/lru\/ties$/);
  await expect(outcome(page)).toContainText('Right. GET a replies "1"');
});

test("progress that was stored without guesses or a place still opens", async ({ page }) => {
  const stored = '{"ttl/deadline":{"done":true},"ttl/lazy":{"script":"PUT mine 1\\nGET mine","done":false}}';
  await page.addInitScript((text) => localStorage.setItem("mayfly.v1.learn", text), stored);
  await page.goto("#learn");
  await expect(page.getByRole("link", { name: "1. A deadline, not a countdown (done)" })).toBeVisible();
  await expect(page.getByLabel("What will GET mine reply?")).toBeVisible();
});
