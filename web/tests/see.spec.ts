import { expect, test } from "./fixture";
import { editor, keyRows, openScript, position, replies, sentence } from "./playground";

test("opens on a working example that shows dead keys still stored", async ({ page }) => {
  await page.goto("");
  await expect(replies(page)).toHaveText(["OK", "OK", "OK", "tea", "OK", "ada", "<nil>", "1", "name=ada"]);
  await expect(keyRows(page)).toHaveText([/cart\s*tea\s*dead since 5 s/, /code\s*x7\s*dead since 8 s/, /no deadline/]);
  await expect(page.locator(".lane[data-key=cart] .span")).toHaveClass([/live/, /dead/]);
  await expect(page.locator(".lane-labels[data-key=cart] text")).toHaveText(["until 5 s", "5 s", "found by GET"]);
  await expect(page.locator(".lane-labels[data-key=code]")).toContainText("swept");
  await expect(page.locator(".clock text")).toHaveText(["0 s", "10 s"]);
});

test("every example runs, and the four named checks are among them", async ({ page }) => {
  await page.goto("");
  const menu = page.getByLabel("Example");
  await expect(sentence(page)).toBeVisible();
  const titles = await menu.locator("optgroup option").allTextContents();
  expect(titles).toEqual(
    expect.arrayContaining(["ttl-overwrite", "expired-vs-no-ttl", "sweep-accounting", "eviction-off-by-one"]),
  );
  for (const title of titles) {
    await menu.selectOption(title);
    await expect(replies(page).first()).toBeVisible();
    await expect(replies(page).filter({ hasText: /^ERR/ })).toHaveCount(0);
  }
  await menu.selectOption("The sampled expiry cycle");
  await expect(page.locator(".lane-labels[data-key=a]")).toContainText("sampled at 0.2 s");
  await menu.selectOption("LFU keeps the popular key");
  await expect(sentence(page)).toContainText("once was evicted by allkeys-lfu");
  await expect(page.getByRole("columnheader", { name: "LFU counter" })).toBeVisible();
  await menu.selectOption("A limit in bytes");
  await expect(replies(page).last()).toContainText("OOM");
  await expect(page.getByText(/of 200 bytes/)).toBeVisible();
});

test("steps by cursor, keys, buttons, slider, timeline and play", async ({ page }) => {
  await openScript(page, "MAXKEYS 2; SET a 1; SET b 2; # a comment; WAIT 1000; GET a; SET c 3");
  await expect(sentence(page)).toContainText("b was evicted: last used at 0 s, before a at 1 s");
  await editor(page).getByText("a comment").click();
  await expect(position(page)).toHaveText("Step 3 of 6");
  await expect(keyRows(page)).toHaveText([/^a.*next$/, /^b.*2$/]);
  await expect(page.getByText("2 of 2 keys, full")).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await expect(position(page)).toHaveText("Step 4 of 6");
  await page.keyboard.press("F8");
  await expect(keyRows(page)).toHaveText([/^b.*next$/, /^a.*1 s2$/]);
  await page.getByRole("button", { name: "Previous step" }).click();
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".cm-line.selected")).toHaveText("SET b 2");
  await page.getByRole("slider", { name: "Step", exact: true }).fill("0");
  await expect(page.getByText("No key is stored.")).toBeVisible();
  await page.locator(".command", { hasText: "WAIT" }).click();
  await expect(position(page)).toHaveText("Step 4 of 6");
  await page.getByRole("button", { name: "Play" }).click();
  await expect(position(page)).toHaveText("Step 6 of 6");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
});

test("play starts again from the end, and can be paused", async ({ page }) => {
  // Long enough to be still playing, however slow the machine.
  await openScript(page, Array(500).fill("PUT a 1").join("; "));
  await expect(position(page)).toHaveText("Step 500 of 500");
  await page.getByRole("button", { name: "Play" }).click();
  await expect(position(page)).toHaveText(/^Step [1-9]\d? of 500$/);
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
});

test("shows replies as values or bytes, in the detected lesson or a chosen one", async ({ page }) => {
  await openScript(page, "GET a; SET a 1; GET a");
  await expect(replies(page)).toHaveText(["(nil)", "OK", '"1"']);
  await page.getByRole("radio", { name: "Bytes" }).check();
  await expect(replies(page)).toHaveText(["$-1\\r\\n", "+OK\\r\\n", "$1\\r\\n1\\r\\n"]);
  await page.getByLabel(/^Lesson/).selectOption("ttl");
  await expect(replies(page)).toHaveText(["<nil>\\n", "OK\\n", "1\\n"]);
});

test("names an open point and offers the other reading", async ({ page }) => {
  await openScript(page, "MAXKEYS 2; SET a 1; SET b 2; GET a; SET c 3; GET a", { step: 5 });
  await expect(replies(page).last()).toHaveText("(nil)");
  await page.getByLabel("The lesson leaves this open").selectOption("least-recent");
  await expect(replies(page).last()).toHaveText('"1"');
  await page.getByRole("button", { name: "Next step" }).click();
  await page.getByLabel("Another reading is in use").selectOption("first-created");
  await expect(page.locator(".open-point")).toHaveCount(0);
});

test("at 100,000 commands it draws only what is in view, and still answers @slow", async ({ page }) => {
  await openScript(page, Array.from({ length: 100_000 }, (_, i) => `PUT k${i} v${i} 5`).join("\n"));
  await expect(position(page)).toHaveText("Step 100000 of 100000");
  await expect(page.locator(".lane[data-key=k99999] .created")).toBeVisible();
  await expect(page.locator(".cm-line.selected")).toBeInViewport();
  for (const drawn of [page.locator(".lane"), keyRows(page), replies(page)])
    expect(await drawn.count()).toBeLessThan(200);
  await page.locator(".keyspace-box").evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await expect(keyRows(page).last()).toContainText("k99999");
  await editor(page).press("Control+End");
  await page.keyboard.type("0");
  await expect(sentence(page)).toContainText("it will die at 50 s");
  await page.keyboard.insertText("\nLIST");
  await expect(page.getByText("over the playground's limit of 100,000 commands")).toBeVisible();
});
