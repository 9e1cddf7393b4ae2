// Builds generator/dist, unless it is newer than its inputs. This is plain JavaScript so that `npm run codegen` can ask
// without first starting a TypeScript loader.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const inputList = join(root, "generator", "dist", "inputs.json");
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

function isFresh() {
  if (modified(inputList) === undefined) return false;
  return Object.entries(JSON.parse(readFileSync(inputList, "utf8"))).every(
    ([path, time]) => modified(join(root, path)) === time,
  );
}

if (process.argv.includes("--force") || !isFresh()) {
  (await import("tsx/esm/api")).register();
  const inputs = await (await import("./packaging/build.ts")).buildPackage().catch((error) => {
    // esbuild has already printed its own errors.
    if (error.errors === undefined) throw error;
    process.exit(1);
  });
  writeFileSync(
    inputList,
    JSON.stringify(Object.fromEntries(inputs.map((path) => [path, modified(join(root, path))]))),
  );
}
