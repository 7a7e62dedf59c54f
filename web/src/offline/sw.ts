// The service worker. One version of the site is stored whole, so a page never mixes two.
import { clientsClaim } from "workbox-core";
import { type PrecacheEntry, precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

/** Filled in by web/build/offline.ts. */
declare const SITE_FILES: { upFront: PrecacheEntry[]; onDemand: string[] };
declare const self: Window & { skipWaiting(): Promise<void> };

const cacheName = `mayfly-on-demand-${location.pathname}`;
const { upFront, onDemand } = SITE_FILES;
const onDemandUrls = new Set(onDemand.map((file) => new URL(file, location.href).href));

precacheAndRoute(upFront, { ignoreURLParametersMatching: [/.*/] });
registerRoute(({ url }) => onDemandUrls.has(url.href), new CacheFirst({ cacheName }));
clientsClaim();

async function dropOldFiles(): Promise<void> {
  const cache = await caches.open(cacheName);
  for (const request of await cache.keys()) if (!onDemandUrls.has(request.url)) await cache.delete(request);
}

self.addEventListener("activate", () => void dropOldFiles());
self.addEventListener("message", (event) => event.data === "take over" && self.skipWaiting());
