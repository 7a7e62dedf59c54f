import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { contentOf, expect, expectAccessible, linkTo, test } from "./fixture";
import { mayfly } from "./repository";

const small = { keys: 200, requests: 2000 };

function cli(args: string[], input = ""): string {
  return execFileSync(mayfly, ["lab", "--format", "csv", ...args], { input, encoding: "utf8", stdio: "pipe" });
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

test("both experiments are plotted, accessible, and worked by keyboard @slow", async ({ page }) => {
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

test("a table says how it was read, and its column can be chosen", async ({ page }) => {
  await open(page, { workload: "own" });
  const pick = (name: string, text: string) =>
    page.locator(".lab input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
  const visits = "time;who;page\r\n1;ann;a\r\n2;bob;b\r\n3;ann;c\r\n4;bob;a\r\n";
  await pick("visits.csv", visits);
  await expect(results(page).getByRole("alert")).toContainText("which column holds the keys");
  await page.getByLabel("Key column").selectOption({ label: "3 (page)" });
  await expect(results(page)).toContainText("split at semicolons, with a header. The keys are in column 3 (page).");
  await page.reload();
  expect(await savedCsv(page)).toBe(cli(["--column", "page", "-"], visits));
  await page.getByRole("textbox", { name: "Script or keys" }).fill("key,time,size\na,1,5\nb,2,5");
  await button(page, "Run").click();
  await expect(results(page), "another table gets a fresh guess").toContainText("column 1 (key)");
  await page.getByLabel("Read as").selectOption("keys");
  await expect(status(page)).toContainText("9 requests");

  await pick("ragged.csv", "timestamp,key\n1,a\n2\n3,a\n4,b,extra");
  await expect(results(page), "only the error").toHaveText(/^This cannot be run: .* holds the separator\.$/);
  await page.getByRole("textbox", { name: "Script or keys" }).fill(visits);
  await expect(status(page)).toContainText("have not been run");
  await expect(results(page).getByRole("alert")).toBeEmpty();

  await pick("trace.xlsx", "PK\x03\x04\0\0");
  await expect(page.getByText(/trace.xlsx.*(binary|not text)/)).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Script or keys" })).toHaveValue(/^time;who/);

  await pick("script.txt", "PUT a 1 2\nNOW 20");
  await page.getByRole("radio", { name: "Expiry" }).check();
  await expect(results(page)).toContainText("Read as a script. It runs with its own clock");
  await expect(page.locator("label", { hasText: "no effect" })).toHaveText([/^Requests a second/, /^Seconds to live/]);
});

test("with room in storage for one large text, a reload brings back the latest", async ({ page }) => {
  const field = page.getByRole("textbox", { name: "Script or keys" });
  const large = (key: string): string => `${key}\n# ${"x ".repeat(3000)}`;
  async function openAndReload(text: string): Promise<void> {
    const file = { name: "keys.txt", mimeType: "text/plain", buffer: Buffer.from(text) };
    await page.locator(".lab input[type=file]").setInputFiles(file);
    await expect(field).toHaveValue(text);
    await page.reload();
    await expect(field).toHaveValue(text);
  }
  await page.goto("#lab");
  await page.getByLabel("Workload").selectOption("own");
  await page.evaluate(() => {
    let size = 0;
    for (let step = 1 << 23; step > 100; step >>= 1) {
      try {
        localStorage.setItem("ballast", "x".repeat(size + step));
        size += step;
      } catch {}
    }
    localStorage.setItem("ballast", "x".repeat(size - 10_000));
  });
  await openAndReload(large("first"));
  await openAndReload(large("second"));

  await field.fill(large("typed"));
  await openAndReload("small");
  await page.getByRole("button", { name: "Bring it back" }).click();
  await expect(field).toHaveValue(large("typed"));
});

test("a link holds only what the run used, and the address none of the trace", async ({ page, context }) => {
  const monitor = [
    '1700000000.000001 [0 10.1.2.3:5000] "set" "a" "ann@example.com" "ex" "1"',
    '1700000003.000001 [0 10.1.2.3:5000] "get" "b"',
  ];
  for (const [experiment, text, held] of [
    ["eviction", "email,key\nann@example.com,a\nbob@example.com,b\nann@example.com,a", "a\nb\na\n"],
    ["expiry", monitor.join("\n"), "WAIT 1700000000000\nSET a v1 ex 1\nWAIT 3000\nGET b\n"],
  ] as const) {
    await open(page, { experiment, workload: "own" });
    const address = page.url();
    await page.getByRole("textbox", { name: "Script or keys" }).fill(text);
    const expected = cli(["--experiment", experiment, "-"], text);
    expect(await savedCsv(page)).toBe(expected);
    await expect(page).toHaveURL(address);

    await button(page, "Share").click();
    await expect(page.getByRole("dialog")).toContainText("this link holds the keys");
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    expect(JSON.parse(contentOf(link)).state.text).toBe(held);
    expect(contentOf(link)).not.toMatch(/example|email|10\.1/);
    const other = await context.newPage();
    await other.goto(link);
    expect(await savedCsv(other)).toBe(expected);
  }
});

test("a link that holds a whole table opens", async ({ page }) => {
  const text = "time;who;page\n1;x;a\n2;y;b\n3;z;a\n";
  await open(page, { workload: "own", text, readAs: "table", separator: "semicolon", header: "yes", column: "3" });
  await expect(status(page)).toContainText("3 requests for 2 different keys");
  await expect(page.getByRole("textbox", { name: "Script or keys" })).toHaveValue(text);
});

test("Reset can be undone, and a double click only resets", async ({ page }) => {
  await open(page, { numbers: small });
  const requests = page.getByLabel("Requests", { exact: true });
  await button(page, "Reset").dblclick();
  await expect(requests).toHaveValue("20000");
  await button(page, "Undo reset").click();
  await expect(requests).toHaveValue("2000");
  await expect(status(page)).toContainText("2,000 requests");
});

test("on a phone, Save CSV takes a number just typed, and the table keeps its first column", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await open(page, { numbers: small });
  await expect(status(page)).toContainText("2,000 requests");
  await page.getByText("Size and pace").click();
  await page.getByLabel("Requests", { exact: true }).fill("700");
  // A finger stays down for long enough that the page is drawn again.
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save CSV").click({ delay: 50 })]);
  expect(await readFile(await download.path(), "utf8")).toBe(cli(["--keys", "200", "--requests", "700"]));

  await page.getByText("Show the numbers").click();
  await page.getByRole("cell").nth(6).scrollIntoViewIfNeeded();
  for (const text of ["Capacity in keys", "Hit ratio, %"]) {
    await expect(page.locator("thead").getByText(text)).toBeInViewport({ ratio: 0.99 });
  }
  await expect(page.getByRole("rowheader").first()).toBeInViewport({ ratio: 0.99 });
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
