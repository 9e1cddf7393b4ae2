import { basename, isAbsolute, relative } from "node:path";
import { compile } from "../compile.js";
import { UsageError } from "../load/fault.js";
import { isFolder, isSettingsPath } from "../load/folders.js";
import { loadContract } from "../load/index.js";
import { isSourcePath, stemOf } from "../load/source.js";
import type { GeneratedFile } from "../targets/target.js";
import { readTemplateFile } from "../targets/templates.js";
import { ancestorsOf, isWithin } from "./paths.js";

/** A small versioned contract, with fixtures. */
export function starterFiles(): GeneratedFile[] {
  return [
    "message.json",
    "fixtures/1.0/Message/valid/order-placed.json",
    "fixtures/1.0/Message/invalid/zero-quantity.json",
  ].map((path) => ({ path, text: readTemplateFile(`init/${basename(path)}`) }));
}

/** A contract's name from its file's: `Pet Store.v2.yaml` gives `pet-store-v2`. */
export function nameFor(file: string): string {
  const words = stemOf(file)
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const name = words?.join("-") ?? "";
  return /^[a-z]/.test(name) ? name : ["api", ...(words ?? [])].join("-");
}

/** A file and those that it refers to, as they lie to one another. It throws the faults that generating would find. */
export function copiesOf(file: string): GeneratedFile[] {
  if (isFolder(file)) throw new UsageError(`--from takes one file, and ${file} is a folder. Name its main file.`);
  const contract = loadContract(file);
  compile(contract);
  const files = contract.filesRead;
  const top = ancestorsOf(contract.dir).find((dir) => files.every(({ path }) => isWithin(path, dir))) ?? contract.dir;
  return files.map(({ path, text }) => {
    const copy = relative(top, path);
    if (isAbsolute(copy) || isSettingsPath(path) || !isSourcePath(path)) {
      const reason = "can't be a schema of a contract's folder. Give it another name, which ends in .json or .yaml.";
      throw new UsageError(`${path} ${reason}`);
    }
    return { path: copy, text };
  });
}
