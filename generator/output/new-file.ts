import { appendFileSync, closeSync, fsyncSync, linkSync, lstatSync, openSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError } from "../load/fault.js";
import { STAGING_SUFFIX } from "./drift.js";

/** Whether anything is at `path`, even a link that leads nowhere. */
export function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Creates a file that appears only once `fill` has finished, and never in place of anything else. */
export async function writeNewFile(
  path: string,
  fill: (append: (text: string) => void) => void | Promise<void>,
  mode = 0o666,
): Promise<void> {
  if (isTaken(path)) throw new UsageError(`${path} already exists. Choose a new name, or remove it first.`);
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`Can't create ${path}: there is no folder ${dirname(path)}.`);
  }
  const staging = `${path}.${process.pid}${STAGING_SUFFIX}`;
  const descriptor = openSync(staging, "wx", mode);
  const discard = (): void => rmSync(staging, { force: true });
  process.once("exit", discard);
  try {
    await fill((text) => appendFileSync(descriptor, text));
    fsyncSync(descriptor);
    // Unlike a rename, a link fails if the name has been taken meanwhile.
    linkSync(staging, path);
  } finally {
    closeSync(descriptor);
    discard();
    process.off("exit", discard);
  }
}
