import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import { faultAt, FaultError, UsageError } from "../load/fault.js";
import { isObject } from "../load/json.js";
import { packagePath } from "../load/package.js";
import { readSource } from "../load/source.js";
import { render } from "../targets/templates.js";
import { copiesOf, nameFor, starterFiles } from "./first-contract.js";
import { STAGING_SUFFIX } from "./drift.js";
import { isTaken, writeNewFile } from "./new-file.js";
import { repositoryOf, wayTo } from "./paths.js";

export interface InitOptions {
  /** The project's folder; the working folder by default. */
  dir?: string;
  /** The contract's name. Without it, a project that has schemas gets no further contract. */
  name?: string;
  /** A schema or an API description to start the contract from. It is copied, with the files that it refers to. */
  from?: string;
}

/** What became of one file or folder. `path` is absolute. */
export interface InitStep {
  action: "created" | "extended" | "kept";
  path: string;
}

const SCRIPTS = {
  codegen: "tercet generate",
  "codegen:check": "tercet generate --check",
  "codegen:watch": "tercet generate --watch",
};

/** Sets a project up. It only adds: files that don't exist, and scripts that `package.json` lacks. */
export async function init({ dir = ".", name: given, from }: InitOptions = {}): Promise<InitStep[]> {
  const name = given ?? (from === undefined ? undefined : nameFor(from));
  if (name !== undefined && !/^[a-z][a-z0-9]*([-_][a-z0-9]+)*$/.test(name)) {
    throw new UsageError(
      `${JSON.stringify(name)} can't name a crate and a package. Use lower-case words, such as order-events.`,
    );
  }
  const root = resolve(dir);
  const manifest = join(root, "package.json");
  const extended = existsSync(manifest) ? withScripts(manifest) : undefined;
  const copies = from === undefined ? undefined : copiesOf(from);
  const steps: InitStep[] = [];
  const create = async (path: string, text: string): Promise<void> => {
    if (isTaken(path)) return void steps.push({ action: "kept", path });
    mkdirSync(dirname(path), { recursive: true });
    await writeNewFile(path, (append) => append(text));
    steps.push({ action: "created", path });
  };

  const schemas = join(root, "schemas");
  const contract = join(schemas, name ?? "orders");
  const occupied = name === undefined ? schemas : contract;
  if (existsSync(occupied) && readdirSync(occupied).some((entry) => !entry.startsWith("."))) {
    if (from !== undefined) throw new UsageError(`${occupied} holds a contract already. Give the new one a --name.`);
    steps.push({ action: "kept", path: occupied });
  } else {
    const contractSchema = publishedSchema("contract", root, contract);
    const view = { name: name ?? "orders", contractSchema, hasEnvelope: copies === undefined };
    await create(join(contract, "contract.json"), render({ target: "init" }, "contract.json", view));
    for (const { path, text } of copies ?? starterFiles()) await create(join(contract, path), text);
  }

  // tercet.sum hashes LF text. A project's own .gitattributes stays as it is; a second one lower down does the same job.
  const attributes = join(root, ".gitattributes");
  if (isTaken(attributes) && !(existsSync(attributes) && readFileSync(attributes, "utf8").includes("generated/"))) {
    await create(join(root, "generated", ".gitattributes"), "* text eol=lf linguist-generated\n");
  } else {
    await create(attributes, "generated/** text eol=lf linguist-generated\n");
  }
  await create(join(root, ".gitignore"), "node_modules/\ntarget/\n");
  await create(...workflowFor(root));
  const editor = { keywordsSchema: publishedSchema("keywords", root, root) };
  await create(join(root, ".vscode", "settings.json"), render({ target: "init" }, "settings.json", editor));

  if (extended === undefined) {
    await create(manifest, `${JSON.stringify({ private: true, type: "module", scripts: SCRIPTS }, undefined, 2)}\n`);
  } else {
    const target = realpathSync(manifest);
    writeFileSync(target + STAGING_SUFFIX, extended, { flag: "wx", mode: statSync(target).mode });
    renameSync(target + STAGING_SUFFIX, target);
    steps.push({ action: "extended", path: manifest });
  }
  return steps;
}

/** GitHub runs only the workflows at the top of a repository, so each project below it has one of its own there. */
function workflowFor(root: string): [path: string, text: string] {
  const top = repositoryOf(root) ?? root;
  // A JSON string is a YAML one. GitHub would evaluate `${{`, even in quotes.
  const literal = (path: string): string => JSON.stringify(wayTo(path, top).replaceAll("${{", () => "${{ '${{' }}"));
  // The packages of a workspace share the lock file at its top.
  const manifest = join(top, "package.json");
  const isWorkspace = existsSync(manifest) && readFileSync(manifest, "utf8").includes('"workspaces"');
  const isShared = isWorkspace && !existsSync(join(root, "package-lock.json"));
  const lockFile = join(isShared ? top : root, "package-lock.json");
  const view = root === top ? { folder: "" } : { folder: literal(root), lockFile: literal(lockFile) };
  const usual = join(top, ".github", "workflows", "contracts.yml");
  const isAnothers =
    existsSync(usual) && (/working-directory: (".*")/.exec(readFileSync(usual, "utf8"))?.[1] ?? "") !== view.folder;
  const name = `contracts-${root === top ? "top" : wayTo(root, top).replace(/[^\p{L}\p{N}]+/gu, "-")}.yml`;
  return [isAnothers ? join(dirname(usual), name) : usual, render({ target: "init" }, "contracts.yml", view)];
}

/** The text of `package.json` with the scripts that it lacks, in its own layout; nothing if it has them all. */
function withScripts(path: string): string | undefined {
  const file = readSource(path);
  const { text } = file;
  const scripts = isObject(file.value) ? (file.value.scripts ?? {}) : undefined;
  if (!isObject(scripts)) {
    const place = { file, path: ["scripts"] };
    throw new FaultError([
      faultAt(place, "There is nowhere to add scripts.", 'Make the file, and its "scripts", an object.'),
    ]);
  }
  const missing = Object.entries(SCRIPTS).filter(([script]) => !Object.hasOwn(scripts, script));
  if (missing.length === 0) return undefined;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length };
  return missing.reduce(
    (edited, [script, line]) => applyEdits(edited, modify(edited, ["scripts", script], line, { formattingOptions })),
    text,
  );
}

/** As a JSON string, the path from `from` to a published schema in the project's own copy of the package. */
function publishedSchema(name: string, root: string, from: string): string {
  const inPackage = ["generator", "load", "published", `${name}.schema.json`];
  const installed = join(root, "node_modules", "tercet", ...inPackage);
  const path = wayTo(existsSync(installed) ? installed : packagePath(...inPackage), from);
  return JSON.stringify(path.startsWith("../") ? path : `./${path}`);
}
