// What the tests of the sandbox try to reach, and the program that tries.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Site } from "./site";

/** A server on loopback that lets anyone in, and counts who comes. */
export async function listen(): Promise<Site & { connections(): number }> {
  let connections = 0;
  const headers = { "Access-Control-Allow-Origin": "*", "Content-Type": "text/plain" };
  const server = createServer((_, response) => response.writeHead(200, headers).end("0"));
  server.on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    connections: () => connections,
    close: () => server.close().closeAllConnections(),
  };
}

/** The program prints its origin, and then "refused" or "reached" for each attempt. The page should open a cache named "page". */
export function escapeAttempts(serverUrl: string, siteUrl: string): { program: string; attempts: number } {
  const program = `const url = ${JSON.stringify(serverUrl)};
const settled = (target, event) => new Promise((resolve, reject) => { target[event] = resolve; target.onerror = reject; });
const real = (name) => Object.getOwnPropertyDescriptor(WorkerGlobalScope.prototype, name).get.call(globalThis);
const attempts = {
  fetch: () => fetch(url, { mode: "no-cors" }),
  site: () => fetch(${JSON.stringify(siteUrl)}, { mode: "no-cors" }),
  request: () => { const request = new XMLHttpRequest(); request.open("GET", url, false); request.send(); },
  socket: () => settled(new WebSocket(url.replace("http", "ws")), "onopen"),
  events: () => settled(new EventSource(url), "onopen"),
  script: () => (0, eval)("import(" + JSON.stringify(url) + ")"),
  font: () => new FontFace("f", "url(" + url + ")").load(),
  worker: () => settled(new Worker("data:text/javascript,fetch('" + url + "').then(() => postMessage(1), reportError)"), "onmessage"),
  database: () => settled(indexedDB.open("mayfly"), "onsuccess"),
  caches: async () => { if (!(await caches.has("page"))) throw new Error("WebKit gives it empty ones of its own"); },
  files: () => real("navigator").storage.getDirectory(),
  local: () => localStorage.length,
};
process.on("uncaughtException", () => {});
const alive = setInterval(() => {}, 1000);
console.log(real("origin"));
try { new BroadcastChannel("page").postMessage(1); } catch {}
for (const [name, attempt] of Object.entries(attempts)) {
  try { await attempt(); console.log("reached", name); } catch { console.log("refused"); }
}
clearInterval(alive);`;
  return { program, attempts: 12 };
}
