import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { fromRoot } from "./repository";

export const builtSite = fromRoot("dist/web");

export interface Site {
  url: string;
  close(): void;
}

/** The content security policy that `mayfly play` and Cloudflare send with a file. */
export function policyFor(url: string): string {
  const headers = readFileSync(fromRoot("internal/app/site/_headers"), "utf8");
  const [forPage, forSandbox] = headers.matchAll(/Content-Security-Policy: (.*)/g);
  return (url.includes("/sandbox") ? forSandbox : forPage)?.[1] ?? "";
}

/** Serves a folder on loopback as a plain static host would, under a path other than the root. */
export async function serve(folder: string = builtSite, policy?: (url: string) => string): Promise<Site> {
  const base = "/some/path/";
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(base)) return void response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    if (policy) response.setHeader("Content-Security-Policy", policy(request.url));
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    close: () => server.close().closeAllConnections(),
  };
}
