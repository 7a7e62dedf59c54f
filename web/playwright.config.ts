import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser";

export default defineConfig({
  testDir: "tests",
  outputDir: "../test-results",
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Only a failing test waits this long, so the limits allow for a slow, shared machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  // A service worker would hide requests from page.route; the offline tests allow it again.
  use: { launchOptions, serviceWorkers: "block", viewport: { width: 1280, height: 800 } },
});
