import { rmSync } from "node:fs";
import { build } from "esbuild";
import { packagePath } from "../load/package.js";

/** Bundles the command line and the library into `generator/dist`. Gives the files that went into it. */
export async function buildPackage(): Promise<string[]> {
  rmSync(packagePath("generator/dist/chunks"), { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: packagePath(),
    entryPoints: {
      tercet: "generator/cli/main.ts",
      index: "generator/index.ts",
      "validate-thread": "generator/documents/thread.ts",
    },
    outdir: "generator/dist",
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
  });
  return [...Object.keys(metafile.inputs), "generator/packaging/build.ts", "package.json"];
}
