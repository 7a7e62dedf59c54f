// What the scenarios do to a page, the same in every browser.
import { expect } from "@playwright/test";
import type { Draft } from "../../src/grade/draft";
import { linkTo } from "../fixture";
import { ampleSeconds } from "../grade-page";
import type { Driver } from "./driver";

/** A script's editor, once its keys and completion have loaded, and the replies beside it. */
export const editor = ".cm-content[aria-autocomplete]";
export const replies = ".replies .cm-gutterElement";

export class Tab {
  readonly #driver: Driver;
  readonly #site: string;

  constructor(driver: Driver, site: string) {
    this.#driver = driver;
    this.#site = site;
  }

  /** Loads an address anew, even if only its fragment differs from the present one. */
  async open(address: string): Promise<void> {
    const { errors } = this.#driver;
    const before = errors.length;
    await this.#driver.visit("about:blank");
    // Leaving cuts off whatever was still loading, which a browser may log.
    errors.length = before;
    await this.#driver.visit(new URL(address, this.#site).href);
  }

  /** Opens the Grade view on a program. */
  openProgram(draft: Partial<Draft>): Promise<void> {
    return this.open(linkTo({ view: "grade", state: { version: 1, seconds: ampleSeconds, ...draft } }));
  }

  /** Gives the Grade view another program, without starting its interpreter anew. */
  async openFile(name: string, source: string): Promise<void> {
    await this.shows(".grade-program", "Grade");
    await this.call(
      (name, source) => {
        const chosen = new DataTransfer();
        chosen.items.add(new File([source], name));
        const input = document.querySelector(".grade input[type=file]");
        Object.assign(input ?? {}, { files: chosen.files });
        input?.dispatchEvent(new Event("change", { bubbles: true }));
      },
      name,
      source,
    );
    await this.shows('.grade-program:not([aria-busy="true"])', "Grade");
  }

  /** Calls a function in the page. It can use only its arguments. */
  call<Args extends unknown[], Result>(run: (...args: Args) => Result, ...args: Args): Promise<Awaited<Result>> {
    return this.#driver.evaluate(`(${run})(...${JSON.stringify(args)})`) as Promise<Awaited<Result>>;
  }

  /** The text of each element on show that a selector matches. */
  texts(selector: string): Promise<string[]> {
    return this.call(
      (selector) =>
        [...document.querySelectorAll<HTMLElement>(selector)]
          .filter((element) => element.checkVisibility({ visibilityProperty: true }))
          // biome-ignore lint/performance/useDomNodeTextContent: the text as it is shown is what a user reads.
          .map((element) => element.innerText),
      selector,
    );
  }

  /** Waits until the elements on show that a selector matches hold some text. */
  async shows(selector: string, text: string | RegExp): Promise<void> {
    await expect.poll(async () => (await this.texts(selector)).join("\n"), { intervals: [200] }).toMatch(text);
  }

  /** Waits until an element with some text can be clicked, and clicks it. */
  async click(selector: string, text = ""): Promise<void> {
    await expect(async () => {
      const point = await this.call(pointOf, selector, text);
      if (!point) throw new Error(`no ${selector} with the text “${text}” can be clicked`);
      await this.#driver.click(point.x, point.y);
    }).toPass({ intervals: [200] });
  }

  type(text: string): Promise<void> {
    return this.#driver.type(text);
  }

  /** Presses a button of the Grade view that starts a job, and returns the text of its result. */
  async resultOf(button: "Grade" | "Run once"): Promise<string> {
    if (button === "Run once" && (await this.texts(".grade textarea")).length === 0) {
      await this.click("summary", "own input");
    }
    await this.click(".grade-program button", button);
    const result = '.grade-result[aria-busy="false"]:not(:has(.grade-waiting))';
    await expect.poll(() => this.texts(result), { intervals: [200], timeout: 240_000 }).toHaveLength(1);
    return (await this.texts(result)).join();
  }
}

/** Runs in the page. It gives the middle of an element, once that is enabled, uncovered and at rest. */
async function pointOf(selector: string, text: string): Promise<{ x: number; y: number } | null> {
  const element = [...document.querySelectorAll(selector)].find(
    (candidate) =>
      candidate.checkVisibility() && !candidate.matches(":disabled") && candidate.textContent.includes(text),
  );
  if (!element) return null;
  element.scrollIntoView({ block: "center", behavior: "instant" });
  const box = element.getBoundingClientRect();
  await new Promise((resolve) => setTimeout(resolve, 100));
  const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  const isAtRest = element.getBoundingClientRect().y === box.y;
  return isAtRest && element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}
