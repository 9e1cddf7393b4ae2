// Bundles the command line and the library into generator/dist, unless that is newer than its inputs. This is plain
// JavaScript so that `npm run codegen` can ask without first starting a TypeScript loader.
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const outdir = join(root, "generator", "dist");
const inputList = join(outdir, "inputs.json");
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

function isFresh() {
  if (modified(inputList) === undefined) return false;
  return Object.entries(JSON.parse(readFileSync(inputList, "utf8"))).every(
    ([path, time]) => modified(join(root, path)) === time,
  );
}

if (process.argv.includes("--force") || !isFresh()) {
  const { build } = await import("esbuild");
  rmSync(join(outdir, "chunks"), { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: {
      tercet: "generator/cli/main.ts",
      index: "generator/index.ts",
      "validate-thread": "generator/documents/thread.ts",
    },
    outdir,
    bundle: true,
    // A command loads only the chunks that it imports.
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    packages: "external",
    sourcemap: true,
    sourcesContent: false,
    format: "esm",
    platform: "node",
    target: "node20.19",
    metafile: true,
    logLevel: "warning",
  }).catch((error) => {
    // esbuild has already printed its own errors.
    if (error.errors === undefined) throw error;
    process.exit(1);
  });
  const inputs = [...Object.keys(metafile.inputs), "generator/bundle.js", "package.json"];
  const times = inputs.map((path) => [path, modified(join(root, path))]);
  writeFileSync(inputList, JSON.stringify(Object.fromEntries(times)));
}
