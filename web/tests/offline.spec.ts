import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixture";
import { GradePage, hasStoredPython } from "./grade-page";
import { editor, replaceText, replies } from "./playground";
import { builtSite, type Site, serve } from "./site";

test.use({ serviceWorkers: "allow" });

function rewrite(file: string, from: string | RegExp, to: string): void {
  writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
}

/** Opens a copy of the site until it is stored. A new build differs in a file, and in that file's hash in the service worker. */
async function install(page: Page, folder: string): Promise<Site & { publish(version: number): void }> {
  cpSync(builtSite, folder, { recursive: true });
  const site = await serve(folder);
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  function publish(version: number): void {
    rewrite(`${folder}/index.html`, /<body.*?>/, `<body data-version="${version}">`);
    rewrite(`${folder}/sw.js`, /index\.html["`],\s*"?revision"?:\s*["`]/, `$&v${version}`);
  }
  return { ...site, publish };
}

const offer = (page: Page): Locator => page.locator(".notice", { hasText: "A new version of Mayfly is ready" });
const accept = (page: Page): Promise<unknown> =>
  Promise.all([page.waitForEvent("load"), offer(page).getByRole("button", { name: "Reload" }).click()]);
const versionOf = (page: Page): Promise<string | null> => page.locator("body").getAttribute("data-version");
const lookForUpdate = (page: Page): Promise<void> =>
  page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));

test("a new version is offered until it is taken, keeps the draft, and works with the server gone @slow", async ({
  page,
}, info) => {
  const site = await install(page, info.outputPath("site"));
  await lookForUpdate(page);
  await expect(editor(page)).toBeVisible();
  await expect(offer(page), "the first version is no update").toHaveCount(0);

  site.publish(2);
  await page.reload();
  await offer(page).getByRole("button", { name: "Dismiss" }).click();
  await page.reload();
  await expect(offer(page)).toBeVisible();
  expect(await versionOf(page), "the old version stays whole until then").toBeNull();
  await replaceText(editor(page), "PUT a 1 5\nTTL a");
  await accept(page);
  expect(await versionOf(page)).toBe("2");

  site.close();
  await page.reload();
  await expect(replies(page)).toHaveText(["OK", "5"]);
  await expect(offer(page)).toHaveCount(0);
  for (const view of ["Learn", "Grade", "Lab"]) {
    await page.getByRole("link", { name: view }).click();
    await expect(page).toHaveTitle(new RegExp(view));
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  }
});

test("open tabs are offered only a whole version, and each reloads when its user says @slow", async ({
  page,
  context,
}, info) => {
  const folder = info.outputPath("site");
  const site = await install(page, folder);
  const other = await context.newPage();
  await other.goto(site.url);
  await expect(editor(other)).toBeVisible();

  site.publish(2);
  renameSync(`${folder}/index.html`, `${folder}/not-yet-uploaded`);
  await lookForUpdate(page);
  await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).installing)).toBeNull();
  await expect(offer(page)).toHaveCount(0);

  renameSync(`${folder}/not-yet-uploaded`, `${folder}/index.html`);
  await lookForUpdate(page);
  await accept(page);
  expect(await versionOf(page)).toBe("2");
  await expect(offer(other)).toBeVisible();
  expect(await versionOf(other)).toBeNull();
  await accept(other);
  expect(await versionOf(other)).toBe("2");
  site.close();
});

// A page that loads just as the service worker starts is in the same state.
test("Python is stored from a page that bypasses the service worker, as after a hard reload @slow", async ({
  page,
}) => {
  const site = await serve();
  await page.goto(`${site.url}#grade`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const devtools = await page.context().newCDPSession(page);
  await Promise.all([page.waitForEvent("load"), devtools.send("Page.reload", { ignoreCache: true })]);
  expect(await page.evaluate(() => navigator.serviceWorker.controller)).toBeNull();

  const view = await GradePage.visit(page, `${site.url}#grade`);
  await view.setInput("");
  expect((await view.runOnce("main.py", "print(6 * 7)")).stdout).toBe("42\n");
  await expect.poll(() => page.evaluate(hasStoredPython)).toBe(true);
  site.close();
});
