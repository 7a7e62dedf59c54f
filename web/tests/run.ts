// Runs the browser tests, or says how to get the browser that they need.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { executablePath } from "./browser";

if (!executablePath) {
  console.log("Browser tests need Chromium: apt-get install chromium, or set MAYFLY_CHROMIUM to its path.");
  process.exit(process.env.MAYFLY_NO_SKIP === "1" ? 1 : 0);
}

const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
const args = [playwright, "test", "--config", "web/playwright.config.ts", ...process.argv.slice(2)];
process.exit(spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1);
