import { expect, test } from "./fixture";
import { GradePage } from "./grade-page";
import { chooseFromFileMenu, downloaded, editor, openFile, openScript, replaceText } from "./playground";

const windows1252 = Buffer.from("PUT café 1\nPUT cafè 2\n", "latin1");

test("a failure's notice goes with the next success", async ({ page }) => {
  const notice = page.locator(".notice");
  await openScript(page, "");
  await chooseFromFileMenu(page, "Export a .txtar case");
  await expect(notice).toContainText("Nothing was exported");
  await downloaded(page, "Save the script", 1);
  await expect(notice).toHaveCount(0);

  for (const succeed of [
    () => openScript(page, "PUT a 1"),
    () => page.goBack(),
    () => page.getByLabel("Example").selectOption("Lazy expiry"),
  ]) {
    await page.goto("#v1.AAAA");
    await expect(notice).toContainText("This link is damaged");
    await succeed();
    await expect(notice).toHaveCount(0);
  }
});

test("a file in Windows-1252 is refused by name, opened or dropped, until a good one comes", async ({ page }) => {
  async function drop(bytes: Buffer): Promise<void> {
    const dataTransfer = await page.evaluateHandle(
      (content) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(content)], "dropped.txt"));
        return transfer;
      },
      [...bytes],
    );
    await page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
  }
  const refusal = page.getByText(/was not opened: line 1 is not UTF-8.*Windows-1252/);

  await openScript(page, "PUT mine 1");
  await openFile(page, windows1252);
  await expect(refusal).toContainText("my scrïpt.txt");
  await expect(editor(page)).toHaveText("PUT mine 1");
  await drop(windows1252);
  await expect(refusal).toContainText("dropped.txt");
  await drop(Buffer.from("PUT café 1\n"));
  await expect(editor(page)).toHaveText("PUT café 1PUT mine 1");
  await expect(refusal).toHaveCount(0);

  const view = await GradePage.visit(page);
  await drop(windows1252);
  await expect(refusal).toContainText("dropped.txt");
  await view.open("main.py", windows1252);
  await expect(refusal).toContainText("main.py");
  await view.open("main.py", "# café");
  await expect(view.editor).toHaveText("# café");
  await expect(refusal).toHaveCount(0);
});

test("the warning of full storage lasts just as long as a change is unsaved", async ({ page }) => {
  await page.addInitScript(() => {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, value) {
      if (value.includes("huge")) throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
  });
  const notice = page.locator(".notice");
  await openScript(page, "PUT huge 1");
  await page.getByRole("button", { name: "Switch to dark" }).click();
  await page.goto("#v1.AAAA");
  await expect(notice).toHaveText([/storage is full/, /damaged/]);
  await replaceText(editor(page), "PUT small 1");
  await expect(notice).toHaveCount(0);
});
