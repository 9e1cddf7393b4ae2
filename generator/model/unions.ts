import type { Conjunction } from "../checks/conjunction.js";
import { typesOf } from "../checks/inference.js";
import { below } from "../checks/name-paths.js";
import { identifier, ignoreCase, settle } from "../checks/names.js";
import { taggingOf } from "../checks/tags.js";
import type { UnionType } from "./model.js";
import type { Alternative, Modeller } from "./modelling.js";
import { usageNotes } from "./notes.js";

/** `name` is what the union asks to be called, which the types of its variants build on. */
export function unionOf(modeller: Modeller, whole: Conjunction, alternatives: Alternative[], name: string): UnionType {
  const known = alternatives.flatMap(({ rest, conjunction }) => (rest === undefined ? conjunction : []));
  const onlyObjects = alternatives.every(
    ({ conjunction, rest }) => rest !== "free" && typesOf(conjunction).join() === "object",
  );
  // A tagged union's last variant takes the unknown tags, which is right only if that is all that it stands for.
  const unknown = alternatives.filter(({ rest }) => rest === "unknown");
  const isSole = unknown.length === 1;
  const unknownTag = unknown[0]?.branches.at(-1)!.required![0];
  const tagging = onlyObjects && unknown.length < 2 ? taggingOf(known, whole, unknownTag) : undefined;

  const claims = alternatives.map(({ labels, branches, declared, rest }) => {
    const names = [...labels, ...(declared === undefined ? [] : [declared.name || declared.schemas[0]!.name!])];
    return modeller.planner.places.claim(
      (names.length === 0 ? ["Variant"] : names).map((label) => identifier(label, "V")),
      rest === undefined ? 0 : 1,
      branches,
    );
  });
  const names = settle(claims, ["Self"], ignoreCase);

  const union: UnionType = {
    kind: "union",
    tag: tagging?.key,
    variants: alternatives.map((alternative, index) => ({
      name: names[index]!,
      shape: modeller.shapeOfAlternative(alternative, [below(name, names[index]!)], whole.all),
      tags: tagging?.tags[index],
      unknown: isSole && alternative.rest === "unknown",
      notes: usageNotes(modeller.planner, alternative.branches.slice(-1)),
      schemas: alternative.conjunction.roots,
      conjunction: alternative.conjunction,
    })),
  };
  if (tagging === undefined) union.variants.forEach((each, at) => modeller.untagged.set(each, alternatives[at]!));
  return union;
}
