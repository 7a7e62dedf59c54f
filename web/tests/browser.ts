import type { LaunchOptions } from "@playwright/test";
import which from "which";

/** The browser named by an environment variable, or else the first of these on PATH. */
function find(variable: string, names: string[]): string | undefined {
  const paths = [process.env[variable] ?? [], names].flat().map((name) => which.sync(name, { nothrow: true }));
  return paths.find(Boolean) ?? undefined;
}

export const executablePath = find("MAYFLY_CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
export const firefoxPath = find("MAYFLY_FIREFOX", ["firefox-esr", "firefox"]);

export const launchOptions: LaunchOptions = { executablePath, args: ["--disable-quic", "--disable-gpu"] };

/** The same Chromium without its own window and menus, which the whole browser draws anew for each test. */
export const shellOptions: LaunchOptions = {
  ...launchOptions,
  executablePath: find("MAYFLY_CHROMIUM", ["chromium-headless-shell"]) ?? executablePath,
};
