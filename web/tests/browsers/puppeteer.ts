// Firefox and Chromium, as the system installs them. Playwright drives only its own patched Firefox.
import puppeteer, { type LaunchOptions } from "puppeteer-core";
import { executablePath as chromiumPath, firefoxPath, launchOptions } from "../browser";
import { type Browser, type Driver, viewport } from "./driver";

// Puppeteer's own preferences switch off updates, safe browsing and health reports. These are the rest.
const quietFirefox = {
  "app.normandy.enabled": false,
  "browser.newtab.preload": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "telemetry.fog.test.localhost_port": -1,
  "toolkit.telemetry.server": "data:,",
};

export const firefox: Browser = {
  missing: () => (firefoxPath ? undefined : "apt-get install firefox-esr, or set MAYFLY_FIREFOX to its path"),
  launch: (profile) =>
    launch({
      browser: "firefox",
      executablePath: firefoxPath,
      userDataDir: profile,
      extraPrefsFirefox: quietFirefox,
      // Without this, a release build ignores services.settings.server.
      env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", MOZ_CRASHREPORTER_DISABLE: "1" },
    }),
};

// Chromium's own sandbox refuses to start as root.
const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

export const chromium: Browser = {
  missing: () => (chromiumPath ? undefined : "apt-get install chromium, or set MAYFLY_CHROMIUM to its path"),
  launch: (profile) =>
    launch({
      executablePath: chromiumPath,
      userDataDir: profile,
      args: [...(launchOptions.args ?? []), "--disable-component-update", "--disable-domain-reliability", ...asRoot],
    }),
};

async function launch(options: LaunchOptions): Promise<Driver> {
  const browser = await puppeteer.launch({ ...options, defaultViewport: viewport });
  const page = await browser.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  return {
    errors,
    visit: async (url) => void (await page.goto(url)),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    quit: () => browser.close(),
  };
}
