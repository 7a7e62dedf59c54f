import { fileURLToPath } from "node:url";

export const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The command line, as `make build` writes it. */
export const mayfly = fromRoot("bin/mayfly");
