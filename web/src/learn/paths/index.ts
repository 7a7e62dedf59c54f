import { expiry } from "./expiry";
import { lru } from "./lru";
import { ttl } from "./ttl";

export type { Stop } from "./path";

/** The guided paths by lesson, in the order in which to take them. */
export const paths = { ttl, expiry, lru };
export type PathName = keyof typeof paths;
export const pathNames = Object.keys(paths) as [PathName, ...PathName[]];
