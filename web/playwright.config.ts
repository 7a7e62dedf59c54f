import { defineConfig } from "@playwright/test";
import { launchOptions, shellOptions } from "./tests/browser";

// The exact replies, the isolation of a learner's code and the service worker are checked in the browser that users run.
const inWholeBrowser = ["bytes.spec.ts", "grade-sandbox.spec.ts", "offline.spec.ts"];

export default defineConfig({
  testDir: "tests",
  outputDir: "../test-results",
  workers: 2,
  forbidOnly: true,
  grepInvert: process.env.MAYFLY_TEST_ALL === "1" ? [] : /@slow/,
  reporter: "list",
  // Only a failing test waits this long, so the limits allow for a slow, shared machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  // A service worker would hide requests from page.route; the offline tests allow it again.
  use: { serviceWorkers: "block", viewport: { width: 1280, height: 800 } },
  projects: [
    { name: "chromium", testMatch: inWholeBrowser, use: { launchOptions } },
    { name: "shell", testIgnore: [...inWholeBrowser, "**/tests/browsers/**"], use: { launchOptions: shellOptions } },
  ],
});
