import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, linkTo, test } from "./fixture";
import { mayfly } from "./repository";

const small = { keys: 200, requests: 2000 };

function cli(args: string[], input = ""): string {
  return execFileSync(mayfly, ["lab", "--format", "csv", ...args], { input, encoding: "utf8" });
}

const results = (page: Page) => page.getByRole("region", { name: "Results" });
const status = (page: Page) => results(page).getByRole("status");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function open(page: Page, state: unknown): Promise<void> {
  await page.goto("about:blank");
  await page.goto(linkTo({ view: "lab", state }));
}

async function savedCsv(page: Page): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save CSV").click()]);
  return readFile(await download.path(), "utf8");
}

test("the page and the command give the same numbers", async ({ page }) => {
  for (const [experiment, workload] of [
    ["eviction", "zipf"],
    ["eviction", "shift"],
    ["expiry", "scan"],
  ] as const) {
    await open(page, { experiment, workload, numbers: { ...small, rate: 50, seed: 7 } });
    const flags = `--experiment ${experiment} --workload ${workload} --keys 200 --requests 2000 --rate 50 --seed 7`;
    const expected = cli(flags.split(" "));
    expect(await savedCsv(page)).toBe(expected);
    await page.getByText("Show the numbers").click();
    const cells = await results(page).locator("tbody tr > *").allTextContents();
    expect(cells.map((cell) => Number(cell.replaceAll(",", "")))).toEqual(
      expected.trim().split("\n").slice(1).join(",").split(",").map(Number),
    );
  }
});

test("both experiments are plotted, accessible, and worked by keyboard", async ({ page }) => {
  await open(page, { numbers: small });
  const lines = results(page).locator('figure [aria-label="line"] path');
  await expect(lines).toHaveCount(7);
  const looks = await results(page)
    .locator(".lab-swatch svg")
    .evaluateAll((swatches) => swatches.map((svg) => svg.innerHTML.replaceAll(/var\(--\w+\)/g, "")));
  expect(new Set(looks).size, "series differ in more than colour").toBe(7);
  await page.getByRole("checkbox", { name: "Random" }).press("Space");
  await expect(lines).toHaveCount(6);
  await page.getByText("Show the numbers").press("Enter");
  await expectAccessible(page);

  await page.getByRole("radio", { name: "Eviction" }).press("ArrowRight");
  await expect(status(page)).toHaveText("2,000 requests in 4 s.");
  await expect(results(page).getByRole("img")).toHaveCount(2);
  await expect(lines).toHaveCount(6);
  await expectAccessible(page);
});

test("a long run shows progress and can be cancelled", async ({ page }) => {
  await open(page, { numbers: { keys: 10_000, requests: 300_000 } });
  const progress = page.getByRole("progressbar");
  await expect.poll(() => progress.evaluate((bar: HTMLProgressElement) => bar.value)).toBeGreaterThan(0);
  await button(page, "Cancel").click();
  await expect(status(page)).toContainText("have not been run");
  await expect(button(page, "Run")).toBeFocused();

  await page.getByLabel("Requests", { exact: true }).fill("1e9");
  await page.keyboard.press("Enter");
  await expect(results(page).getByRole("alert")).toContainText("requests must be a whole number from 1 to 1000000");
  await page.getByLabel("Requests", { exact: true }).fill("500");
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("500 requests");
});

test("an own workload runs, survives a reload, and is shared by link", async ({ page, context }) => {
  await page.goto("#lab/expiry");
  await page.getByLabel("Workload").selectOption("own");
  const script = "PUT <b> 1 5\r\nPUT é 2 50\r\nNOW 30\r\nGET <b>\r\nNOW 60";
  const buffer = Buffer.from(`\ufeff${script}`, "utf16le");
  await page.locator(".lab input[type=file]").setInputFiles({ name: "s.txt", mimeType: "text/plain", buffer });
  await expect(status(page)).toHaveText("3 requests in 60 s.");
  const expected = cli(["--experiment", "expiry", "-"], script);
  await page.reload();
  expect(await savedCsv(page)).toBe(expected);

  await button(page, "Share").click();
  const other = await context.newPage();
  await other.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  expect(await savedCsv(other)).toBe(expected);

  await other.getByRole("radio", { name: "Eviction" }).check();
  await other.getByRole("textbox", { name: "Script or keys" }).fill("a, b, c, a");
  await button(other, "Run").click();
  await expect(status(other)).toContainText("4 requests for 3 different keys");
});

test("a damaged link and a missing program are explained", async ({ page }) => {
  await open(page, { numbers: "many" });
  await expect(page.getByText("settings are damaged")).toBeVisible();
  await open(page, { workload: "<img src=x>" });
  await expect(results(page).getByRole("alert")).toContainText('unknown workload "<img src=x>"');

  await page.route("**/lab*.wasm", (route) => route.fulfill({ status: 404 }));
  await open(page, { numbers: small });
  await expect(results(page).getByRole("alert")).toContainText("status 404");
  await page.unrouteAll();
  await button(page, "Run").click();
  await expect(status(page)).toContainText("2,000 requests");
});
