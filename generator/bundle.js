// Bundles the command line and the library into generator/dist, unless that is newer than its sources. This is plain
// JavaScript so that `npm run codegen` can ask without first starting a TypeScript loader.
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const dist = join(root, "generator", "dist");
const inputList = join(dist, "inputs.json");

/** Left to Node: they are large and seldom needed, or find files of their own. */
const EXTERNAL = ["quicktype-core", "esbuild", "prettier"];

/** The CommonJS packages in the bundle load Node's own modules with `require`. */
const BANNER =
  'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);';

function isFresh() {
  const built = statSync(inputList, { throwIfNoEntry: false })?.mtimeMs;
  if (built === undefined) return false;
  const inputs = JSON.parse(readFileSync(inputList, "utf8"));
  return inputs.every((path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs <= built);
}

async function bundle() {
  const { build } = await import("esbuild");
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: { tercet: "generator/cli/main.ts", index: "generator/index.ts" },
    outdir: dist,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    mainFields: ["module", "main"],
    external: EXTERNAL,
    banner: { js: BANNER },
    chunkNames: "chunks/[name]-[hash]",
    metafile: true,
    logLevel: "warning",
  });
  for (const chunk of readdirSync(join(dist, "chunks"))) {
    if (!(`generator/dist/chunks/${chunk}` in metafile.outputs)) rmSync(join(dist, "chunks", chunk));
  }
  const own = Object.keys(metafile.inputs).filter((path) => /^(generator|templates)\//.test(path));
  writeFileSync(inputList, JSON.stringify([...own, "generator/bundle.js", "package.json"]));
}

if (process.argv.includes("--force") || !isFresh()) await bundle();
