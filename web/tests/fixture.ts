import { deflateRawSync, inflateRawSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { type Site, serve } from "./site";

export { expect };

/** Playwright's `test`, with dist/web as the base address: open a view with `page.goto("#lab")`. */
export const test = base.extend<object, { site: Site }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  // Every test also shows that the page throws nothing and asks nothing of another origin.
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(`uncaught: ${error.message}`));
    // A request can be reported after the page has moved on, so it is not compared with the page's present address.
    const visited = new Set<string>();
    page.on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      if (!protocol.startsWith("http")) return;
      if (request.isNavigationRequest() && request.frame() === page.mainFrame()) visited.add(origin);
      if (!visited.has(origin)) faults.push(`request to another origin: ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** A version 1 link to any JSON, made without the page's own encoder. */
export function linkTo(state: unknown): string {
  return `#v1.${deflateRawSync(JSON.stringify(state)).toString("base64url")}`;
}

/** The JSON in a version 1 link, read without the page's own decoder. */
export function contentOf(link: string): string {
  return String(inflateRawSync(Buffer.from(link.replace(/.*#v1\./, ""), "base64url")));
}

/** Checks the page as it stands with axe, wide and light, then narrow and dark, and that it never scrolls sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const [width, colorScheme] of [
    [360, "dark"],
    [1280, "light"],
  ] as const) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
  }
}

/** Scrolls the page, and returns its position once the page has heard of that. */
export function scrollDown(page: Page, pixels: number): Promise<number> {
  return page.evaluate(async (by) => {
    scrollBy(0, by);
    await new Promise(requestAnimationFrame);
    return scrollY;
  }, pixels);
}
