import {
  type Conjunction,
  type Group,
  choose,
  conjunctionOf,
  expand,
  pendingGroups,
  restrict,
  synthesise,
  synthesiseOnce,
} from "../checks/conjunction.js";
import { conditionalsOf, kindOfType, mayApply, memberOf, typesOf, valuesOf } from "../checks/inference.js";
import { holdsExactIntegers } from "../checks/keywords/numbers.js";
import { unknownBranch } from "../checks/keywords/unions.js";
import { capitalise } from "../checks/names.js";
import { groupTagging, tagValuesOf } from "../checks/tags.js";
import { compareText, KINDS } from "../load/json.js";
import type { Schema, TypeName } from "../load/schema.js";
import { otherMembersOf } from "../load/subschemas.js";
import { hasStructure, isMarked } from "./narrowing.js";
import type { Alternative, Modeller } from "./modelling.js";

/** Beyond this, the product of several unions becomes one record. */
const MOST_VARIANTS = 64;

/** Unions that extend shared unions multiply too. This far beyond the number of written branches, they also become one record. */
const MOST_SPARE_SPLITS = 256;

/** The alternatives of a conjunction, in the order in which they claim a value. */
export function alternativesOf(modeller: Modeller, conjunction: Conjunction): Alternative[] {
  const whole: Alternative = { conjunction, branches: [], labels: [], outer: [] };
  const budget = { left: MOST_SPARE_SPLITS + 4 * conditionalsOf(conjunction).length };
  const found = split(modeller, whole, conjunction.all, budget);
  const alternatives = mergeScalars(conjunction, budget.left < 0 ? splitByType(whole) : found);
  const last = alternatives.filter(({ rest }) => rest !== undefined);
  const free = last.find(({ rest }) => rest === "free");
  return [
    ...alternatives.filter(({ rest }) => rest === undefined),
    ...(free === undefined ? last : [{ ...free, conjunction, branches: [] }]),
  ];
}

function split(
  modeller: Modeller,
  alternative: Alternative,
  masked: Schema[],
  budget: { left: number },
): Alternative[] {
  const { conjunction } = alternative;
  if (--budget.left < 0 || typesOf(conjunction).length === 0) return [];
  const declared = alternative.branches.length === 0 ? undefined : modeller.declaredFor(conjunction, masked);
  if (declared !== undefined) return [{ ...alternative, declared }];

  const groups = pendingGroups(conjunction).filter((group) => shapes(group, conjunction));
  const product = groups.reduce((count, { branches }) => count * branches.length, 1);
  // The order of the unions shows in the variants' names, so it can't be the order in which they are written.
  const firstLabel = (of: Group): string =>
    [...modeller.planner.places.labels(of).values()].map(([label]) => label!).sort()[0]!;
  const [group] = groups.toSorted((a, b) => compareText(firstLabel(a), firstLabel(b)));
  if (group === undefined || (groups.length > 1 && product > MOST_VARIANTS)) return splitByType(alternative);

  const labels = modeller.planner.places.labels(group);
  const under = (branch: Schema, own: string[]): Alternative => ({
    conjunction: choose(conjunction, group, branch),
    branches: [...alternative.branches, branch],
    labels: labelsUnder(alternative, group, own),
    outer: [...alternative.outer, own[0]!],
  });
  const tag = groups.length === 1 ? groupTagging(group, conjunction)?.key : undefined;
  const known = group.branches.flatMap((branch) => {
    const taken = under(branch, labels.get(branch)!);
    const before = budget.left;
    const alternatives = split(modeller, taken, masked, budget);
    return tag !== undefined && before - budget.left < MOST_SPARE_SPLITS && shareTag(alternatives, tag)
      ? [{ ...taken, nested: true } as const]
      : alternatives;
  });
  const unknown = unknownBranch(group, conjunction);
  return unknown === undefined ? known : [...known, { ...under(unknown, ["Unknown"]), rest: "unknown" }];
}

/** Whether objects would cost a union its tag, if they all became its variants. */
function shareTag(alternatives: Alternative[], tag: string): boolean {
  if (alternatives.length < 2 || alternatives.some(({ conjunction }) => typesOf(conjunction).join() !== "object"))
    return false;
  const values = alternatives.flatMap(({ conjunction }) => tagValuesOf(conjunction, tag) ?? []);
  return new Set(values).size < values.length;
}

/** A union within a branch names its own alternatives. In a product, each union lends a word. */
function labelsUnder({ labels, branches, outer }: Alternative, { owner }: Group, own: string[]): string[] {
  if (labels.length === 0) return own;
  if (expand(branches.at(-1)!).parts.includes(owner))
    return [own[0]!, ...[...outer.toReversed(), outer.join("")].map((label) => label + own[0]!), ...own];
  return [...own.map((label) => labels[0] + label), ...labels.map((label) => label + own[0]!)];
}

/** Whether the branches of a group differ in shape, and not only in what is valid. */
function shapes(group: Group, conjunction: Conjunction): boolean {
  if (!group.branches.some(hasStructure)) return false;
  if (typesOf(conjunction).join() !== "object" || group.owner.open) return true;
  if ((groupTagging(group, conjunction)?.branches.length ?? 0) > 1) return true;
  const described = conjunction.parts.some(
    ({ properties, additionalProperties }) => (properties ?? additionalProperties) !== undefined,
  );
  return group.branches.map(expand).some((branch) =>
    mayApply(branch).some(({ properties, patternProperties, additionalProperties }) => {
      const isNew = ([key, child]: [string, Schema]): boolean =>
        !child.never &&
        (memberOf(conjunction, key).parts.length === 0 ||
          (isVague(memberOf(conjunction, key)) && !isVague(expand(child))));
      return (
        [...(properties ?? [])].some(isNew) || (!described && (patternProperties ?? additionalProperties) !== undefined)
      );
    }),
  );
}

/** An object or list whose inside isn't described. */
function isVague(conjunction: Conjunction): boolean {
  const isContainer = typesOf(conjunction).some((type) => type === "object" || type === "array");
  return isContainer && describedTypes(conjunction).length === 0;
}

function describedTypes(conjunction: Conjunction): TypeName[] {
  const schemas = mayApply(conjunction);

  const isObject = schemas.some(
    (schema) => schema.properties !== undefined || otherMembersOf(schema).some(hasStructure),
  );
  const isArray = conjunction.parts.some(({ items, prefixItems = [] }) =>
    prefixItems.concat(items ?? []).some(hasStructure),
  );
  return [...(isObject ? (["object"] as const) : []), ...(isArray ? (["array"] as const) : [])];
}

function splitByType(alternative: Alternative): Alternative[] {
  const { conjunction } = alternative;
  const types = typesOf(conjunction);
  if (types.length === 1) return [alternative];
  // Keywords without a `type` describe some values, and let all others through.
  const isFree = types.length === KINDS.length && !types.includes("integer") && valuesOf(conjunction) === undefined;
  const chosen = isFree ? describedTypes(conjunction) : types;
  const isOnly = chosen.filter((type) => type !== "null").length === 1;
  const typed = chosen.map((type) => ({
    ...alternative,
    conjunction: restrict(conjunction, type),
    labels:
      isOnly && alternative.labels.length > 0
        ? alternative.labels
        : [capitalise(type), ...alternative.labels.map((label) => label + capitalise(type))],
  }));
  return isFree ? [...typed, { ...alternative, labels: ["Other"], rest: "free" }] : typed;
}

function takesAnyText({ conjunction }: Alternative): boolean {
  return valuesOf(conjunction) === undefined && conjunction.parts.every(({ pattern, format }) => !pattern && !format);
}

/** Alternatives of one scalar type become one, such as an enum for a list of `const`s. */
function mergeScalars(whole: Conjunction, alternatives: Alternative[]): Alternative[] {
  if (alternatives.length < 2) return alternatives;
  let merged = alternatives;
  for (const kind of ["null", "boolean", "number", "string"] as const) {
    const ofKind = merged.filter(
      ({ conjunction, rest }) =>
        rest === undefined &&
        typesOf(conjunction).every((type) => kindOfType(type) === kind) &&
        !conjunction.all.some((schema) => (schema.open || isMarked(schema, [])) && !whole.all.includes(schema)),
    );
    const isListed = ({ conjunction }: Alternative): boolean => valuesOf(conjunction) !== undefined;
    // A named enum beside any string is an open enum. Otherwise a named type stays a variant.
    const isOpen =
      kind === "string" &&
      ofKind.some((alternative) => alternative.declared === undefined && takesAnyText(alternative));
    const plain = ofKind.filter(
      (alternative) => alternative.declared === undefined || (isOpen && isListed(alternative)),
    );
    if (plain.length < 2) continue;
    const type = plain.every(({ conjunction }) => typesOf(conjunction)[0] === "integer") ? "integer" : kind;
    // A double would lose the digits that an exact integer beside it keeps.
    if (type === "number" && plain.some(({ conjunction }) => holdsExactIntegers(conjunction))) continue;
    const branches = plain.map(({ conjunction }) =>
      synthesise(whole.parts[0]!, { allOf: conjunction.roots.filter((root) => !whole.roots.includes(root)) }),
    );
    const among = synthesiseOnce(whole.parts[0]!, `among ${type} ${whole.key}`, () => ({
      type: [type],
      anyOf: branches,
    }));
    const alternative: Alternative = {
      conjunction: conjunctionOf([...whole.roots, among], whole.chosen),
      branches: [among],
      labels: [capitalise(type)],
      outer: [],
    };
    merged = merged.flatMap((other) => (other === plain[0] ? [alternative] : plain.includes(other) ? [] : [other]));
  }
  return merged;
}
