import type { Scalar } from "../../load/json.js";
import type { Choice, Variant } from "../../model/model.js";
import { entryFields } from "./checks.js";
import { condition, contestOf } from "./conditions.js";
import { freeFormLiteral } from "./constants.js";
import { placesOf, type GoType, type GoVariant, type Layout } from "./layout.js";
import type { Helpers, Scope } from "./scope.js";
import { partsOf } from "./storage.js";
import {
  block,
  composite,
  functionLiteral,
  indented,
  quote,
  rows,
  stringList,
  switchOn,
  type Fields,
} from "./syntax.js";
import { kindsOf } from "./tables.js";
import { fitsTag } from "./tags.js";

/** The runtime reads and writes a type by its declaration. Its form says all that the declaration doesn't. */
export function formOf({ name, origin, layout, sensitive }: GoType, helpers: Helpers): string {
  const parts = placesOf(layout).flatMap(({ name: field, storage }) =>
    partsOf(storage).map((part) => ({ ...part, field })),
  );
  const nullable = parts.filter(({ storage }) => storage.kind === "nullable");
  const mapped = parts.flatMap(({ field, storage }) =>
    storage.kind === "mapped" ? `{${quote(field)}, &${storage.mapping.variable}}` : [],
  );
  const fields = {
    ...(origin && entryFields(origin.entry)),
    isMasked: sensitive,
    nullable: stringList(nullable.map(({ field, depth }) => field + "[]".repeat(depth))),
    mapped: rows("[]mappedField", mapped, true),
    ...fieldsOf(layout, { value: "n", helpers, owner: name }),
  };
  return indented(composite("form", fields));
}

function fieldsOf(layout: Layout, scope: Scope): Fields {
  switch (layout.kind) {
    case "record": {
      const { fields, members, mark, sensitiveExtra } = layout;
      const fixed = fields.flatMap(({ key, fixed: own }) => (own ? fixedMember({ key, value: own.value }) : []));
      const untagged = members.filter(({ field }) => !fitsTag(field!.key));
      const keys = untagged.map(({ name, field }) => `{${quote(name)}, ${quote(field!.key)}}`);
      return {
        fixed: rows("[]fixed", mark ? [...fixed, fixedMember(mark)] : fixed, true),
        sensitive: stringList(fields.filter(({ sensitive }) => sensitive).map(({ key }) => key)),
        masksExtra: sensitiveExtra,
        keys: rows("[]fieldKey", keys, true),
        optional: stringList(untagged.filter(({ presence }) => presence !== "always").map(({ name }) => name)),
      };
    }
    case "tuple": {
      const optional = layout.members.filter(({ presence }) => presence !== "always");
      return { as: "asTuple", optional: stringList(optional.map(({ name }) => name)) };
    }
    case "union": {
      const { sealed, tag, choice, variants } = layout;
      const listed = variants.map((each) => variantRow(each, choice === undefined));
      return {
        tag: choice || tag === undefined ? undefined : quote(tag),
        variants: rows("[]variant", listed),
        hold: functionLiteral("(at address, v any)", `(*${scope.owner})(at).Value = v.(${sealed})`),
        ...(choice && choiceFields(choice, variants, scope)),
      };
    }
    case "holder":
      return { as: "asHolder" };
    case "defined":
      return { as: layout.storage.kind === "null" && "asNull" };
    case "enum":
    case "alias":
      return {};
  }
}

function fixedMember({ key, value }: { key: string; value: Scalar }): string {
  return `{${quote(key)}, ${freeFormLiteral(value)}}`;
}

function variantRow({ name, isOwn, pointer, variant: { form, tags = [] } }: GoVariant, isTagged: boolean): string {
  // Tags compare as doubles.
  const literals = tags.map((tag) => (typeof tag === "number" ? `float64(${tag})` : freeFormLiteral(tag)));
  return composite("", {
    of: `(*${name})(nil)`,
    box: !pointer && `boxed[${name}]`,
    tags: isTagged && rows("[]any", literals, true),
    mark: form?.kind === "marked" && !isOwn && `&fixed${fixedMember(form)}`,
    ...(form?.kind === "keyed" && { isKeyed: true, key: quote(form.key) }),
    ...(form?.kind === "constant" && { isBare: true, bare: quote(form.value) }),
  });
}

/** If the kind of a value settles every claim, in the order of the variants, a list of kinds does as well as a function. */
function choiceFields(choice: Choice, variants: GoVariant[], scope: Scope): Fields {
  const claimed = new Map(choice.claims.map(({ variant, test }) => [variant, kindsOf(test)]));
  const claiming = variants.filter(({ variant }) => claimed.has(variant));
  const isByKind = choice.claims.every(({ variant }, at) => claimed.get(variant) && variant === claiming[at]!.variant);
  if (!isByKind || choice.contest.length > 0) return { choose: chooser(choice, variants, scope) };
  const rest = claimed.size === 0 ? "anyKind" : `^(${[...claimed.values()].join(" | ")})`;
  const byKind = variants.map(({ variant }) => claimed.get(variant) ?? rest);
  return { byKind: rows("[]kinds", byKind, true) };
}

/** A function that gives the position of a valid node's variant. */
function chooser({ claims, contest, otherwise }: Choice, variants: GoVariant[], scope: Scope): string {
  const positions = new Map(variants.map(({ variant }, position) => [variant, position]));
  const positionOf = (variant: Variant): number => positions.get(variant)!;
  const arms = claims.map(({ test, variant }) => ({
    condition: condition(test, scope),
    body: [`return ${positionOf(variant)}`],
  }));
  // Where none accepts, the contest gives -1.
  const outcomes = [otherwise, ...contest.map(({ variant }) => variant)].map(positionOf);
  const last = contest.length === 0 ? outcomes[0] : `[]int{${outcomes.join(", ")}}[1+${contestOf(contest)}]`;
  const asked = arms.length > 1 ? [switchOn("", arms)] : arms.map((arm) => block(`if ${arm.condition}`, arm.body));
  return block("func(t *tape, n *node) int", [...asked, `return ${last}`]);
}
