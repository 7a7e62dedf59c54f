// Offline use, once nothing of the first visit is left in memory.
import { mkdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { linkTo } from "../fixture";
import { hasStoredPython } from "../grade-page";
import { builtSite, policyFor, serve } from "../site";
import { test } from "./fixture";
import { editor, replies, Tab } from "./tab";

async function runsPython(tab: Tab): Promise<void> {
  await tab.openProgram({ language: "python", source: "print(6 * 7)" });
  expect(await tab.resultOf("Run once")).toContain("42");
}

test("every view works with the server gone, after a full exit of the browser", async ({ installed }, info) => {
  const profile = info.outputPath("profile");
  mkdirSync(profile);
  const site = await serve(builtSite, policyFor);
  async function inBrowser(use: (tab: Tab) => Promise<void>): Promise<void> {
    const driver = await installed.launch(profile);
    try {
      await use(new Tab(driver, site.url));
      expect(driver.errors).toEqual([]);
    } finally {
      await driver.quit();
    }
  }

  await inBrowser(async (tab) => {
    await tab.open(linkTo({ script: "PUT a 1 30\nNOW 12\n" }));
    await tab.shows(replies, /OK\nOK/);
    await tab.click(`${editor} .cm-line:last-child`);
    await tab.type("TTL a");
    await tab.shows(replies, "18");
    await runsPython(tab);
    await expect.poll(() => tab.call(hasStoredPython)).toBe(true);
  }).finally(() => site.close());

  await inBrowser(async (tab) => {
    await tab.open("#play");
    await tab.shows(replies, /OK\nOK\n18/);
    await tab.shows(editor, "TTL a");
    await tab.open("#learn/ttl/deadline");
    await tab.shows(replies, "?");
    await tab.open(linkTo({ view: "lab", state: { numbers: { keys: 200, requests: 2000 } } }));
    await tab.shows('[aria-label="Results"] figure', /\d/);
    await runsPython(tab);
    await tab.openProgram({ language: "javascript", source: 'console.log("OK");', script: "PUT a 1" });
    await tab.click("button", "Step through");
    await tab.shows('.debug-code [role="status"]', "Every reply is right");
  });
});
