import { expand, pendingGroups, synthesise } from "../checks/conjunction.js";
import { declaredKeys, kindsOf, objectBranches } from "../checks/facts.js";
import { describeValues } from "../checks/keywords/issues.js";
import { missingKey } from "../checks/keywords/objects.js";
import { strictVersions } from "../checks/keywords/versions.js";
import type { Matcher } from "../checks/patterns/matcher.js";
import type { Check, Entry, Stage, Step } from "../checks/plan.js";
import type { Planner } from "../checks/planning.js";
import { all, any, demand, fail, isKind, member, when } from "../checks/steps.js";
import { groupTagging, tagValuesOf } from "../checks/tags.js";
import type { Settings } from "../load/contract.js";
import { faultAt } from "../load/fault.js";
import { reachable } from "../load/graph.js";
import { KINDS, type Scalar, pointerOf } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { didYouMean } from "../load/suggest.js";
import { VERSION_PATTERN, majorOf, readableVersions, supportedPattern } from "../load/version.js";
import type { NamedType } from "./model.js";
import { withoutAlias } from "./references.js";
import type { Types } from "./types.js";

/** The envelope's root, and how a message of it is told from the others. */
export interface Messages {
  root: NamedType;
  tag: string;
  versionField: string;
  /** The root and its branches, at any depth, with the tags of each. */
  tags: Map<NamedType, Scalar[]>;
}

export function compatibleMatcher(planner: Planner, version: string): Matcher {
  return planner.matcher(
    supportedPattern({ ...planner.contract.settings, version }),
    "SupportedVersion",
    "a supported version",
  );
}

/**
 * The schema that holds the root's branches. Branches that are also embedded documents may leave their tag optional, and
 * the envelope requires it all the same, so it is added to what that schema requires.
 */
export function prepareRoot({ places, contract }: Planner): Schema | undefined {
  const declared = [...places.declared].find(([, name]) => name === contract.settings.envelope?.root)?.[0];
  const group = declared && pendingGroups(expand(declared)).at(-1);
  // A message is an object, whether or not its schema says so.
  if (group?.branches.some((branch) => kindsOf(expand(branch)).length === KINDS.length))
    group.owner.type ??= ["object"];
  if (group === undefined || groupTagging(group, expand(declared!)) !== undefined) return group?.owner;
  const required = declaredKeys(expand(group.branches[0]!).parts);
  const tagging = groupTagging(group, expand(synthesise(group.owner, { required })));
  if (tagging !== undefined) group.owner.required = [...(group.owner.required ?? []), tagging.key];
  return group.owner;
}

export function findMessages(
  planner: Planner,
  types: Types,
  envelope: NonNullable<Settings["envelope"]>,
): Messages | undefined {
  const refuse = (key: string, message: string, fix: string): undefined =>
    void planner.faults.push(
      faultAt(
        { file: planner.contract.settingsFile ?? planner.contract.files[0]!, path: ["envelope", key] },
        message,
        fix,
      ),
    );
  const declared = types.all.filter((type) => type.declared);
  const named = declared.find(({ name }) => name === envelope.root);
  if (named === undefined) {
    return refuse(
      "root",
      `There is no type ${envelope.root}.`,
      didYouMean(
        envelope.root,
        declared.map(({ name }) => name),
        "Name a type of this contract.",
      ),
    );
  }
  const root = withoutAlias(named);
  if (root.definition.kind !== "union" || root.definition.tag === undefined) {
    return refuse(
      "root",
      `${envelope.root} is not a tagged union.`,
      'Make it a "oneOf" of objects that all require one property, each with a "const" of its own.',
    );
  }
  const { tag, variants } = root.definition;
  const tags = new Map([[root, variants.flatMap((variant) => variant.tags ?? [])]]);
  for (const [type] of tags) {
    if (type.definition.kind !== "union") continue;
    for (const variant of type.definition.variants) {
      const own = type.definition.tag === tag ? (variant.tags ?? []) : tags.get(type)!;
      if (variant.shape.kind === "ref") tags.set(withoutAlias(variant.shape.type), own);
    }
  }
  // A declared branch is a message too where the root's own keywords gave its variant a type of its own.
  const branches = reachable([types.conjunctions.get(root)!], (conjunction) =>
    pendingGroups(conjunction).flatMap((group) => objectBranches(group.branches)),
  );
  const branchKeys = new Set([...branches].map(({ key }) => key));
  for (const type of declared.map(withoutAlias))
    if (!tags.has(type) && branchKeys.has(expand(type.schemas[0]!).key))
      tags.set(type, tagValuesOf(expand(type.schemas[0]!), tag) ?? []);
  return { root: named, tag, versionField: envelope.versionField, tags };
}

export function gate(planner: Planner, name: string, steps: () => Step[]): Check {
  return planner.routine(`gate ${name}`, () => ({ names: [name], rank: 1, identity: name }), steps, {
    inline: false,
    shareable: false,
  });
}

/** The first thing asked of any message: that it is an object with a well-formed version. */
export function versionFormStage(planner: Planner, { versionField }: Messages): Stage {
  const wellFormed = all([
    isKind("string"),
    { op: "matches", matcher: planner.matcher(VERSION_PATTERN, "Version", "a version") },
  ]);
  const steps = when(
    isKind("string"),
    demand(wellFormed, { keyword: "pattern", message: "must be a version: major.minor, without leading zeros" }),
    fail({ keyword: "type", message: "must be a string" }),
  );
  const check = gate(planner, "EnvelopeVersionForm", () =>
    when(
      isKind("object"),
      [
        {
          op: "members",
          named: [{ key: versionField, steps, absent: missingKey(undefined, versionField) }],
          others: [],
        },
      ],
      fail({ keyword: "type", message: "must be an object" }),
    ),
  );
  return { code: "validation_error", check };
}

/** Gives the root and its branches the entry of a message, and their constructors the tag and the current version. */
export function planMessages(planner: Planner, types: Types, messages: Messages, version: string): void {
  const { settings } = planner.contract;
  const { tag, versionField, tags } = messages;
  const root = withoutAlias(messages.root);
  const known = tags.get(root)!;
  const isOpen = root.definition.kind === "union" && root.definition.variants.some(({ unknown }) => unknown);
  const ranks = strictVersions(settings);
  const readable = readableVersions(settings);

  // The listed versions are the usual ones, and comparing is cheaper than matching.
  const isOtherMinor =
    ranks.length === 0 && all([isKind("string"), { op: "matches", matcher: compatibleMatcher(planner, version) }]);
  const isSupported = member(
    versionField,
    any([{ op: "among", values: readable.toReversed().slice(0, ranks.length === 0 ? 8 : undefined) }, isOtherMinor]),
  );
  const expected = ranks.length > 0 ? describeValues(readable) : `must be ${majorOf(version)}.x`;
  const unsupported = { keyword: "version", message: expected };
  const isKnownTag = (): Step[] => {
    const isUnknown = all([
      isKind(...new Set(known.map((value) => (value === null ? "null" : (typeof value as "string"))))),
      { op: "not", test: { op: "among", values: known } },
    ]);
    return when(
      all([isKind("object"), member(tag, isUnknown)]),
      fail({ keyword: "enum", message: describeValues(known) }, pointerOf([tag])),
    );
  };
  const gates: Stage[] = [
    versionFormStage(planner, messages),
    {
      code: "incompatible_version",
      check: gate(planner, "EnvelopeVersion", () =>
        demand(all([isKind("object"), isSupported]), unsupported, pointerOf([versionField])),
      ),
    },
    ...(isOpen ? [] : [{ code: "unknown_message_type" as const, check: gate(planner, "EnvelopeTag", isKnownTag) }]),
  ];

  for (const [type, own] of tags) {
    const body = type.entry.accept;
    const refusal = fail(unsupported, pointerOf([versionField]));
    const cases = readable.map((text) => ({
      values: [text],
      steps: [{ op: "call", check: body, version: ranks.indexOf(text) } as const],
    }));
    const underVersion: Step[] =
      ranks.length > 0
        ? [{ op: "switch", key: versionField, cases, otherwise: refusal, absent: refusal }]
        : when(isSupported, [{ op: "call", check: body }], refusal);
    const fields = type.definition.kind === "record" ? type.definition.fields : [];
    if (
      own.length > 0 &&
      type.definition.kind === "record" &&
      type.definition.extra === undefined &&
      !fields.some(({ key }) => key === versionField)
    ) {
      const message = `${type.name} is closed and doesn't declare "${versionField}", which every message must have.`;
      planner.faults.push(
        faultAt(
          { ...type.schemas.at(-1)!.place, key: true },
          message,
          `Add "${versionField}": { "type": "string" } to its properties.`,
        ),
      );
    }
    const requiresTag = type.definition.kind === "union" || fields.some(({ key, required }) => key === tag && required);
    const accept = gate(planner, `${type.name}Envelope`, () =>
      when(
        isKind("object"),
        [...when(requiresTag || { op: "has", key: tag }, [], missingKey(undefined, tag)), ...underVersion],
        refusal,
      ),
    );
    const entry: Entry = { accept, stages: [...gates, { code: "validation_error", check: accept }] };
    type.entry = entry;
    for (const field of fields) {
      if (field.key === versionField) field.initial = { value: version };
      else if (field.key === tag && own.length === 1 && own[0] !== null) field.initial = { value: own[0]! };
    }
  }
  for (const type of types.all) {
    type.entry = withoutAlias(type).entry;
    if (tags.has(withoutAlias(type))) type.message = true;
  }
}
