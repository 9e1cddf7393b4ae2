import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join, relative, sep } from "node:path";
import { FaultError, UsageError, headline, type Fault, collecting } from "../load/fault.js";
import { findSchemaFiles, isFolder, isSettingsPath } from "../load/folders.js";
import { isMetaSchema } from "../load/meta-files.js";
import { isSourcePath } from "../load/source.js";
import { hasFolder, isWithin, wayTo } from "../output/paths.js";
import { createCheckout, type Gap } from "./checkout.js";
import { editionsAt, type Edition } from "./edition.js";
import { findCommit, isIgnored } from "./git.js";

/** The contracts that `current`, which are those at `path`, are compared with. Their files exist only while `use` runs. */
export function withBaseline<Result>(
  path: string,
  against: string,
  current: Edition[],
  use: (editions: Edition[]) => Result,
): Result {
  if (existsSync(against)) return use(readReleased(() => editionsAt(against)));

  const { commit, path: target } = findCommit(isSettingsPath(path) ? dirname(path) : path, against);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tercet-")));
  // A contract at the top of the repository is named after that folder.
  const tree = join(scratch, basename(commit.top));
  const copy = join(tree, relative(commit.top, target));
  const checkOut = createCheckout(commit, tree);
  const textsOf = (gaps: Gap[]): string[] => [
    ...new Set(gaps.map((gap) => `${wayTo(gap.path, commit.top)} ${gap.reason}.`)),
  ];

  function load(): Edition[] {
    // What is missing from the contract's own folders would only make it smaller, or new.
    const gaps = checkOut([target]).filter((gap) => mayHoldSchemas(gap.path, target));
    if (gaps.length > 0) throw unreadable(textsOf(gaps));
    if (!existsSync(copy) && isIgnored(commit, target)) throw unreadable([`git ignores ${wayTo(target, commit.top)}.`]);
    if (!existsSync(copy) || (isFolder(copy) && findSchemaFiles(copy, []).length === 0)) return [];

    const referred = checkOut(filesOf(current).filter((file) => !isWithin(file, target) && isWithin(file, commit.top)));
    try {
      return editionsAt(copy);
    } catch (error) {
      if (!(error instanceof FaultError || error instanceof UsageError)) throw error;
    }
    // It may refer to a file that the current edition doesn't.
    checkOut([commit.top]);
    return readReleased(
      () => editionsAt(copy),
      (file) => `${against}:${wayTo(file, tree)}`,
      textsOf(referred),
    );
  }

  try {
    const released = load();
    const outside = filesOf(released).find((file) => !isWithin(file, tree));
    if (outside !== undefined) throw unreadable([`It refers to ${outside}, which is not read from the commit.`]);
    return use(released);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function filesOf(editions: Edition[]): string[] {
  const files = new Set(editions.flatMap(({ contract }) => contract.schemas.map(({ place }) => place.file)));
  // The standard meta-schemas come with Tercet.
  return [...new Set([...files].filter((file) => !isMetaSchema(file)).map(({ path }) => path))];
}

/** A contract has no use for a hidden entry, or for a link to its README. */
function mayHoldSchemas(path: string, contract: string): boolean {
  const isHidden =
    isWithin(path, contract) &&
    relative(contract, path)
      .split(sep)
      .some((name) => name.startsWith("."));
  const isOtherFile = /^\.[a-z]+$/i.test(extname(path)) && !isSourcePath(path) && !hasFolder(path);
  return !isHidden && !isOtherFile;
}

/** A fault in the released edition is none of the change's doing, and says nothing about it. */
function readReleased(read: () => Edition[], shown = (file: string) => file, causes: string[] = []): Edition[] {
  const faults: Fault[] = [];
  const editions = collecting(faults, read);
  if (editions !== undefined) return editions;
  throw unreadable([...causes, ...faults.map((fault) => headline({ ...fault, file: shown(fault.file) }))]);
}

function unreadable(reasons: string[]): UsageError {
  const fix = "Where the commit doesn't hold it all, check the release out and give its folder to --against.";
  return new UsageError(["The released edition can't be read.", ...reasons, fix].join("\n"));
}
