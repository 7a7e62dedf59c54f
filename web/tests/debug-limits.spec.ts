// Programs that loop, flood or grow while they are traced.
import { DebugPage } from "./debug-page";
import { expect, test } from "./fixture";
import { example } from "./grade-page";
import { replaceText } from "./playground";

const script = "PUT a 1; LIST; GET a";

const languages = [
  {
    language: "javascript",
    onList: (code: string) => example("ttl/correct.js").replace('"LIST") {', `$&\n${code}`),
    loop: "while (values.size > 0) now++;",
    flood: 'for (;;) console.log("x".repeat(9999));',
    huge: 'globalThis.huge = Array.from({ length: 2e5 }, (_, i) => [i, "x"]);',
  },
  {
    language: "python",
    onList: (code: string) => example("ttl/correct.py").replace(/"LIST":\n( +)/, `$&${code}\n$1`),
    loop: "while values: pass",
    flood: 'while True: print("x" * 9999)',
    huge: 'globals()["huge"] = dict.fromkeys(range(200_000), "x")',
  },
] as const;

for (const { language, onList, loop, flood, huge } of languages) {
  test(`a huge value in ${language} is cut, and a flood is stopped at its command @slow`, async ({ page }) => {
    const debug = await DebugPage.visit(page, language, onList(huge), script);
    await expect(debug.status).toHaveText("Every reply is right");
    await page.keyboard.press("F8");
    await expect(debug.variable("huge")).toContainText("…");
    expect((await debug.variable("huge").innerText()).length).toBeLessThan(600);

    await replaceText(debug.editor, onList(flood));
    await expect(debug.status).toHaveText("It stops at step 2");
    await expect(debug.step).toContainText("printed more than the limit of 8 MiB on standard output");
  });

  test(`an endless loop in ${language} is stopped at its command, with its line lit @slow`, async ({ page }) => {
    const debug = await DebugPage.visit(page, language, onList(loop), script, 2);
    await expect(debug.status).toHaveText("It stops at step 2");
    await expect(debug.position).toHaveText("Step 2 of 3");
    await expect(debug.step).toContainText("did not finish in 2s");
    await expect(debug.litLines.filter({ hasText: loop })).toHaveCount(1);
    await page.keyboard.press("Shift+F8");
    await expect(debug.step).toContainText("Yours OK right reply");
  });
}

test("a program that only tracing makes too slow is told so", async ({ page }) => {
  const slowIfTraced = languages[0].onList('while ("__trace" in globalThis);');
  const debug = await DebugPage.visit(page, "javascript", slowIfTraced, script, 2);
  await expect(debug.status).toHaveText("Every reply is right");
  await expect(debug.code.locator(".note")).toHaveText([/^Tracing slows a program down.* at step 2\./]);
  await debug.step.getByRole("slider").fill("3");
  await expect(debug.variables).toHaveText("They could not be read, because the traced run was stopped.");
});

test("a script that cannot be traced gets the reason", async ({ page }) => {
  const debug = await DebugPage.visit(page, "javascript", example("ttl/correct.js"), "GET a; ".repeat(301));
  await expect(debug.code.getByRole("alert")).toContainText("the script has 301 commands, and the limit is 300");
});
