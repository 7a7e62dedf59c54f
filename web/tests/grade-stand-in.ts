// A stand-in for the grader's worker, which gives a report at once.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { Report } from "../src/messages/report";
import { GradePage } from "./grade-page";
import { fromRoot } from "./repository";

export const sample = (path: string): Report => JSON.parse(readFileSync(fromRoot(path), "utf8"));
export const explained = sample("web/tests/samples/report-explained.json");

export async function shown(page: Page, report: Report, address?: string): Promise<GradePage> {
  // Comlink names the method in `path`, and wants the answer wrapped like this.
  const body = `globalThis.report = ${JSON.stringify(report)};
    onmessage = ({ data: { id, path } }) => {
      const answers = { grade: report, trace: { steps: [], sources: {}, notes: [] } };
      postMessage({ id, type: "RAW", value: JSON.stringify(answers[path[0]] ?? {}) });
    };`;
  await page.route(/grader\.worker.*\.js$/, (route) => route.fulfill({ contentType: "text/javascript", body }));
  const view = await GradePage.visit(page, address);
  await view.open("main.js", "0");
  await view.press("Grade");
  return view;
}
