import { basename, join } from "node:path";
import { header } from "../targets/header.js";
import { headersIn, stillGenerates } from "./claim.js";
import { authorOf, candidatesFor, isHome, leadsHere, originOf } from "./origin.js";
import { ownerOf } from "./owner.js";
import { foldersIn } from "./survey.js";

/** The names that 0.1 gave to output folders. It wrote no owner file, so only the name tells `go` from `go.bak`. */
const FIRST_FOLDER_NAME = /^(typescript|rust|go|docs|jsonschema|python|kotlin|swift|csharp|java)(-x[0-9a-f]{5})?$/;

/** A contract that may have left output behind. */
export interface Author {
  home: string;
  isRemoved: boolean;
  /** What the folders that it still writes give as its source. If it has moved, that is where it was. */
  formerSources: string[];
}

/** The folders of `root/<contract>/` that the contract wrote, apart from those `inUse`. Not copies, nor a namesake's. */
export function abandonedFolders(author: Author, root: string, inUse: ReadonlySet<string>): string[] {
  const parent = join(root, basename(author.home));
  return foldersIn(parent)
    .map((name) => join(parent, name))
    .filter((dir) => !inUse.has(dir) && isAbandoned(dir, author));
}

function isAbandoned(dir: string, { home, isRemoved, formerSources }: Author): boolean {
  const owner = ownerOf(dir);
  if (owner === undefined) {
    return !isRemoved && FIRST_FOLDER_NAME.test(basename(dir)) && headersIn(dir).includes(header(basename(home)));
  }

  const origin = originOf(home, dir, owner.dir !== undefined);
  const isInPlace = owner.dir === undefined ? owner.output === basename(dir) : leadsHere(home, owner.dir, origin);
  if (!isInPlace) return false;
  const found = authorOf(owner, origin);
  if (found !== undefined) {
    // `--out` sets a `dir` aside for one run, which doesn't end that output.
    return !isRemoved && isHome(origin, found) && (owner.dir === undefined || !stillGenerates(home, owner, dir));
  }
  if (!isRemoved) return formerSources.includes(owner.source);
  return origin.apart === undefined && candidatesFor(owner, origin).some((path) => isHome(origin, path));
}
