// The same scenarios in each browser that the system installs. `npm run test:browsers` runs them.
import { defineConfig } from "@playwright/test";

export default defineConfig({
  // Apart from those of `npm test`, which empties its folder as it starts.
  outputDir: "../../../dist/test-results",
  workers: 2,
  forbidOnly: true,
  grepInvert: process.env.MAYFLY_TEST_ALL === "1" ? [] : /@slow/,
  reporter: "list",
  // Only a failing test waits this long, so the limits allow for a slow, shared machine.
  timeout: 400_000,
  expect: { timeout: 90_000, toPass: { timeout: 90_000 } },
  // `npm test` covers the rest in Chromium.
  projects: [{ name: "firefox" }, { name: "webkit" }, { name: "chromium", testMatch: "restart.spec.ts" }],
});
