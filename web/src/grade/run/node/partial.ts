// A program that uses a part of Node that the page lacks must get no verdict, whereas naming one is harmless.

type Lack = (what: string) => never;

// Code reads these to learn what it holds or where it runs, and Node's own modules do not have them.
const probes = new Set(["then", "default", "__esModule", "toJSON", "inspect", "href", "browser", "send", "type"]);

/** `members`, and in place of each member that it does not have, a stand-in. */
export function partial<Members extends object>(name: string, members: Members, lack: Lack): Members {
  return new Proxy(members, {
    get: (target, key) =>
      key in target || typeof key === "symbol" || probes.has(key)
        ? Reflect.get(target, key)
        : standIn(`Node's ${name}.${key}`, lack),
  });
}

/** A value that can be passed around and taken apart, and that ends the run as soon as it is used. */
export function standIn(what: string, lack: Lack): unknown {
  const use = (): never => lack(what);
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
