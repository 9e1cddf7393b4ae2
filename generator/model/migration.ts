import { gate } from "../checks/entry.js";
import { describeValues, either } from "../checks/keywords/issues.js";
import type { Check, Step } from "../checks/plan.js";
import type { Planner } from "../checks/planning.js";
import { changeSteps, setField } from "../checks/rules/changes.js";
import { scopeOfSelf } from "../checks/rules/rules.js";
import { UNKNOWN, ofSchemas, unite } from "../checks/rules/types.js";
import { type Condition, all, any, call, demand, isKind, member, when } from "../checks/steps.js";
import { type MigrationHop, type MigrationStep, settingAt } from "../load/contract.js";
import { type Place, within } from "../load/fault.js";
import { pointerOf } from "../load/json.js";
import { didYouMean } from "../load/suggest.js";
import { compareVersions, listedVersions, majorOf, majorPattern, minorsBefore } from "../load/version.js";
import { versionFormStage, isTextMatching } from "./envelope.js";
import type { Messages } from "./messages.js";
import { migratedFields, keysInLiterals } from "./migrated-fields.js";
import type { Envelope, NamedType } from "./model.js";
import { typesHolding, withoutAlias } from "./references.js";
import { rewriter } from "./rewrites.js";
import type { Types } from "./types.js";

/** One rewrite for each step, oldest first. Each does nothing to a document of another version, so none needs a loop. */
export function planMigration(
  planner: Planner,
  { all: types, conjunctions }: Types,
  messages: Messages,
  current: string,
): Envelope["migration"] {
  const { settings } = planner.contract;
  const { versionField, tag } = messages;
  const hops = new Map(settings.migrations.map((hop) => [hop.from, hop]));
  const known = [
    ...new Set([...listedVersions(settings), ...settings.migrations.flatMap(({ from, to }) => [from, to])]),
  ].sort(compareVersions);
  const isAt = (versions: string[]): Condition =>
    all([isKind("object"), member(versionField, { op: "among", values: versions })]);
  const setVersion = (value: string): Step[] => setField(versionField, { op: "literal", value }, "migration");
  const messageTypes = [...messages.tags].filter(([type]) => type.definition.kind !== "union");
  const allSteps = settings.migrations
    .toSorted((a, b) => compareVersions(a.from, b.from))
    .flatMap(({ steps }) => steps);
  const suffix = (version: string): string => version.replace(".", "Dot");

  /** A record that adds keywords to a type is still a document of that type. */
  const withExtensions = (bases: NamedType[]): NamedType[] => {
    const written = new Set(bases.flatMap(({ declared, schemas }) => (declared ? schemas : [])));
    const extendsOne = (type: NamedType): boolean =>
      type.definition.kind === "record" && conjunctions.get(type)!.all.some((schema) => written.has(schema));
    return [...new Set([...bases, ...types.filter(extendsOne)])];
  };

  /** The types that a step is for. Without a `type`, every message. */
  const typesFor = ({ type: wanted }: MigrationStep): NamedType[] => {
    const byTag = messageTypes
      .filter(([, tags]) => wanted === undefined || tags.includes(wanted))
      .map(([type]) => type);
    return withExtensions(byTag.length > 0 ? byTag : types.filter(({ name }) => name === wanted).map(withoutAlias));
  };

  /** The same, with a fault if the step can't apply. */
  const targetsOf = (step: MigrationStep, hop: MigrationHop, place: Place): NamedType[] => {
    const found = typesFor(step);
    if (step.type === undefined) return found;
    // A tag that a migration replaces is no longer in the schema.
    const isRetired = settings.migrations.some(
      ({ from, steps }) => compareVersions(from, hop.from) >= 0 && steps.some(({ set }) => set?.[tag] !== undefined),
    );
    if (found.length === 0 && !isRetired) {
      const fix = didYouMean(
        step.type,
        types.map(({ name }) => name),
        "Give a message's tag or a type's name.",
      );
      planner.refuse(within(place, "type"), `There is no type ${step.type}.`, fix);
    } else if (found.length > 0 && !step.embedded && !found.some((type) => messages.tags.has(type))) {
      planner.refuse(
        within(place, "type"),
        `${step.type} is never a top-level document.`,
        'Add "embedded": true to change it inside others.',
      );
    }
    return found;
  };

  const inside = (name: string, targets: NamedType[], edits: Step[]): Step[] => {
    const visited = typesHolding(types, (type) => targets.includes(type));
    const after = (type: NamedType): Step[] => (targets.includes(type) ? when(isKind("object"), edits) : []);
    return call(rewriter(planner, { name, visited, after }).checkOf(messages.root));
  };

  const rewritesOf = (hop: MigrationHop): Check[] => {
    const place = settingAt(planner.contract, "migrations", settings.migrations.indexOf(hop), "steps");
    const embedded: NamedType[] = [];
    const steps = hop.steps.map((step, index) => {
      const name = `Migrate${suffix(hop.from)}Step${index + 1}`;
      const targets = targetsOf(step, hop, within(place, index));
      const following = allSteps.slice(allSteps.indexOf(step));
      // A step that gives a document another tag may leave it as any message.
      const isRetagged = targets.length === 0 || following.some(({ set }) => set?.[tag] !== undefined);
      const destinations = [...targets, ...(isRetagged ? messageTypes.map(([type]) => type) : [])].map((type) => ({
        name: type.name,
        type: ofSchemas([conjunctions.get(type)!]),
      }));
      const later = following
        .slice(1)
        .filter((other) => isRetagged || targets.every((type) => typesFor(other).includes(type)));
      const fields = migratedFields(planner, destinations, isRetagged, later);
      const faultsBefore = planner.faults.length;
      const edits = changeSteps(planner, step, within(place, index), scopeOfSelf(UNKNOWN), fields, "migration");
      for (const [key, expression] of planner.faults.length > faultsBefore ? [] : Object.entries(step.set ?? {})) {
        for (const inner of keysInLiterals(unite(destinations.map(({ type }) => type)), key, expression))
          fields.set(inner, within(place, index, "set", key));
      }
      const tags = targets.flatMap((type) => messages.tags.get(type) ?? []);
      const isTarget =
        step.type === undefined ||
        member(tag, { op: "among", values: tags.length > 0 ? [...new Set(tags)] : [step.type] });
      if (step.embedded) embedded.push(...targets);
      return gate(planner, name, () =>
        when(
          isAt([hop.from]),
          step.embedded && targets.length > 0 ? inside(name, targets, edits) : when(isTarget, edits),
        ),
      );
    });
    const name = `Migrate${suffix(hop.from)}Version`;
    const restamp =
      embedded.length === 0 ? [] : inside(name, embedded, when({ op: "has", key: versionField }, setVersion(hop.to)));
    return [...steps, gate(planner, name, () => when(isAt([hop.from]), [...restamp, ...setVersion(hop.to)]))];
  };

  // A tolerant reader takes every minor of its major, listed or not, and what it takes must migrate.
  const isTolerant = settings.envelope!.policy === "tolerant";
  const isOfMajor = (version: string): Condition => {
    const matcher = planner.matcher(majorPattern(version), `Major${majorOf(version)}`, `version ${majorOf(version)}.x`);
    return all([isKind("object"), member(versionField, isTextMatching(matcher))]);
  };

  // Minor steps need no entry: versions without one move straight to the next that has one, or to the current one.
  const rewrites: Check[] = [];
  const migratable: string[] = [];
  const stops = known.filter((version) => hops.has(version) || version === current);
  for (const version of stops) {
    const hop = hops.get(version);
    const earlier = [...new Set([...known, ...(isTolerant ? minorsBefore(version) : [])])].filter(
      (other) =>
        majorOf(other) === majorOf(version) && compareVersions(other, version) < 0 && !migratable.includes(other),
    );
    const leavesMajor = hop !== undefined && majorOf(hop.to) !== majorOf(version);
    const isLastStop = leavesMajor && stops.findLast((other) => majorOf(other) === majorOf(version)) === version;
    const passes = isTolerant && isLastStop ? isOfMajor(version) : earlier.length > 0 && isAt(earlier);
    if (passes !== false)
      rewrites.push(gate(planner, `MigrateTo${suffix(version)}`, () => when(passes, setVersion(version))));
    if (hop !== undefined) rewrites.push(...rewritesOf(hop));
    migratable.push(...earlier, version);
  }

  const majors = [...new Map(stops.map((version) => [majorOf(version), version])).values()];
  const message = isTolerant
    ? `must be ${either(majors.map((version) => `${majorOf(version)}.x`))}`
    : describeValues(migratable);
  const isMigratable = gate(planner, "MigratableVersion", () =>
    demand(
      isTolerant ? any(majors.map(isOfMajor)) : isAt(migratable),
      { keyword: "version", message },
      pointerOf([versionField]),
    ),
  );
  return {
    gates: [versionFormStage(planner, messages), { code: "incompatible_version", check: isMigratable }],
    rewrites,
  };
}
