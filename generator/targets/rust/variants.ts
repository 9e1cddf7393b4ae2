import type { UnionType, Variant } from "../../model/model.js";
import { condition, memberValue, scalarPattern, winner } from "./conditions.js";
import { block, type Lines, stringLiteral } from "./syntax.js";

/** A call of `read`, a function of a checker and a node, on what the variant holds of `v`. */
export function onHeld({ form }: Variant, read: string): string {
  if (form?.kind === "marked") return `cx.marked(v, ${stringLiteral(form.key)}, ${read})`;
  return form?.kind === "keyed" ? `cx.keyed(v, ${read})` : `${read}(cx, v)`;
}

/** The body of a function that gives `resultOf` the variant that holds `v`, a valid value. */
export function byVariant(union: UnionType, resultOf: (variant: Variant) => string): Lines {
  const { tag, variants, choice } = union;
  if (choice === undefined) {
    const known = variants.slice(0, -1);
    const tags = known.flatMap((variant) => variant.tags!);
    return block(`match ${memberValue(tag!, tags)}`, [
      ...known.map((variant) => `Some(${scalarPattern(variant.tags!, tags)}) => ${resultOf(variant)},`),
      `_ => ${resultOf(variants.at(-1)!)},`,
    ]);
  }
  const { claims, contest, otherwise } = choice;
  const claiming = claims.map(({ test, variant }) => `if ${condition(test).code} { return ${resultOf(variant)}; }`);
  if (contest.length === 0) return [...claiming, resultOf(otherwise)];
  const arms = contest.flatMap(({ variant }, index) =>
    variant === otherwise ? [] : [`Some(${index}) => ${resultOf(variant)},`],
  );
  return [...claiming, ...block(`match ${winner(contest)}`, [...arms, `_ => ${resultOf(otherwise)},`])];
}
