// A program that uses a part of Node that the page lacks must get no verdict, whereas naming one is harmless.
import type { Lack } from "../protocol";
import { unknownName } from "../spelling";

type Stop = (lack: Lack) => never;

// Code reads these to learn what it holds or where it runs, and Node's own modules do not have them.
const probes = new Set(["then", "default", "__esModule", "toJSON", "inspect", "href", "browser", "send", "type"]);

/** `members`, and in place of each member that it does not have, a stand-in. */
export function partial<Members extends object>(name: string, members: Members, stop: Stop): Members {
  return new Proxy(members, {
    get: (target, key) =>
      key in target || typeof key === "symbol" || probes.has(key)
        ? Reflect.get(target, key)
        : standIn(() => stop(unknownName(`${name}.${key}`, key, Object.keys(target)))),
  });
}

/** A value that can be passed around and taken apart, and that calls `use` as soon as it is used. */
export function standIn(use: () => never): unknown {
  const self: unknown = new Proxy(class {}, {
    get: (target, key) => {
      if (key === "prototype") return target.prototype;
      return typeof key === "symbol" ? use : probes.has(key) ? undefined : self;
    },
    apply: use,
    construct: use,
  });
  return self;
}
