import { gate } from "../checks/entry.js";
import { describeValues } from "../checks/keywords/issues.js";
import { missingKey } from "../checks/keywords/objects.js";
import { strictVersions } from "../checks/keywords/versions.js";
import type { Matcher } from "../checks/patterns/matcher.js";
import type { Stage, Step } from "../checks/plan.js";
import type { Planner } from "../checks/planning.js";
import { all, any, call, demand, fail, isKind, member, members, when, type Condition } from "../checks/steps.js";
import { keyAt } from "../load/fault.js";
import { kindOf, pointerOf } from "../load/json.js";
import { VERSION_PATTERN, majorOf, readableVersions, supportedPattern } from "../load/version.js";
import type { Messages } from "./messages.js";
import { fieldsIn, withoutAlias } from "./references.js";
import type { Types } from "./types.js";

export function compatibleMatcher(planner: Planner, version: string): Matcher {
  return planner.matcher(
    supportedPattern({ ...planner.contract.settings, version }),
    "SupportedVersion",
    "a supported version",
  );
}

/** The first thing asked of any message: that it is an object with a well-formed version. */
export function versionFormStage(planner: Planner, { versionField }: Messages): Stage {
  const wellFormed = isTextMatching(planner.matcher(VERSION_PATTERN, "Version", "a version"));
  const steps = when(
    isKind("string"),
    demand(wellFormed, { keyword: "pattern", message: "must be a version: major.minor, without leading zeros" }),
    fail({ keyword: "type", message: "must be a string" }),
  );
  const hasVersion = members([{ key: versionField, steps, required: true }], []);
  const check = gate(planner, "EnvelopeVersionForm", () =>
    when(isKind("object"), hasVersion, fail({ keyword: "type", message: "must be an object" })),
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
  const isOtherMinor = ranks.length === 0 && isTextMatching(compatibleMatcher(planner, version));
  const isSupported = member(
    versionField,
    any([{ op: "among", values: readable.toReversed().slice(0, ranks.length === 0 ? 8 : undefined) }, isOtherMinor]),
  );
  const expected = ranks.length > 0 ? describeValues(readable) : `must be ${majorOf(version)}.x`;
  const unsupported = { keyword: "version", message: expected };
  const isKnownTag = (): Step[] => {
    const isUnknown = all([isKind(...new Set(known.map(kindOf))), { op: "not", test: { op: "among", values: known } }]);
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
    const cases = readable.map((text) => ({ values: [text], steps: call(body, ranks.indexOf(text)) }));
    const underVersion: Step[] =
      ranks.length > 0
        ? [{ op: "switch", key: versionField, cases, otherwise: refusal, absent: refusal }]
        : when(isSupported, call(body), refusal);
    const fields = fieldsIn(type);
    const isClosed = type.definition.kind === "record" && type.definition.extra === undefined;
    if (own.length > 0 && isClosed && !fields.some(({ key }) => key === versionField)) {
      const message = `${type.name} is closed and doesn't declare "${versionField}", which every message must have.`;
      planner.refuse(
        keyAt(type.schemas.at(-1)!.place),
        message,
        `Add "${versionField}": { "type": "string" } to its properties.`,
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
    type.entry = { accept, stages: [...gates, { code: "validation_error", check: accept }] };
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

export function isTextMatching(matcher: Matcher): Condition {
  return all([isKind("string"), { op: "matches", matcher }]);
}
