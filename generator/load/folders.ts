import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Contract } from "./contract.js";
import { UsageError } from "./fault.js";
import { isSourcePath, reading } from "./source.js";

export interface Fixture {
  path: string;
  version: string;
  type: string;
  valid: boolean;
}

export function isSettingsPath(path: string): boolean {
  return basename(path).toLowerCase() === "contract.json";
}

export function isFolder(path: string): boolean {
  return reading(path, () => statSync(path).isDirectory());
}

/** What a folder holds, in name order, without hidden entries and editors' backups. */
export function listFolder(dir: string): { files: string[]; folders: string[] } {
  const paths = reading(dir, () => readdirSync(dir))
    .filter((name) => !/^[.#~]/.test(name) && name !== "node_modules")
    .sort()
    .map((name) => join(dir, name));
  const folders = paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
  return { files: paths.filter((path) => isSourcePath(path) && !folders.includes(path)), folders };
}

/** The contracts at `path`: a contract's folder, a folder of them, or one schema file. */
export function findContracts(path: string): string[] {
  if (!isFolder(path)) return [isSettingsPath(path) ? dirname(resolve(path)) : resolve(path)];
  const { files, folders } = listFolder(resolve(path));
  if (files.some(isSettingsPath)) return [resolve(path)];
  const hasSettings = (folder: string): boolean => listFolder(folder).files.some(isSettingsPath);
  if (files.length > 0 && !folders.some(hasSettings)) return [resolve(path)];
  const contracts = [
    ...folders.filter((folder) => hasSettings(folder) || findSchemaFiles(folder, []).length > 0),
    ...files,
  ];
  if (contracts.length === 0)
    throw new UsageError(`There is no schema file in ${path}. "tercet init" makes a first contract.`);
  return contracts;
}

/** A contract's schema files, subfolders included, apart from its fixtures, generated output and the `skipped` folders. */
export function findSchemaFiles(dir: string, skipped: string[]): string[] {
  const visited = new Set<string>();
  const visit = (folder: string): string[] => {
    const real = realpathSync(folder);
    if (visited.has(real)) return [];
    visited.add(real);
    const { files, folders } = listFolder(folder);
    const inner = folders.filter(
      (path) =>
        path !== join(dir, "fixtures") &&
        !skipped.includes(path) &&
        !statSync(join(path, "tercet.sum"), { throwIfNoEntry: false }),
    );
    return [...files.filter((path) => !isSettingsPath(path)), ...inner.flatMap(visit)];
  };
  return visit(dir);
}

/** The files at `fixtures/<version>/<Type>/{valid,invalid}/*.json`. */
export function findFixtures(contract: Pick<Contract, "dir" | "isFolder">): Fixture[] {
  const root = join(contract.dir, "fixtures");
  if (!contract.isFolder || !statSync(root, { throwIfNoEntry: false })?.isDirectory()) return [];
  return listFolder(root).folders.flatMap((version) =>
    listFolder(version).folders.flatMap((type) =>
      listFolder(type)
        .folders.filter((verdict) => ["valid", "invalid"].includes(basename(verdict)))
        .flatMap((verdict) =>
          listFolder(verdict)
            .files.filter((path) => /\.json$/i.test(path))
            .map((path) => ({
              path,
              version: basename(version),
              type: basename(type),
              valid: basename(verdict) === "valid",
            })),
        ),
    ),
  );
}
