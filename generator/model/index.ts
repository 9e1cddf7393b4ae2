import { checksOfEntry } from "../checks/entry.js";
import { finishPlan } from "../checks/finish.js";
import { limitsOf } from "../checks/limits.js";
import { planMeters } from "../checks/meter.js";
import type { Check } from "../checks/plan.js";
import type { Planner } from "../checks/planning.js";
import { contains, walkTest } from "../checks/walk.js";
import { cycles } from "../load/graph.js";
import { boxReferences } from "./boxing.js";
import { planChoices } from "./choice.js";
import { mergeEqualTypes } from "./copies.js";
import { compatibleMatcher, planMessages } from "./envelope.js";
import { fingerprintOf } from "./fingerprint.js";
import { planLifecycles } from "./lifecycle.js";
import { findMasks } from "./masking.js";
import { findMessages, prepareRoot } from "./messages.js";
import { planMigration } from "./migration.js";
import type { Constant, Envelope, Model, NamedType } from "./model.js";
import { canSpell } from "./records.js";
import { fieldsIn, layersIn, typesIn, withoutAlias } from "./references.js";
import { planRedaction, planNumbers } from "./rewrites.js";
import { holdSecrets } from "./secrets.js";
import { markSensitive, peekableKeys } from "./sensitive.js";
import { type Types, buildTypes } from "./types.js";
import { applyHoldings, findHoldings, typesInUse } from "./variant-forms.js";
import { planWeights } from "./weights.js";

/** The model of the planner's contract. It means nothing if the planner has faults afterwards. */
export function buildModel(planner: Planner, withForms = true): Model {
  const { contract } = planner;
  const { version, maxBytes } = contract.settings;
  const types = buildTypes(planner, prepareRoot(planner));
  const sizes = boxReferences(types.all);
  planChoices(planner, types);
  markSensitive(types, contract.schemas);
  const secrets = findMasks(types, contract.schemas, ({ sensitive }) => sensitive === "secret");

  const envelope = planEnvelope(planner, types);
  settleFields(types.all);
  planLifecycles(planner, types);
  planNumbers(planner, types.all);
  planRedaction(planner, types.all);
  const weights = planWeights(types.all, sizes);
  planMeters(
    planner,
    types.all.map(({ entry }) => entry),
  );

  const compatible = version === undefined ? undefined : compatibleMatcher(planner, version);
  const repeated = cycles(types.all, typesIn).flat();
  const holdings = withForms ? findHoldings(types) : new Map();
  const inUse = typesInUse(types.roots, holdings);
  applyHoldings(types.all, holdings);
  types.all = types.all.filter((type) => inUse.has(type));
  boxReferences(types.all);
  const checks = [
    ...types.all.flatMap(checksOf),
    ...(envelope?.migration.rewrites ?? []),
    ...(envelope?.migration.gates.map(({ check }) => check) ?? []),
  ];
  const plan = finishPlan(planner, {
    usual: types.all.map(({ entry }) => entry.accept),
    checks,
    matchers: compatible === undefined ? [] : [compatible],
    repeated: repeated.filter((type) => inUse.has(type)).flatMap(choiceChecksOf),
  });
  mergeEqualTypes(types.all);
  const fileRoots = types.all.filter(({ declared, schemas }) => declared && schemas[0]!.parent === undefined);
  const [onlyRoot, ...otherRoots] = types.all.filter(({ name }) => contract.settings.roots?.includes(name));
  const root =
    envelope?.root ??
    (otherRoots.length === 0 ? onlyRoot : undefined) ??
    (fileRoots.length === 1 ? fileRoots[0] : undefined);
  return {
    name: contract.name,
    types: holdSecrets(types, secrets),
    root,
    plan,
    maxBytes,
    limits: limitsOf(
      maxBytes,
      weights,
      types.all.flatMap(({ entry }) => entry.weight ?? []),
    ),
    constants: constantsOf(planner),
    compatible,
    envelope,
    hashes: plan.checks.some(usesHashes),
    doubts: planner.doubts,
  };
}

function planEnvelope(planner: Planner, types: Types): Envelope | undefined {
  const { version, envelope } = planner.contract.settings;
  const messages = envelope && findMessages(planner, types, envelope);
  if (messages === undefined || version === undefined) return undefined;
  planMessages(planner, types, messages, version);
  const { root, tag, versionField } = messages;
  const migration = planMigration(planner, types, messages, version);
  return { root, tag, versionField, peekable: peekableKeys(messages), migration };
}

/** What depends on the definitions of other types, and so has to wait for them all. */
function settleFields(types: NamedType[]): void {
  for (const field of types.flatMap(fieldsIn)) {
    const value = field.initial?.value ?? field.notes.default;
    field.initial = field.fixed === undefined && canSpell(field.shape, value) ? { value } : undefined;
  }
  for (const shape of types.flatMap(layersIn)) {
    if (shape.kind !== "map" || shape.key === undefined) continue;
    const key = withoutAlias(shape.key);
    shape.key = key.definition.kind === "enum" && !key.definition.open && !key.sensitive ? key : undefined;
  }
}

function checksOf(type: NamedType): Check[] {
  const { entry, redact, transition } = type;
  const own = [redact, transition?.refuse, transition?.effects].filter((check) => check !== undefined);
  return [...checksOfEntry(entry), ...own, ...choiceChecksOf(type)];
}

function choiceChecksOf({ definition }: NamedType): Check[] {
  if (definition.kind !== "union" || definition.choice === undefined) return [];
  const { claims, contest } = definition.choice;
  const checks = contest.flatMap(({ accepts, declares }) => [accepts, declares]);
  for (const { test } of claims) walkTest(test, { check: (check) => void checks.push(check) });
  return checks;
}

function constantsOf({ contract }: Planner): Constant[] {
  const { version, constants } = contract.settings;
  const current = "The version of the contract that this code was generated from.";
  const fingerprint = "Equal, in every language, for code that was generated from the same contract.";
  return [
    ...(version === undefined ? [] : [{ name: "CURRENT_SCHEMA_VERSION", value: version, description: current }]),
    { name: "CONTRACT_FINGERPRINT", value: fingerprintOf(contract), description: fingerprint },
    ...Object.entries(constants).map(([name, value]) => ({ name, value })),
  ];
}

/** Only expressions count: the test named `canonical` compares with a `const`. */
function usesHashes({ steps }: Check): boolean {
  return contains(steps, { expression: (each) => each.op === "apply" && ["canonical", "sha256"].includes(each.fn) });
}
