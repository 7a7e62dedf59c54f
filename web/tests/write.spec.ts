import { expect, test } from "./fixture";
import { downloaded, editor, openFile, openScript, position, replies, sentence } from "./playground";

test("runs as you type, with completion, colours and help from the command table", async ({ page }) => {
  await openScript(page, "");
  await editor(page).pressSequentially("pu");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["PUTkey value [seconds]"]);
  await page.getByRole("listbox").getByRole("option").click();
  await page.keyboard.type(" a 1 5\nTTL a\nEXPIRE a 9 NX\nCONFIG SET maxmemory-policy vo");
  await expect(page.getByRole("listbox").getByRole("option").first()).toHaveText(/^volatile-/);
  await page.keyboard.press("Escape");
  await expect(replies(page)).toHaveText(["OK", "5", "0", /^ERR/]);
  await expect(page.locator(".word-command")).toHaveText(["PUT", "TTL", "EXPIRE", "CONFIG"]);
  await expect(page.locator(".word-option")).toHaveText(["NX", "SET"]);
  await page.locator(".word-command").first().hover();
  await expect(page.locator(".command-help")).toContainText("any old deadline is cleared");
});

test("completion changes a word only when asked to, and on a phone its help covers no choice", async ({ page }) => {
  const list = page.getByRole("listbox");
  async function typeAndPause(text: string): Promise<void> {
    await page.keyboard.type(text);
    // CodeMirror opens a list after 100 ms, and ignores keys for 75 ms more.
    await page.clock.runFor(500);
  }
  await page.clock.install();
  await page.setViewportSize({ width: 375, height: 700 });
  await openScript(page, "");
  await editor(page).focus();
  const typed = ["*2", "$3", "GET", "$1", "a", "ex", "SET a 1 k"];
  for (const line of typed) {
    await typeAndPause(line);
    await expect(list).toHaveCount(["ex", "SET a 1 k"].includes(line) ? 1 : 0);
    await page.clock.runFor(500);
    await page.keyboard.press("Enter");
  }

  for (const keys of [["Tab"], ["ArrowDown", "Enter"], ["Control+Space", "Enter"]]) {
    await typeAndPause("app");
    for (const key of keys) {
      await expect(list).toBeVisible();
      await page.clock.runFor(500);
      await page.keyboard.press(key);
    }
    await page.keyboard.press("Enter");
  }
  await expect(page.locator(".cm-line")).toHaveText([...typed, "APPEND", "APPEND", "APPEND", ""]);

  await page.keyboard.press("Control+Space");
  const help = page.locator(".cm-completionInfo");
  await expect(help).toBeInViewport({ ratio: 1 });
  const cutOff = (rows: Element[]) => rows.filter((row) => row.scrollWidth > row.clientWidth).map((r) => r.textContent);
  expect(await list.getByRole("option").evaluateAll(cutOff)).toEqual([]);
  const [choices, info] = [await list.boundingBox(), await help.boundingBox()];
  expect(choices && info && (info.y >= choices.y + choices.height || info.y + info.height <= choices.y)).toBe(true);
});

test("an error is marked on its line with its cause, and the rest still runs", async ({ page }) => {
  await openScript(page, '127.0.0.1:6379> GET a; PUT a “x”; PUT a "x; PUT a; FOO; PUT a 1; GET a');
  await expect(replies(page)).toHaveText([
    /line 1.*prompt/,
    /curly quotes/,
    /unclosed quote/,
    /number of arguments/,
    /unknown command/,
    "OK",
    "1",
  ]);
  await page.locator(".cm-lintRange-error", { hasText: "FOO" }).hover();
  await expect(page.locator(".cm-diagnostic")).toHaveText("ERR unknown command 'FOO'");

  // The tooltip outlasts the engine's next answer.
  await page.keyboard.press("Shift+F8");
  await expect(position(page)).toHaveText("Step 6 of 7");
  await expect(page.locator(".cm-line.selected")).toHaveText("PUT a 1");
  await expect(page.locator(".cm-diagnostic")).toHaveText("ERR unknown command 'FOO'");
});

test("a file gives the same replies however it was saved", async ({ page }) => {
  const clean = "PUT café crème 5\nTTL café\nGET café\n";
  await openScript(page, "");
  const variants = [
    Buffer.from(clean.replaceAll("\n", "\r\n")),
    Buffer.from(`\ufeff${clean}`),
    Buffer.from(`\ufeff${clean.replaceAll("\n", "\r\n")}`, "utf16le"),
    Buffer.from(`\ufeff${clean}`, "utf16le").swap16(),
    Buffer.from("# Title\n\n  put\tcafé  crème 5 \n\tTtl café\nget café"),
  ];
  for (const variant of variants) {
    await openFile(page, Buffer.from("NOW 1"));
    await expect(replies(page)).toHaveText(["OK"]);
    await openFile(page, variant);
    await expect(replies(page)).toHaveText(["OK", "5", "crème"]);
  }
});

test("a RESP value that holds CRLF survives an edit", async ({ page }) => {
  const resp = "*3\r\n$3\r\nSET\r\n$1\r\na\r\n$4\r\nx\r\ny\r\n";
  await openScript(page, resp);
  await editor(page).press("Control+End");
  await page.keyboard.type("STRLEN a");
  await expect(replies(page)).toHaveText(["OK", "4"]);
  expect(String((await downloaded(page, "Save the script", 1))["script.txt"])).toBe(`${resp}STRLEN a`);
});

test("markup in keys and values stays text", async ({ page }) => {
  await openScript(page, 'PUT "<img src=x>" "<img src=y>"; GET "<img src=x>"', {
    output: "<img src=z>",
    mistake: "<img src=w>",
  });
  await expect(replies(page).last()).toHaveText("<img src=y>");
  await expect(sentence(page)).toContainText('"<img src=x>" was created');
  await expect(page.locator("main img")).toHaveCount(0);
});

test("a file or an output past its limit is refused by name", async ({ page }) => {
  await openScript(page, `PUT a ${"x".repeat(100_000)}${"\nLIST".repeat(5000)}`);
  await expect(page.getByText(/stopped at line 169.*limit of 16 MiB/)).toBeVisible();
  await openFile(page, Buffer.alloc((8 << 20) + 1, "#"));
  await expect(page.getByText("my scrïpt.txt is over the limit of 8 MiB")).toBeVisible();
});

test("lines inserted at once replace the selection, even one made an instant before", async ({ page }) => {
  await openScript(page, "PUT old 1; GET old");
  await editor(page).evaluate((content) => {
    content.focus();
    getSelection()?.selectAllChildren(content);
    const input = { inputType: "insertText", data: "PUT a 1 7\nTTL a", bubbles: true, cancelable: true };
    content.dispatchEvent(new InputEvent("beforeinput", input));
  });
  await expect(replies(page)).toHaveText(["OK", "7"]);
});

test("lines inserted at once replace a selection that is mostly out of view", async ({ page }) => {
  await openScript(page, "PUT old 1\n".repeat(5000));
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText("PUT a 1 7\nTTL a");
  await expect(replies(page)).toHaveText(["OK", "7"]);
});
