import type { LaunchOptions } from "@playwright/test";
import which from "which";

const names = [process.env.MAYFLY_CHROMIUM ?? [], "chromium", "chromium-browser", "google-chrome"].flat();

/** The browser named by MAYFLY_CHROMIUM, or else the one on PATH. */
export const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;

export const launchOptions: LaunchOptions = { executablePath, args: ["--disable-quic", "--disable-gpu"] };
