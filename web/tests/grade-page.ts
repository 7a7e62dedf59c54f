// What the tests of the Grade view do to it.
import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import type { Report } from "../src/messages/report";
import { expect } from "./fixture";
import { fromRoot } from "./repository";

/** A time limit per run that a correct program meets on the slowest machine. */
export const ampleSeconds = 60;

export const example = (name: string): string => readFileSync(fromRoot(`examples/solutions/${name}`), "utf8");
export const wrongCache = (extension: string): string =>
  readFileSync(fromRoot(`examples/caches/wrong.${extension}`), "utf8");

export class GradePage {
  readonly page: Page;
  readonly result: Locator;
  readonly title: Locator;
  readonly editor: Locator;
  readonly notice: Locator;

  constructor(page: Page) {
    this.page = page;
    this.result = page.getByRole("region", { name: "Result" });
    this.title = this.result.getByRole("heading", { level: 2 });
    this.editor = page.getByRole("textbox", { name: "Source code" });
    this.notice = page.locator(".notice");
  }

  static async visit(page: Page, address = "#grade"): Promise<GradePage> {
    await page.goto(address);
    await expect(page.getByRole("heading", { name: "Grade your solution" })).toBeVisible();
    const view = new GradePage(page);
    await view.setSeconds(ampleSeconds);
    return view;
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  starter(lesson: string): Locator {
    return this.page.locator(`.grade-starters button[value=${lesson}]`);
  }

  /** The lessons that the page offers for a program that reads commands. */
  async lessons(): Promise<string[]> {
    const options = this.page.locator('.grade select[aria-label=Lesson] option:not([value=""], [value=cache])');
    await expect(options.first()).toBeAttached();
    return options.evaluateAll((all) => all.map((option) => option.getAttribute("value") ?? ""));
  }

  /** Opens a file in the panel that is showing. */
  async open(name: string, content: string | Buffer): Promise<void> {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    await this.page.locator(".grade input[type=file]").setInputFiles(file);
    await expect(this.page.locator(".grade-program")).not.toHaveAttribute("aria-busy", "true");
  }

  /** Presses a button that starts a job, and waits for the job's end. */
  async press(name: string): Promise<void> {
    await this.button(name).click();
    await expect(this.result).toHaveAttribute("aria-busy", "false", { timeout: 240_000 });
  }

  async grade(name: string, source: string | Buffer): Promise<Report> {
    await this.open(name, source);
    await this.press("Grade");
    return this.report();
  }

  async report(): Promise<Report> {
    await expect(this.title).toHaveText(/^(PASS|FAIL)/);
    return JSON.parse(await this.download("Save the report as JSON"));
  }

  /** Waits for the places, which come after the rest of the report. */
  async reportWithPlaces(): Promise<Report> {
    await expect(this.result.locator(".grade-seeking")).toHaveCount(0, { timeout: 240_000 });
    return this.report();
  }

  /** Opens every folded part of the report. */
  async unfoldReport(): Promise<void> {
    for (const summary of await this.result.locator("summary").all()) await summary.click();
  }

  async download(button: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return readFileSync(await file.path(), "utf8");
  }

  async setInput(input: string): Promise<void> {
    await this.#unfold("Try it on your own input");
    await this.page.getByLabel("Standard input").fill(input);
  }

  async setSeconds(seconds: number): Promise<void> {
    await this.#unfold("Seed and time limit");
    await this.page.getByLabel("Seconds per run").fill(String(seconds));
    await this.page.keyboard.press("Tab");
  }

  async #unfold(summary: string): Promise<void> {
    const details = this.page.locator("details", { hasText: summary });
    if ((await details.getAttribute("open")) === null) await details.locator("summary").click();
  }

  /** Runs a program on the input given to `setInput`. The output has its invisible bytes back. */
  async runOnce(name: string, source: string): Promise<{ title: string; stdout: string }> {
    await this.open(name, source);
    await this.press("Run once");
    return this.page.evaluate(shownRun);
  }
}

/** Runs in the page. */
export async function hasStoredPython(): Promise<boolean> {
  const name = (await caches.keys()).find((key) => key.startsWith("mayfly-on-demand"));
  return name !== undefined && (await (await caches.open(name)).keys()).length === 3;
}

/** Runs in the page, and reads the result of "Run once". */
export function shownRun(): { title: string; stdout: string } {
  const result = document.querySelector('[aria-label="Result"]') ?? document.body;
  const unspelled: Record<string, string> = { "\\r": "\r", "\\n": "", "\\t": "\t", "␣": " " };
  const nodes = [...(result.querySelector("figure pre")?.childNodes ?? [])];
  const stdout = nodes.map((node) => (node instanceof Text ? node.data : unspelled[node.textContent ?? ""]));
  const card = result.querySelector("figure") ? "h2" : ".card";
  return { title: result.querySelector(card)?.textContent ?? "", stdout: stdout.join("") };
}
