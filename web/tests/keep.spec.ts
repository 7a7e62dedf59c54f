import { readFileSync } from "node:fs";
import { expect, linkTo, test } from "./fixture";
import {
  chooseFromFileMenu,
  downloaded,
  editor,
  openScript,
  otherReplies,
  position,
  replaceText,
  replies,
} from "./playground";

const sample = (name: string): string => readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8").trim();

test("a share link holds the script, lesson, step and comparison", async ({ page, browser }) => {
  await openScript(page, "SET é 1; EXPIRE é 5; SET é 2; TTL é");
  await page.getByLabel(/^Lesson/).selectOption("ttl");
  await page.getByLabel("Compare with").selectOption("keeps-old-deadline");
  await editor(page).getByText("EXPIRE").click();
  await expect(position(page)).toHaveText("Step 2 of 4");
  await page.getByRole("button", { name: "Share" }).click();
  const stranger = await browser.newPage();
  await stranger.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(otherReplies(stranger)).toHaveText(["OK", "1", "OK", "5"]);
  await expect(position(stranger)).toHaveText("Step 2 of 4");
  await expect(stranger.getByLabel(/^Lesson/)).toHaveValue("ttl");
  await stranger.close();
});

test("a draft survives a reload, a link and a second tab", async ({ page, context }) => {
  await page.goto("");
  await replaceText(editor(page), "PUT mine 1");
  await page.reload();
  await expect(editor(page)).toHaveText("PUT mine 1");

  const second = await context.newPage();
  await second.goto(page.url());
  await replaceText(editor(second), "PUT second 2");
  await chooseFromFileMenu(second, "Drafts");
  await replaceText(editor(page), "PUT first 3");

  await openScript(page, "PUT theirs 4");
  await replaceText(editor(page), "PUT theirs 5");
  await page.reload();
  await chooseFromFileMenu(page, "Drafts");
  await expect(page.locator(".draft .mono")).toHaveText(["PUT theirs 5", "PUT first 3", "PUT second 2"]);
  await page.locator(".draft", { hasText: "first" }).click();
  await expect(editor(page)).toHaveText("PUT first 3");
});

test("with storage full, the user is told and the draft outlives a link", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.goto("");
  await replaceText(editor(page), "PUT mine 1");
  await openScript(page, "PUT theirs 2");
  await expect(page.getByText("storage is full or switched off")).toBeVisible();
  await chooseFromFileMenu(page, "Drafts");
  await expect(page.locator(".draft .mono")).toHaveText(["PUT theirs 2", "PUT mine 1"]);
});

test("version 1 samples of a draft and a link open", async ({ page }) => {
  await page.addInitScript((stored) => Object.assign(localStorage, stored), JSON.parse(sample("draft-v1.json")));
  await page.goto("");
  await expect(replies(page)).toHaveText(["OK", "OK", "OK", '"1"', "OK", '"1"']);
  await expect(position(page)).toHaveText("Step 5 of 6");
  await expect(page.getByLabel("Compare with")).toHaveValue("read-no-touch");
  await page.goto(sample("link-v1.txt"));
  await expect(otherReplies(page)).toHaveText(["OK", "OK", "5"]);
  await expect(position(page)).toHaveText("Step 2 of 3");
  await expect(page.getByLabel("Compare with")).toHaveValue("keeps-old-deadline");
  await expect(page.getByLabel("Another reading is in use")).toHaveValue("yes");
});

test("exports a run as a pair or a case", async ({ page }) => {
  const script = 'SET a "\\xff"\nGET a\nDBSIZE';
  await openScript(page, script);
  expect(await downloaded(page, "Export an .in/.out pair", 2)).toEqual({
    "case.in": Buffer.from(script),
    "case.out": Buffer.from("+OK\r\n$1\r\n\xff\r\n:1\r\n", "latin1"),
  });
  expect(String((await downloaded(page, "Export a .txtar case", 1))["case.txtar"])).toContain("DBSIZE  -> :1\n");
});

test("a bad link gets a message and leaves the draft alone", async ({ page }) => {
  await openScript(page, "PUT mine 1");
  for (const [link, message] of [
    [linkTo({ script: "PUT a 1 5\nGET a" }).slice(0, -6), "damaged"],
    [linkTo({ script: "#".repeat(64 << 20) }), "limit of 8 MiB"],
    [linkTo({ script: 5 }), "damaged"],
    [linkTo({ script: "#".repeat((8 << 20) + 1) }), "limit of 8 MiB"],
    ["#v2.AAAA", "newer version"],
  ] as const) {
    await page.goto(link);
    await expect(page.locator(".notice")).toContainText(message);
    await expect(editor(page)).toHaveText("PUT mine 1");
  }
});

test("a wasm file that fails to load gets a message, and can be tried again", async ({ page, context }) => {
  await context.route("**/browser-*.wasm", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.goto("");
  await expect(page.getByRole("heading", { name: /The engine did not load.*404/ })).toBeVisible();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(replies(page).last()).toHaveText("name=ada");
});

test("a run that never ends gives way to the next script", async ({ page }) => {
  // No script hangs the engine, so the question about this one is kept from it.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...args: unknown[]) {
      if (JSON.stringify(args[0]).includes("endless")) document.title = "stuck";
      else Reflect.apply(post, this, args);
    };
  });
  await openScript(page, "PUT a 1");
  await replaceText(editor(page), "GET endless");
  await expect(page).toHaveTitle("stuck");
  await replaceText(editor(page), "PUT b 2\nGET b");
  await expect(replies(page)).toHaveText(["OK", "2"]);
  await expect(page.getByRole("alert")).toHaveText([""]);
});
