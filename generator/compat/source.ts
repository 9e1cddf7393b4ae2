import { identifier, pascal } from "../checks/names.js";
import type { Contract } from "../load/contract.js";
import type { Model } from "../model/model.js";
import { fieldsIn, variantsIn } from "../model/references.js";
import { quoted } from "./changes/wording.js";
import { variantKey, type Pairing, type TypePair } from "./pairing.js";
import type { SourceBreak } from "./report.js";
import { both, type Pair } from "./sides.js";

/** The generated identifiers that are gone or renamed, apart from those that went with a change on the wire. */
export function sourceBreaks(models: Pair<Model>, { pairOf }: Pairing, contracts: Pair<Contract>): SourceBreak[] {
  // Two single files are editions of one, so the names that they take from their file names say nothing.
  const stems = both((side) => (contracts[side].isFolder ? "" : identifier(pascal(contracts[side].name), "Type")));
  const areFiles = stems.old !== "" && stems.new !== "";
  const isSame = (old: string, next: string): boolean =>
    old === next || (areFiles && old.startsWith(stems.old) && next === stems.new + old.slice(stems.old.length));
  const constants = new Set(models.new.constants.map(({ name }) => name));
  return [
    ...models.old.types.flatMap((type) => {
      const pair = pairOf.get(type);
      const messages = pair === undefined ? ["the type is no longer generated"] : renamesIn(pair, isSame);
      return messages.map((message) => ({ type: type.name, message }));
    }),
    ...models.old.constants.flatMap(({ name }) =>
      constants.has(name) ? [] : [{ type: "", message: `the constant ${name} is no longer generated` }],
    ),
  ];
}

function renamesIn(pair: TypePair, isSame: (old: string, next: string) => boolean): string[] {
  const names = both((side) => identifiersOf(pair[side]));
  return [...names.old].flatMap(([what, name]) => {
    const next = names.new.get(what) ?? name;
    return isSame(name, next) ? [] : [`${what} was renamed from ${name} to ${next}`];
  });
}

/** Each identifier of a type, by what it names. */
function identifiersOf(type: TypePair["old"]): Map<string, string> {
  const members = type.definition.kind === "enum" ? type.definition.members : [];
  const names = new Map([["the type", type.name]]);
  for (const { key, words } of fieldsIn(type)) names.set(`the field for ${quoted(key)}`, words.join("_"));
  for (const { value, name } of members) names.set(`the member for ${quoted(value)}`, name);
  for (const variant of variantsIn(type)) names.set(`the variant for ${variantKey(variant)}`, variant.name);
  return names;
}
