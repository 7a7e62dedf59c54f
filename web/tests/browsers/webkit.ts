// WebKit, the engine of Safari and of every browser on an iPhone: its GTK port, over classic WebDriver.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import which from "which";
import { fromRoot } from "../repository";
import { type Browser, type Driver, viewport } from "./driver";

// The system's own Python is the one that has its bindings to GTK.
const python = "/usr/bin/python3";
const enterKey = "\uE007";

export const webkit: Browser = {
  missing() {
    const hasPrograms = ["WebKitWebDriver", "xvfb-run"].every((name) => which.sync(name, { nothrow: true }));
    const hasBindings = spawnSync(python, ["-c", 'import gi; gi.require_version("WebKit2", "4.1")']).status === 0;
    if (hasPrograms && hasBindings) return undefined;
    return "apt-get install webkit2gtk-driver gir1.2-webkit2-4.1 python3-gi xvfb xauth";
  },
  launch,
};

async function launch(profile: string): Promise<Driver> {
  const port = await freePort();
  // The driver and its display end when their input does. The browser's processes then save what they hold, and go.
  const untilInputEnds = `WebKitWebDriver --port=${port} & read -r line; kill $!`;
  const server = spawn("xvfb-run", ["--auto-servernum", "sh", "-c", untilInputEnds], {
    // The display has no graphics card, and no session bus.
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" },
  });
  // Every process of the browser holds the pipes, so they close with the last.
  const closed = once(server, "close");
  const errors: string[] = [];
  for (const log of [server.stdout, server.stderr]) {
    createInterface(log).on("line", (line) => line.includes("CONSOLE JS ERROR") && errors.push(line.slice(-300)));
  }

  async function ask(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  await expect(() => ask("GET", "/status")).toPass({ timeout: 60_000 });
  const args = [fromRoot("web/tests/browsers/webkit-browser.py"), profile, `${viewport.width}`, `${viewport.height}`];
  const { sessionId } = await ask("POST", "/session", {
    capabilities: { alwaysMatch: { "webkitgtk:browserOptions": { binary: python, args } } },
  });
  const session = `/session/${sessionId}`;
  const act = (source: object): Promise<void> => ask("POST", `${session}/actions`, { actions: [source] });
  return {
    errors,
    visit: (url) => ask("POST", `${session}/url`, { url }),
    evaluate: (expression) => ask("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    click: (x, y) =>
      act({
        id: "mouse",
        type: "pointer",
        actions: [
          { type: "pointerMove", x, y },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ],
      }),
    type: (text) =>
      act({
        id: "keyboard",
        type: "key",
        actions: [...text.replaceAll("\n", enterKey)].flatMap((value) => [
          { type: "keyDown", value },
          { type: "keyUp", value },
        ]),
      }),
    async quit() {
      await ask("DELETE", session);
      server.stdin.end();
      await closed;
    },
  };
}

/** WebKitWebDriver cannot choose a port itself. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
