// Gathers the licence notices of all that the site, the Worker and the command bundle.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

interface Part {
  name: string;
  notice: string;
}

interface Manifest {
  version?: string;
  dependencies?: Record<string, string>;
}

const goBuilds = [
  { GOOS: "js", GOARCH: "wasm", packages: "./wasm/..." },
  ...["linux", "darwin", "windows"].map((GOOS) => ({ GOOS, GOARCH: "amd64", packages: "./cmd/mayfly" })),
];

/** Writes licences.txt into the site. The command embeds the site, and a release copies the file. */
export function licences(root: string): Plugin {
  return {
    name: "mayfly-licences",
    generateBundle() {
      const parts = [...goParts(root), ...npmParts(root)];
      const rule = "=".repeat(79);
      const sections = parts.map(({ name, notice }) => `${rule}\n${name}\n${rule}\n\n${notice.trim()}\n`);
      // The byte-order mark names the encoding to a browser, which a static host may not.
      const opening = "\uFEFFMayfly's site, Worker and command contain parts of the following software.\n";
      this.emitFile({ type: "asset", fileName: "licences.txt", source: [opening, ...sections].join("\n") });
    },
  };
}

function noticeIn(folder: string): string {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice|patents)/i.test(file));
  if (files.length === 0) throw new Error(`${folder} has no licence file, so it cannot be bundled`);
  return files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n");
}

function goParts(root: string): Part[] {
  const go = (args: string[], env: Record<string, string> = {}): string =>
    execFileSync("go", args, { cwd: root, env: { ...process.env, ...env }, encoding: "utf8" }).trim();
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
  const modules = goBuilds.flatMap(({ packages, ...env }) =>
    go(["list", "-deps", "-f", format, packages], env).split("\n"),
  );
  const lines = [`Go's runtime and standard library\t${go(["env", "GOROOT"])}`, ...new Set(modules.sort())];
  return lines.map((line) => {
    const [name = "", folder = ""] = line.split("\t");
    return { name, notice: noticeIn(folder) };
  });
}

/** The page's dependencies and theirs, but no tool that only builds it. */
function npmParts(root: string): Part[] {
  const lock: Record<string, Manifest> = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8")).packages;
  const paths = new Set([""]);
  for (const path of paths) {
    for (const name of Object.keys(lock[path]?.dependencies ?? {})) {
      const nested = `${path}/node_modules/${name}`;
      if (!name.startsWith("@types/")) paths.add(nested in lock ? nested : `node_modules/${name}`);
    }
  }
  paths.delete("");
  return [...paths].sort().map((path) => {
    const name = path.replace(/.*node_modules\//, "");
    // Pyodide's package has no licence file.
    const notice =
      name === "pyodide" ? readFileSync(join(root, "web/build/pyodide.txt"), "utf8") : noticeIn(join(root, path));
    return { name: `${name} ${lock[path]?.version}`, notice };
  });
}
