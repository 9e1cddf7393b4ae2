import { type Conjunction, conjunctionOf } from "../checks/conjunction.js";
import { kindsOf, memberOf, requiredOf, typesOf } from "../checks/facts.js";
import { identifier, ignoreCase, settle } from "../checks/names.js";
import { type Condition, all, isKind, member } from "../checks/steps.js";
import { taggingOf } from "../checks/tags.js";
import { KINDS } from "../load/json.js";
import type { UnionType } from "./model.js";
import type { Leaf, Modeller } from "./modelling.js";
import { usageNotes } from "./records.js";

/** `name` is what the union asks to be called, which the types of its variants build on. */
export function unionOf(modeller: Modeller, whole: Conjunction, leaves: Leaf[], name: string): UnionType {
  const known = leaves.filter(({ rest }) => rest === undefined);
  const onlyObjects = leaves.every(
    ({ conjunction, rest }) => rest !== "free" && typesOf(conjunction).join() === "object",
  );
  // A tagged union's last variant takes the unknown tags, which is right only if that is all that it stands for.
  const unknown = leaves.filter(({ rest }) => rest === "unknown");
  const isSole = unknown.length === 1;
  const tagging =
    onlyObjects && unknown.length < 2
      ? taggingOf(
          known.map(({ conjunction }) => conjunction),
          whole,
          unknown[0]?.branches.at(-1)!.required![0],
        )
      : undefined;

  const claims = leaves.map(({ labels, branches, declared, rest }) => {
    const names = [
      ...labels,
      ...(declared === undefined ? [] : [modeller.planner.places.nameOf(declared.schemas[0]!)]),
      "Variant",
    ];
    return modeller.planner.places.claim(
      names.map((label) => identifier(label, "V")),
      rest === undefined ? 0 : 1,
      branches,
    );
  });
  const names = settle(claims, ["Self"], ignoreCase);

  return {
    kind: "union",
    tag: tagging?.key,
    variants: leaves.map((leaf, index) => {
      const test =
        tagging === undefined && index < leaves.length - 1
          ? claimTest(modeller, leaf, leaves.slice(index + 1))
          : undefined;
      return {
        name: names[index]!,
        shape: modeller.shapeOfLeaf(leaf, [name + names[index]!], whole.all),
        tags: tagging?.tags[index],
        test: typeof test === "boolean" ? (isKind(...(test ? KINDS : [])) as Exclude<Condition, boolean>) : test,
        unknown: isSole && leaf.rest === "unknown",
        notes: usageNotes(modeller, leaf.branches.slice(-1)),
      };
    }),
  };
}

/** The cheapest test that all values of `leaf` pass, and that those which only fit a later leaf don't. */
function claimTest({ planner }: Modeller, leaf: Leaf, later: Leaf[]): Condition {
  const { conjunction } = leaf;
  const kinds = kindsOf(conjunction);
  const ofKind = kinds.length === KINDS.length || isKind(...kinds);
  const rivals = later.filter((other) => kindsOf(other.conjunction).some((kind) => kinds.includes(kind)));
  if (rivals.length === 0) return ofKind;

  if (kinds.join() === "object" && rivals.every(({ rest }) => rest === undefined)) {
    const others = rivals.map((other) => other.conjunction);
    const tagging = taggingOf([conjunction, ...others]);
    if (tagging !== undefined) return all([ofKind, member(tagging.key, { op: "among", values: tagging.tags[0]! })]);
    const key = [...requiredOf(conjunction)].find((own) =>
      others.every((other) => typesOf(memberOf(other, own)).length === 0),
    );
    if (key !== undefined) return all([ofKind, { op: "has", key }]);
  }
  const isInteger = typesOf(conjunction).join() === "integer";
  return all([
    ofKind,
    ...leaf.branches.map((branch) => planner.test(conjunctionOf([branch]), true)),
    !isInteger || { op: "integer", exact: true },
  ]);
}
