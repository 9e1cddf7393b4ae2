import { faultAt, type Fault, type Place } from "../load/fault.js";
import type { Json } from "../load/json.js";
import type { Side } from "./sides.js";

/** From best to worst. */
export const VERDICTS = ["compatible", "unproven", "breaking"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const BUMPS = ["none", "minor", "major"] as const;
export type Bump = (typeof BUMPS)[number];

export function worst<Level>(scale: readonly Level[], levels: Level[]): Level {
  return scale.findLast((level) => levels.includes(level)) ?? scale[0]!;
}

export type Location = Pick<Fault, "file" | "line" | "column">;

export function locate(place: Place | undefined): Location | undefined {
  if (place === undefined) return undefined;
  const { file, line, column } = faultAt(place, "", "");
  return { file, line, column };
}

export interface Change {
  /** Made from what changed and where, so it is the same on every run and differs for any other change. */
  id: string;
  /** Empty for a change to the whole contract, or to an operation. */
  type: string;
  /** A JSON Pointer into a value of the type. `*` stands for any item, or any member of a map. */
  path: string;
  /** Over the directions that the type needs. */
  verdict: Verdict;
  message: string;
  /** In an API description: the operation or channel that changed, or those whose bodies hold the type. */
  operations?: string[];
  /** A value of the type that one side accepts and the other refuses. Both were run on it. */
  witness?: Json;
  refusal?: Refusal;
  /** A value at `path` that both sides accept, and take for different things. */
  example?: Json;
  bump: Bump;
  backward: Verdict;
  forward: Verdict;
  /** It is `unproven` because it takes a safeguard away, so it has to be accepted under any version. */
  weakens?: true;
  /** It is `unproven`, and `contract.json` lists its ID. */
  accepted?: true;
  /** In the new contract. */
  location?: Location;
}

/** Which side refuses a witness, and its issue. */
export interface Refusal {
  by: Side;
  path: string;
  keyword: string;
  message: string;
  /** It is refused only as a part of a message of this version. */
  version?: string;
}

/** Code that uses the generated API has to change, whether or not the wire does. */
export interface SourceBreak {
  type: string;
  message: string;
}

/** A reason why the gate fails. */
export interface Problem {
  rule: "version" | "unproven" | "safeguard" | "since" | "deprecation" | "fixture";
  message: string;
  fix: string;
  location?: Location;
}

export interface ContractReport {
  name: string;
  /** `added` and `removed`: only one side has the contract. */
  presence: "both" | "added" | "removed";
  oldVersion?: string;
  newVersion?: string;
  /** What the changes need. */
  bump: Bump;
  /** Over all types, whichever directions they need. */
  backward: Verdict;
  forward: Verdict;
  /** What the report doesn't cover. */
  notice?: string;
  changes: Change[];
  sourceBreaks: SourceBreak[];
  problems: Problem[];
}

/** Such as `Order /lines`, or `GET /pets`. */
export function subjectOf({ type, path, operations }: Pick<Change, "type" | "path" | "operations">): string {
  return `${type || (operations?.[0] ?? "contract.json")} ${path}`.trimEnd();
}
