import { copy, type Input, isPolluted, type Key, MAX_DEPTH } from "./json.js";
import { depthOf, issuesOf, type Log, type Place, type Report, startReport } from "./report.js";
import { type ContractErrorCode, type Refusal, refusal } from "./result.js";

/** At a quiet place it gives the verdict. At any other it records every issue, and gives `true`. With `key`, `place` is that of the value's parent. */
export type Check = (value: Input, place: Place, key?: Key) => boolean;

export type Stage = [code: ContractErrorCode, check: Check];

/** Shows that the parts of a hand-built value are JSON. */
export interface Proof {
  isPlain(object: object): boolean;
  isJson(value: unknown, depth: number): boolean;
  isRecord(object: object, prototype: object | null, depth: number, named: string[], found: number): boolean;
}

/** The state of the run in progress. Checks are synchronous, so only a getter can start a second. */
export const run: RunState = {
  proof: undefined,
  metBigint: false,
  starts: 0,
  version: 0,
  allowance: 0,
  recursions: 0,
  memos: undefined,
  keys: undefined,
  keysOfMaps: undefined,
  sortedKeys: undefined,
  identities: undefined,
  stepsLeft: Infinity,
  tally: 0,
};

interface RunState {
  /** Absent while the value is known to be JSON. */
  proof: Proof | undefined;
  metBigint: boolean;
  /** How many runs there have been. */
  starts: number;
  version: number;
  /** How many more quiet calls may go unremembered. */
  allowance: number;
  /** How many calls of memoised checks there have been, less those below one that is remembered. */
  recursions: number;
  memos: Map<Check, Map<unknown, number>[]> | undefined;
  /** Of large objects. */
  keys: Map<object, string[]> | undefined;
  /** Likewise, but kept through all the runs over one long document. */
  keysOfMaps: Map<object, string[]> | undefined;
  /** Of large objects, in the order of their code points. */
  sortedKeys: Map<object, string[]> | undefined;
  /** Of long lists, by the list and by its text. */
  identities: Map<unknown, string> | undefined;
  stepsLeft: number;
  tally: number;
}

export const PAST_ALL_VERSIONS = 0x3fffffff;

/** Remembering costs more than it saves on a small value. Each forgotten call may read all of a large one again. */
const ALLOWANCE = 24;

/** Checks read members directly, so while `Object.prototype` is polluted they get a copy that inherits nothing. */
export function isolate(value: unknown): unknown {
  return isPolluted() ? copy(value, true) : value;
}

/** Without `proof` the value must be JSON. With it the value may be anything, and the run may throw to refuse. */
export function start(check: Check, value: unknown, report: Report | undefined, proof?: Proof): boolean {
  run.starts++;
  run.proof = proof;
  run.version = PAST_ALL_VERSIONS;
  run.allowance = ALLOWANCE;
  run.recursions = 0;
  forget();
  const verdict = check(value, report ?? 0);
  forget();
  return verdict;
}

function forget(): void {
  run.memos = run.keys = run.sortedKeys = run.identities = undefined;
}

const KEYS_WORTH_KEEPING = 1000;

/** Listing a million keys takes the engine most of a second, so a parsed map's are listed once. */
export function keysIn(object: object): string[] {
  const keys = run.keysOfMaps?.get(object) ?? Object.keys(object);
  if (keys.length > KEYS_WORTH_KEEPING) run.keysOfMaps?.set(object, keys);
  return keys;
}

/** The verdict on a JSON value. */
export function passes(check: Check, value: unknown): boolean {
  return start(check, isolate(value), undefined);
}

/** A reporting run over a JSON value. */
export function explain(check: Check, value: unknown): Log {
  const report = startReport(isolate(value));
  start(check, report.log.root, report);
  return report.log;
}

/** The failure of the first stage that finds an issue. */
export function firstFailure(stages: Stage[], value: unknown): Refusal | undefined {
  for (const [code, check] of stages) {
    const log = explain(check, value);
    if (log.failures > 0) return refusal(code, issuesOf(log));
  }
  return undefined;
}

/** Ends the whole run, since another branch of a union would only follow the same cycle. */
export function enter(place: Place, value?: Input): Input {
  if (depthOf(place) >= MAX_DEPTH) throw new RangeError("too deep");
  return value;
}
