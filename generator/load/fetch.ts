import { statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Settings } from "./contract.js";
import { metaSchemaPath } from "./meta-files.js";

/** The file that answers for a URI: a local path, a mapped remote or a standard meta-schema. Never the network. */
export function pathForUri(uri: string, remotes: Settings["remotes"]): string | undefined {
  const path = localPath(uri, remotes) ?? metaSchemaPath(uri);
  if (path === undefined) return undefined;
  return ["", ".json", ".yaml", ".yml"].map((ending) => path + ending).find(isFile);
}

function localPath(uri: string, remotes: Settings["remotes"]): string | undefined {
  const [prefix] = Object.keys(remotes)
    .filter((known) => uri.startsWith(known))
    .sort((a, b) => b.length - a.length);
  try {
    if (prefix === undefined) return uri.startsWith("file:") ? fileURLToPath(uri) : undefined;
    const folder = remotes[prefix]!;
    const path = join(folder, decodeURIComponent(uri.slice(prefix.length)));
    return path === folder || path.startsWith(folder + sep) ? path : undefined;
  } catch {
    // An escape that spells no path.
    return undefined;
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
