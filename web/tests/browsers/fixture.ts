import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { builtSite, policyFor, type Site, serve } from "../site";
import type { Browser, Driver } from "./driver";
import { chromium, firefox } from "./puppeteer";
import { Tab } from "./tab";
import { webkit } from "./webkit";

const browsers: Record<string, Browser> = { firefox, webkit, chromium };

/** Playwright's runner, with a system's browser in place of Playwright's own. Each project is named for its browser. */
export const test = base.extend<{ tab: Tab }, { installed: Browser; site: Site; driver: Driver }>({
  installed: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use, { project: { name } }) => {
      const browser = browsers[name];
      if (!browser) throw new Error(`no browser is named ${name}`);
      const cure = browser.missing();
      if (cure) {
        const message = `These tests need ${name}: ${cure}.`;
        if (process.env.MAYFLY_NO_SKIP === "1") throw new Error(message);
        console.log(message);
        base.skip();
      }
      await use(browser);
    },
    { scope: "worker" },
  ],
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: as above.
    async ({}, use) => {
      const site = await serve(builtSite, policyFor);
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  driver: [
    async ({ installed }, use, { project, workerIndex }) => {
      const profile = join(project.outputDir, `profile-${workerIndex}`);
      mkdirSync(profile, { recursive: true });
      const driver = await installed.launch(profile);
      await use(driver);
      await driver.quit();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  // Every test also shows that nothing logs an uncaught error.
  tab: async ({ driver, site }, use) => {
    await use(new Tab(driver, site.url));
    expect(driver.errors.splice(0).slice(0, 5)).toEqual([]);
  },
});
