import { relative } from "node:path";
import { header } from "../targets/header.js";
import { authorOf, isHome, outputsAt, type Origin } from "./origin.js";
import type { Owner } from "./owner.js";
import { realPath } from "./paths.js";
import { headerIn, listedTexts } from "./survey.js";

/** An output that wants a folder. */
export interface Claim {
  owner: Owner;
  origin: Origin;
  /** The owner that the folder names now. */
  recorded?: Owner;
}

/** Who has a better right to the folder, in words. Nobody, if it is free or is this output's under an earlier name. */
export function rivalOf({ owner, origin, recorded }: Claim, fingerprint: string): string | undefined {
  if (recorded === undefined) {
    const headers = headersIn(origin.dir);
    return headers.length === 0 || headers.includes(header(owner.contract))
      ? undefined
      : `the output of another contract ("${headers[0]}")`;
  }

  const author = authorOf(recorded, origin);
  const rival = `the ${recorded.output} output of another contract`;
  if (author !== undefined) {
    if (isHome(origin, author) || !stillGenerates(author, recorded, origin.dir)) return undefined;
    return `${rival}, ${relative("", author) || "."}`;
  }

  const hasMoved = recorded.contract === owner.contract;
  // Outside the project, a contract that can't be found may be alive in another one, with the very same `dir`.
  const tookItsPlace = origin.apart === undefined && recorded.output === owner.output && recorded.dir === owner.dir;
  if (hasMoved || tookItsPlace || listedTexts(origin.dir).some((text) => text.includes(fingerprint))) return undefined;
  return `${rival}, ${recorded.source}, which isn't in this project`;
}

/** All that a folder without an owner file says about its contract. */
export function headersIn(dir: string): string[] {
  return listedTexts(dir).flatMap((text) => headerIn(text) ?? []);
}

/** When in doubt, it does. */
export function stillGenerates(home: string, owner: Owner, dir: string): boolean {
  const asksForIt = outputsAt(home)?.some((output) =>
    owner.dir === undefined
      ? owner.output === output.target || owner.output.startsWith(`${output.target}-`)
      : output.dir !== undefined && realPath(output.dir) === dir,
  );
  return asksForIt ?? true;
}
