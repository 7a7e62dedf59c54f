// The page, which runs the cases directly, against the command line, where testscript runs them.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import which from "which";
import { decodeLink } from "../src/link/codec";
import type { Finding, Report } from "../src/messages/report";
import { expect, test } from "./fixture";
import { ampleSeconds, GradePage } from "./grade-page";
import { fromRoot, mayfly } from "./repository";

function programsIn(folder: string, extension: string): string[] {
  return readdirSync(fromRoot(folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(extension))
    .map((name) => fromRoot(`${folder}/${name}`));
}

/** Leaves out what must differ: a link's address and packing, and a traceback with the path of its own file. */
async function comparable(report: Report): Promise<unknown> {
  const opened = async ({ link, detail: _detail, ...rest }: Finding): Promise<unknown> => ({
    ...rest,
    scene: link && { readings: {}, ...(await decodeLink(new URL(link).hash)) },
  });
  const { findings, warnings = [] } = report;
  return {
    ...report,
    findings: await Promise.all(findings.map(opened)),
    warnings: await Promise.all(warnings.map(opened)),
  };
}

for (const [language, extension] of [
  ["JavaScript", ".js"],
  ["Python", ".py"],
] as const) {
  test(`the page and the CLI give the same reports on the ${language} examples @slow`, async ({ page }, {
    outputDir,
  }) => {
    const lacksPython = language === "Python" && !which.sync("python3", { nothrow: true });
    test.skip(lacksPython && process.env.MAYFLY_NO_SKIP !== "1", "needs Python: apt-get install python3");
    const view = await GradePage.visit(page);
    const examples = (await view.lessons()).flatMap((lesson) =>
      ["correct", "wrong"].map((name) => ({
        lesson,
        path: join(fromRoot("examples/solutions"), lesson, name + extension),
      })),
    );
    expect(examples.map(({ path }) => path).sort()).toEqual(programsIn("examples/solutions", extension).sort());
    test.setTimeout(examples.length * test.info().timeout);
    // Places name their file, and the page calls every program this.
    const copy = join(outputDir, `main${extension}`);
    mkdirSync(outputDir, { recursive: true });
    for (const { lesson, path } of process.env.MAYFLY_TEST_ALL === "1" ? examples : examples.slice(0, 2)) {
      copyFileSync(path, copy);
      await view.open(basename(path), readFileSync(path));
      await view.press("Grade");
      const inPage = await view.reportWithPlaces();
      const { stdout } = spawnSync(mayfly, ["grade", "--format", "json", "--timeout", `${ampleSeconds}s`, copy], {
        encoding: "utf8",
      });
      expect.soft(inPage.lesson, path).toBe(lesson);
      expect.soft(inPage.verdict, path).toBe(basename(path).startsWith("correct") ? "pass" : "fail");
      expect.soft(await comparable(inPage), path).toEqual(await comparable(JSON.parse(stdout)));
    }
  });

  test(`correct ${language} programs of other designs pass in the page @slow`, async ({ page }) => {
    const view = await GradePage.visit(page);
    const programs = programsIn("testdata/programs", extension);
    expect(programs.length).toBeGreaterThanOrEqual(2);
    for (const path of programs) {
      expect.soft(await view.grade(basename(path), readFileSync(path)), path).toMatchObject({ verdict: "pass" });
    }
  });
}
