import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { licences } from "./build/licences.ts";
import { offline } from "./build/offline.ts";

const fromRoot = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  resolve: {
    alias: {
      "@wasm": fromRoot("dist/wasm"),
      "@recorders": fromRoot("internal/grader/record/recorders"),
      "@drivers": fromRoot("internal/grader/drivers/runtime"),
      "@toolchain": fromRoot("internal/grader/toolchain"),
    },
  },
  worker: { format: "es" },
  build: {
    outDir: fromRoot("dist/web"),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
  },
  plugins: [licences(fromRoot("")), offline()],
});
