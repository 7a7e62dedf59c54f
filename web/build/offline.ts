import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "vite";

// Python takes 13 MB, so it is stored only once it has been used.
const isOnDemand = (file: string): boolean => /pyodide|python_stdlib/.test(file);

/** Builds sw.js, with the list of the site's files, once they are all written. */
export function offline(): Plugin {
  let root = "";
  let outDir = "";
  return {
    name: "mayfly-offline",
    apply: "build",
    configResolved(config) {
      [root, outDir] = [config.root, config.build.outDir];
    },
    async writeBundle() {
      const files = readdirSync(outDir, { recursive: true, encoding: "utf8" })
        .filter((file) => statSync(join(outDir, file)).isFile())
        .map((file) => file.replaceAll("\\", "/"))
        .sort();
      const hash = (file: string): string =>
        createHash("sha256")
          .update(readFileSync(join(outDir, file)))
          .digest("base64url");
      const upFront = files
        .filter((file) => !isOnDemand(file))
        // An asset's name holds its hash already, which lets the browser reuse what it has just loaded.
        .map((url) => ({ url, revision: url.startsWith("assets/") ? null : hash(url) }));
      await build({
        configFile: false,
        root,
        publicDir: false,
        logLevel: "warn",
        define: {
          SITE_FILES: JSON.stringify({ upFront, onDemand: files.filter(isOnDemand) }),
          "process.env.NODE_ENV": '"production"',
        },
        build: {
          outDir,
          emptyOutDir: false,
          lib: { entry: "src/offline/sw.ts", formats: ["iife"], name: "sw", fileName: () => "sw.js" },
        },
      });
    },
  };
}
