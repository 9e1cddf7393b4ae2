import { parse } from "jsonc-parser";
import { header } from "../targets/header.js";
import type { GeneratedFile } from "../targets/target.js";
import { textOf } from "./survey.js";

/** Says whose output a folder holds. A folder that 0.1 wrote has none. */
export const OWNER_FILE = "tercet.owner";

/** One output of one contract. Paths have forward slashes. */
export interface Owner {
  contract: string;
  /** Where the contract is, as `origin.ts` writes and reads it. */
  source: string;
  /** The target. Without `dir` it is also the name of the folder, and may have that name's suffix. */
  output: string;
  /** The way from the contract's folder to this one, if `contract.json` chose it. */
  dir?: string;
}

const KEYS = ["contract", "source", "output", "dir"] as const;

export function ownerFile(owner: Owner): GeneratedFile {
  const lines = KEYS.filter((key) => owner[key] !== undefined).map((key) => `${key} = ${JSON.stringify(owner[key])}\n`);
  return { path: OWNER_FILE, text: `# ${header(owner.contract)}\n${lines.join("")}` };
}

/** Of the two values that a merge conflict leaves, the first counts. */
export function ownerOf(dir: string): Owner | undefined {
  const text = textOf(dir, OWNER_FILE) ?? "";
  const [contract, source, output, chosen] = KEYS.map((key) => {
    const quoted = new RegExp(`^${key} = (".*")$`, "m").exec(text)?.[1];
    return quoted === undefined ? undefined : String(parse(quoted));
  });
  if (contract === undefined || source === undefined || output === undefined) return undefined;
  return { contract, source, output, dir: chosen };
}
