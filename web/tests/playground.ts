// What the playground's tests do and look at.
import { readFile } from "node:fs/promises";
import type { Download, Locator, Page } from "@playwright/test";
import { expect, linkTo } from "./fixture";

/** Turns the short spelling of a script, with "; " between lines, into the script. */
export function lines(script: string): string {
  return script.replaceAll("; ", "\n");
}

export async function openScript(page: Page, script: string, rest: object = {}): Promise<void> {
  await page.goto(linkTo({ script: lines(script), ...rest }));
  await expect(page).toHaveURL(/#play$/);
  await expect(sentence(page)).toBeVisible();
}

/** The editor, once its keys and completion have loaded. */
export const editor = (page: Page): Locator =>
  page.getByRole("textbox", { name: "Script" }).and(page.locator("[aria-autocomplete]"));
export const sentence = (page: Page): Locator => page.locator(".sentence");
export const position = (page: Page): Locator => page.locator(".position");
export const replies = (page: Page): Locator => page.locator(".replies .cm-gutterElement");
export const otherReplies = (page: Page): Locator => page.locator(".other-replies .cm-gutterElement");
export const keyRows = (page: Page): Locator => page.locator(".keyspace").first().locator("tbody tr");

/** Replaces a CodeMirror editor's text. `fill` selects in the DOM alone, where the editor's next update undoes it. */
export async function replaceText(target: Locator, text: string): Promise<void> {
  const page = target.page();
  // The engine's first answer moves the script's cursor, in Play as in the debugger.
  const answered = sentence(page).or(page.locator(".debug .step")).first();
  if ((await target.getAttribute("aria-label")) === "Script") await expect(answered).toBeVisible();
  await target.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Selects all of a CodeMirror editor's text, and pastes over it. */
export async function pasteOver(target: Locator, text: string): Promise<void> {
  await target.press("ControlOrMeta+a");
  await target.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

export async function chooseFromFileMenu(page: Page, item: string): Promise<void> {
  await page.getByRole("button", { name: "File" }).click();
  await page.getByRole("button", { name: item }).click();
}

export async function openFile(page: Page, buffer: Buffer): Promise<void> {
  await page.locator(".play input[type=file]").setInputFiles({ name: "my scrïpt.txt", mimeType: "text/plain", buffer });
}

/** Picks an item of the File menu, and returns the files that it hands over. */
export async function downloaded(page: Page, item: string, count: number): Promise<Record<string, Buffer>> {
  const downloads: Download[] = [];
  const keep = (download: Download): number => downloads.push(download);
  page.on("download", keep);
  await chooseFromFileMenu(page, item);
  await expect.poll(() => downloads.length).toBe(count);
  page.off("download", keep);
  const files = downloads.map(async (file) => [file.suggestedFilename(), await readFile(await file.path())]);
  return Object.fromEntries(await Promise.all(files));
}
