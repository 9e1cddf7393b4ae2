import { conjunctionOf } from "../checks/conjunction.js";
import { pointerOf, compareText } from "../load/json.js";
import { groupByEach } from "../load/maps.js";
import { statedBy } from "../load/subschemas.js";
import type { NamedType } from "../model/model.js";
import { readingOf } from "../solver/meaning/read.js";
import { createSolver } from "../solver/solver.js";
import { assessTypes, UNJUDGED, verdictOf, verdictOn, type Assessment } from "./assess.js";
import type { Finding } from "./changes/finding.js";
import { compareLifecycles } from "./changes/lifecycles.js";
import { compareSettings } from "./changes/settings.js";
import { abridged } from "./changes/wording.js";
import type { Context } from "./context.js";
import { directionsOf, type Needs } from "./directions.js";
import type { Edition } from "./edition.js";
import { hashOf } from "./fingerprint.js";
import { alteredFixtures, unreadableFixtures } from "./fixtures.js";
import { additionProblems, removalProblems, safeguardProblems, versionProblems, type Entry } from "./gate.js";
import { compareHolding } from "./holding/walk.js";
import { compareOperations } from "./operations.js";
import { comparedPairs, pairTypes } from "./pairing.js";
import { BUMPS, locate, VERDICTS, worst, type Change, type ContractReport } from "./report.js";
import { both, DIRECTIONS, SIDES, type Pair } from "./sides.js";
import { sourceBreaks } from "./source.js";

export interface CompareOptions {
  /** Writers may send whatever their schema accepts, and not only the keys and members that it declares. */
  literal?: boolean;
}

const ONLY_BODIES = "Operations and their JSON bodies are judged. Parameters and headers are not.";

export function compareEditions(editions: Pair<Edition>, { literal = false }: CompareOptions = {}): ContractReport {
  const contracts = both((side) => editions[side].contract);
  const models = both((side) => editions[side].model);
  const settings = both((side) => contracts[side].settings);
  const reading = readingOf([contracts.old, contracts.new]);
  const size = contracts.old.schemas.length + contracts.new.schemas.length;
  const [solver, rough] = [createSolver(reading.terms, size), createSolver(reading.terms, size, { isRough: true })];
  const operations = compareOperations(editions);
  const pairing = pairTypes(models, reading.classOf, operations);
  const types = comparedPairs(models, pairing, operations.bodies);
  const typesAt = groupByEach(types, (type) => SIDES.map((side) => type[side].schemas[0]!));
  const envelope = types.find((type) => SIDES.every((side) => type[side] === models[side].envelope?.root));
  const directions = directionsOf(types, contracts);
  const context: Context = { editions, types, typesAt, envelope, directions, reading, solver, rough, literal };

  const holding = compareHolding(context);
  const isUnreported = (type: NamedType): boolean => !operations.answeredFor.has(type);
  const assessments = [
    ...compareSettings(contracts).map((finding) =>
      unjudged("", finding, finding.kind === "max-bytes" ? directions.whole : DIRECTIONS),
    ),
    ...pairing.lone.old.filter(isUnreported).map(removedType),
    ...pairing.lone.new.filter(isUnreported).map(addedType),
    ...holding.findings.map(([{ name }, finding]) => unjudged(name, finding)),
    ...pairing.pairs.flatMap((type) => compareLifecycles(type).map((finding) => unjudged(type.new.name, finding))),
    ...types.flatMap((type) => directions.narrowing(type).map((finding) => unjudged(type.new.name, finding))),
    ...assessTypes(context),
  ];
  const accept = new Set(settings.new.accept);
  const typeNamed = new Map(models.new.types.map((type) => [type.name, type]));
  const usersOf = ({ name }: Assessment): string[] =>
    typeNamed.has(name) ? operations.using(typeNamed.get(name)!.schemas[0]!) : [];
  const entryOf = (one: Assessment, users: string[]): Entry => ({ ...one, change: changeOf(one, users, accept) });
  const entries = [
    ...operations.findings.map(([label, finding]) => entryOf(unjudged("", { ...finding, detail: label }), [label])),
    ...assessments.map((one) => entryOf(one, usersOf(one))),
  ];
  const changes = entries.map(({ change }) => change).sort(byPlace);
  const overall = <Level>(scale: readonly Level[], levelOf: (change: Change) => Level): Level =>
    worst(scale, changes.map(levelOf));
  const goneTypes = models.old.types.filter((type) => !pairing.pairOf.has(type));
  const newNameOf = (name: string): string => pairing.pairs.find(({ old }) => old.name === name)?.new.name ?? name;

  return {
    name: contracts.new.name,
    presence: "both",
    oldVersion: settings.old.version,
    newVersion: settings.new.version,
    bump: overall(BUMPS, ({ bump }) => bump),
    backward: overall(VERDICTS, ({ backward }) => backward),
    forward: overall(VERDICTS, ({ forward }) => forward),
    ...(SIDES.some((side) => contracts[side].operations.length > 0) && { notice: ONLY_BODIES }),
    changes,
    sourceBreaks: [...sourceBreaks(models, pairing, contracts), ...holding.sourceBreaks],
    problems: [
      ...versionProblems(contracts, changes),
      ...safeguardProblems(changes),
      // A tool or a vendor writes a description, and only an envelope makes use of the dates.
      ...(contracts.new.operations.length > 0 && !settings.new.envelope ? [] : additionProblems(settings, entries)),
      ...removalProblems(settings.new, entries, goneTypes),
      ...unreadableFixtures(editions.new),
      ...alteredFixtures(editions, newNameOf),
    ],
  };
}

function unjudged(name: string, finding: Finding, needs: Needs = DIRECTIONS): Assessment {
  return { name, finding, judgements: UNJUDGED, needs };
}

function addedType({ name, schemas }: NamedType): Assessment {
  const addition = { what: "type", since: statedBy(conjunctionOf(schemas).all, "since") };
  return unjudged(name, { kind: "type-added", path: [], message: "new type", place: schemas[0]!.place, addition });
}

function removedType({ name }: NamedType): Assessment {
  return unjudged(name, { kind: "type-removed", path: [], message: "the type was removed", breaks: ["backward"] });
}

function changeOf(assessment: Assessment, operations: string[], accept: Set<string>): Change {
  const { name: type, finding, witness } = assessment;
  const { kind, message, detail, weakens, example } = finding;
  const verdict = verdictOf(assessment);
  const path = pointerOf(finding.path);
  const id = `${kind}-${hashOf(JSON.stringify([type, path, message, detail]))}`;
  const accepted = verdict === "unproven" && accept.has(id);
  return {
    id,
    type,
    path,
    verdict,
    message: abridged(message),
    ...(operations.length > 0 && { operations }),
    ...(witness && { witness: witness.value, refusal: witness.refusal }),
    ...(example !== undefined && { example }),
    bump: accepted ? "none" : verdict === "compatible" ? "minor" : "major",
    backward: verdictOn(assessment, "backward"),
    forward: verdictOn(assessment, "forward"),
    ...(weakens && { weakens }),
    ...(accepted && { accepted }),
    location: locate(finding.place),
  };
}

function byPlace(a: Change, b: Change): number {
  const whole = ({ type, operations = [] }: Change): string => type || (operations[0] ?? "");
  return compareText(whole(a), whole(b)) || compareText(a.path, b.path) || compareText(a.message, b.message);
}
