// Play, links, Learn, Lab and the class page.
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { linkTo } from "../fixture";
import { fromRoot, mayfly } from "../repository";
import { serve } from "../site";
import { test } from "./fixture";
import { editor, replies } from "./tab";

test("Play answers what is typed, and a share link brings it back", async ({ tab }) => {
  await tab.open(linkTo({ script: "PUT a 1 30\nNOW 12\n" }));
  await tab.shows(replies, /OK\nOK/);
  await tab.click(`${editor} .cm-line:last-child`);
  await tab.type("TTL a");
  await tab.shows(replies, /OK\nOK\n18/);

  await tab.click(".play button", "Share");
  await tab.shows("dialog", "Link");
  const link = await tab.call(() => document.querySelector<HTMLInputElement>("dialog input")?.value ?? "");
  await tab.open(linkTo({ script: "GET other" }));
  await tab.shows(replies, "nil");
  await tab.open(link);
  await tab.shows(replies, /OK\nOK\n18/);
});

test("Learn judges a prediction", async ({ tab }) => {
  await tab.open("#learn/ttl/deadline");
  await tab.shows(replies, "?");
  await tab.click("#guess");
  await tab.type("18\n");
  await tab.shows(".outcome", "Right");
  await tab.shows(replies, "18");
});

test("the Lab plots the command's numbers", async ({ tab }) => {
  await tab.open(linkTo({ view: "lab", state: { numbers: { keys: 200, requests: 2000 } } }));
  await tab.click("summary", "Show the numbers");
  await tab.shows('[aria-label="Results"] tbody tr', /\d/);
  const cells = await tab.texts('[aria-label="Results"] tbody tr > *');
  const csv = execFileSync(mayfly, ["lab", "--format", "csv", "--keys", "200", "--requests", "2000"]);
  const rows = String(csv).trim().split("\n").slice(1);
  expect(cells.map((cell) => Number(cell.replaceAll(",", "")))).toEqual(rows.join(",").split(",").map(Number));
  const lengths = await tab.call(() =>
    [...document.querySelectorAll<SVGPathElement>('[aria-label="line"] path')].map((line) => line.getTotalLength()),
  );
  expect(Math.max(...lengths)).toBeGreaterThan(100);
});

test("the class page hides those that passed, and leads from a mistake to its finding", async ({ tab }, info) => {
  const folder = info.outputPath("submissions");
  mkdirSync(folder);
  for (const name of ["correct.py", "wrong.py"]) {
    copyFileSync(fromRoot(`examples/solutions/ttl/${name}`), join(folder, name));
  }
  const flags = ["--no-sandbox", "--lesson", "ttl", "--html", info.outputPath("class.html")];
  const graded = spawnSync(mayfly, ["class", ...flags, folder]);
  expect(graded.status, String(graded.stderr)).toBe(1);
  const pages = await serve(info.outputDir);
  try {
    await tab.open(`${pages.url}class.html`);
    await tab.shows(".roster .name", /correct.*wrong/s);
    await tab.click("#hide-passed");
    await tab.shows(".roster .name", /^wrong/);
    expect(await tab.texts(".roster .report")).toEqual([]);
    await tab.click(".chart summary", "keeps-old-deadline");
    await tab.click(".chart a", "wrong");
    await tab.shows(".roster .report", "PUT a");
  } finally {
    pages.close();
  }
});
