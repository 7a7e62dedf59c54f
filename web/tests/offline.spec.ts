import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "./fixture";
import { GradePage, hasStoredPython } from "./grade-page";
import { editor, replaceText, replies } from "./playground";
import { builtSite, serve } from "./site";

test.use({ serviceWorkers: "allow" });

function rewrite(file: string, from: string | RegExp, to: string): void {
  writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
}

test("picks up a new version, and works with the server gone", async ({ page }, info) => {
  const folder = info.outputPath("site");
  cpSync(builtSite, folder, { recursive: true });
  const site = await serve(folder);
  await page.goto(site.url);
  await replaceText(editor(page), "PUT a 1 5\nTTL a");
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  // A new build differs in a file, and in that file's hash in the service worker.
  rewrite(`${folder}/index.html`, "<body>", '<body data-version="2">');
  rewrite(`${folder}/sw.js`, /index\.html["`],\s*"?revision"?:\s*["`]/, "$&2");
  await page.reload();
  await page.getByRole("button", { name: "Reload" }).click();
  await expect(page.locator("body")).toHaveAttribute("data-version", "2");

  site.close();
  await page.reload();
  await expect(replies(page)).toHaveText(["OK", "5"]);
  for (const view of ["Learn", "Grade", "Lab"]) {
    await page.getByRole("link", { name: view }).click();
    await expect(page).toHaveTitle(new RegExp(view));
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  }
});

// A page that loads just as the service worker starts is in the same state.
test("Python is stored from a page that bypasses the service worker, as after a hard reload", async ({ page }) => {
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
