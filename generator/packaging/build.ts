import { readdirSync } from "node:fs";
import { build } from "esbuild";
import { packagePath } from "../load/package.js";
import { aheadOfTime } from "./ahead-of-time.js";
import { onDemand } from "./on-demand.js";

/** What the bundle leaves out is loaded with `require`. */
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
    // One file each: Node takes longer to find and link many chunks than to skim the code of other commands.
    bundle: true,
    minify: true,
    sourcemap: true,
    sourcesContent: false,
    format: "esm",
    platform: "node",
    target: "node20.19",
    mainFields: ["module", "main"],
    // The engine compiles the character classes of a literal as soon as it reads the file, and Unicode's are large.
    supported: { "regexp-set-notation": false, "regexp-unicode-property-escapes": false },
    // json-schema-to-typescript would log to standard output under this variable, which `make VERBOSE=1` sets.
    define: { "process.env.VERBOSE": "false" },
    banner: { js: BANNER },
    plugins: [aheadOfTime, onDemand],
    metafile: true,
    logLevel: "warning",
  });
  const sources = Object.keys(metafile.inputs).filter((path) => path.startsWith("generator/"));
  const folders = ["templates", "generator/packaging", "generator/load/published"];
  return [...sources, ...folders, ...folders.flatMap(filesBelow), "package.json"];
}

function filesBelow(folder: string): string[] {
  const paths = readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" });
  return paths.map((path) => `${folder}/${path.replaceAll("\\", "/")}`);
}
