import { readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { packagePath } from "../load/package.js";
import { aheadOfTime } from "./ahead-of-time.js";

/** Left to Node: they are large and seldom needed. */
const EXTERNAL = ["quicktype-core", "esbuild", "sucrase"];

/** The CommonJS packages in the bundle load Node's own modules with `require`. */
const BANNER =
  'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);';

/** Bundles the command line and the library into `generator/dist`. Gives the files and folders that went into it. */
export async function buildPackage(): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: packagePath(),
    entryPoints: {
      tercet: "generator/cli/main.ts",
      index: "generator/index.ts",
      "validate-thread": "generator/documents/thread.ts",
    },
    outdir: "generator/dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    mainFields: ["module", "main"],
    external: EXTERNAL,
    banner: { js: BANNER },
    plugins: [aheadOfTime],
    metafile: true,
    logLevel: "warning",
  });
  for (const chunk of filesBelow("generator/dist/chunks")) if (!(chunk in metafile.outputs)) rmSync(packagePath(chunk));
  const sources = Object.keys(metafile.inputs).filter((path) => path.startsWith("generator/"));
  const folders = ["templates", "generator/packaging", "generator/load/published"];
  return [...sources, ...folders, ...folders.flatMap(filesBelow), "package.json"];
}

function filesBelow(folder: string): string[] {
  const paths = readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" });
  return paths.map((path) => `${folder}/${path.replaceAll("\\", "/")}`);
}
