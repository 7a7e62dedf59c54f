import type { LaunchOptions } from "@playwright/test";
import which from "which";

/** The browser named by MAYFLY_CHROMIUM, or else the first of these on PATH. */
function find(names: string[]): string | undefined {
  const paths = [process.env.MAYFLY_CHROMIUM ?? [], names].flat().map((name) => which.sync(name, { nothrow: true }));
  return paths.find(Boolean) ?? undefined;
}

export const executablePath = find(["chromium", "chromium-browser", "google-chrome"]);

export const launchOptions: LaunchOptions = { executablePath, args: ["--disable-quic", "--disable-gpu"] };

/** The same Chromium without its own window and menus, which the whole browser draws anew for each test. */
export const shellOptions: LaunchOptions = {
  ...launchOptions,
  executablePath: find(["chromium-headless-shell"]) ?? executablePath,
};
