import type { ContractIssue } from "../evaluate/index.js";
import { canonical, isObject, jsonText, pathOf, valueAt, type Json } from "../load/json.js";
import type { NamedType } from "../model/model.js";
import { candidatesFor } from "../solver/candidates.js";
import type { Lens } from "./changes/finding.js";
import type { Edition } from "./edition.js";
import type { TypePair } from "./pairing.js";
import type { Refusal } from "./report.js";
import type { Pair, Side } from "./sides.js";
import type { Solver } from "../solver/solver.js";
import type { Term } from "../solver/term.js";

export interface Witness {
  value: Json;
  refusal: Refusal;
}

/** What a witness has to show. */
interface Sought {
  type: TypePair;
  lens: Lens;
  goal: Term;
  path: string[];
  /** The keyword of an issue that the refusal must have. */
  keyword?: string;
}

const SAMPLES = 40;
const MAX_SAMPLE = 100_000;

/** A value that the writer's generated checks accept and the reader's refuse, when both are run on its text. */
export function findWitness(sought: Sought, editions: Pair<Edition>, solver: Solver): Witness | undefined {
  return witnessAmong(candidatesOf(sought, editions, solver), sought, editions);
}

export function witnessAmong(candidates: Iterable<Json>, sought: Sought, editions: Pair<Edition>): Witness | undefined {
  const { type, lens, path, keyword } = sought;
  const { writer, reader } = lens;
  const version = lens.reading.inForce?.version;

  function refusalAmong(all: readonly ContractIssue[]): Refusal | undefined {
    const issues = all.filter((issue) => keyword === undefined || issue.keyword === keyword);
    const issue = issues.find((one) => isAlong(one.path, path)) ?? issues[0];
    return issue && { by: reader, ...issue };
  }

  let inMessage: Witness | undefined;
  for (const candidate of candidates) {
    const { value, text, issues } = run(editions[writer], type[writer], candidate);
    if (issues.length > 0) continue;
    const refusal = refusalAmong(run(editions[reader], type[reader], value, text).issues);
    if (refusal !== undefined) return { value, refusal };

    // By itself a part of a message has no version, so `x-since` refuses it only where it stands.
    if (inMessage !== undefined || version === undefined || type[writer].message) continue;
    const issuesOn = (side: Side) => editions[side].issuesUnder(version, type[side], value);
    const dated = issuesOn(writer).length === 0 ? refusalAmong(issuesOn(reader)) : undefined;
    if (dated !== undefined) inMessage = { value, refusal: { ...dated, version } };
  }
  return inMessage;
}

/** Across major versions every message is refused for its version, which would confirm anything. So each side gets its own. */
function run(
  { contract, evaluator }: Edition,
  type: NamedType,
  value: Json,
  text = jsonText(value),
): { value: Json; text: string; issues: readonly ContractIssue[] } {
  const { envelope, version } = contract.settings;
  let result = evaluator().parse(type, text);
  if (!result.ok && result.error.code === "incompatible_version" && isObject(value)) {
    value = { ...value, [envelope!.versionField]: version! };
    text = jsonText(value);
    result = evaluator().parse(type, text);
  }
  return { value, text, issues: result.ok ? [] : result.error.issues };
}

function isAlong(pointer: string, path: string[]): boolean {
  const steps = pathOf(pointer);
  return path.every((step, index) => step === "*" || step === steps[index]);
}

/** The solver's values, and then samples, which can meet rules that the solver can't see into. */
function* candidatesOf({ type, lens, goal, path }: Sought, editions: Pair<Edition>, solver: Solver): Generator<Json> {
  let first: Json | undefined;
  for (const value of candidatesFor(goal, solver)) {
    if (first === undefined) first = value;
    yield value;
  }
  const { inForce } = lens.reading;
  const dated = (value: Json): Json =>
    inForce && isObject(value) && Object.hasOwn(value, inForce.field)
      ? { ...value, [inForce.field]: inForce.version }
      : value;
  const sampler = editions[lens.writer].sampler();
  const samples: Json[] = [];
  for (let tried = 0; tried < SAMPLES; tried++) {
    const valid = sampler.valid(type[lens.writer]);
    // A type whose values are all huge takes seconds for each try.
    if (valid === undefined ? sampler.obstacle(type[lens.writer]) : jsonText(valid).length > MAX_SAMPLE) return;
    const nearMiss = editions[lens.reader].sampler().invalid(type[lens.reader]);
    const grafted = valid === undefined || first === undefined ? undefined : graft(valid, first, path);
    samples.push(...[valid, grafted, nearMiss].filter((value) => value !== undefined).map(dated));
    // They are offered after every tenth try, the shortest first.
    if (tried % 10 < 9) continue;
    const fitting = samples.splice(0).filter((value) => solver.holds(goal, value) !== false);
    yield* fitting.sort((a, b) => canonical(a).length - canonical(b).length);
  }
}

/** `base`, with what `donor` has at the path: its value there, or its lack of one. */
function graft(base: Json | undefined, donor: Json | undefined, [step, ...rest]: string[]): Json | undefined {
  if (step === undefined) return donor;
  if (Array.isArray(base) && Array.isArray(donor)) {
    const index = step === "*" ? 0 : Number(step);
    const isInBoth = index < base.length && index < donor.length;
    return isInBoth ? base.with(index, graft(base[index], donor[index], rest)!) : donor;
  }
  if (!isObject(base) || !isObject(donor)) return donor;
  const key = step === "*" ? (Object.keys(donor)[0] ?? step) : step;
  const value = graft(valueAt(base, [key]), valueAt(donor, [key]), rest);
  const { [key]: _, ...others } = base;
  return value === undefined ? others : { ...base, [key]: value };
}
