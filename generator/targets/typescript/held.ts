import type { Definition, NamedType, Shape, UnionType, Variant } from "../../model/model.js";
import { layersIn, typesHolding, withoutAlias } from "../../model/references.js";
import { comparable, printCondition } from "./conditions.js";
import { block, printCase, printIf } from "./layout.js";
import { converts, printConversion, isOfContract } from "./mappings.js";
import { type Scope, callRuntime, useContestants, useRuntime } from "./scope.js";
import { OWN_VALUE, memberOf } from "./subject.js";
import { PURE, indent, literal, mentions, objectLiteral } from "./syntax.js";

/** The types whose values are not plain JSON. */
export function typesConverting(types: NamedType[]): Set<NamedType> {
  return typesHolding(types, (type) =>
    layersIn(type).some(({ heldAs, mapped }) => heldAs !== undefined || converts(mapped)),
  );
}

export function holdingName(type: NamedType): string {
  return `holdingOf${withoutAlias(type).name}`;
}

/** The runtime's `Holding` for one of the `converting` types. */
export function printHolding(scope: Scope, converting: ReadonlySet<NamedType>, { definition }: NamedType): string {
  const record = (members: Record<string, string | undefined>): string | undefined => {
    const present = Object.entries(members).filter(([, code]) => code !== undefined);
    return present.length === 0 ? undefined : `{ ${present.map(([key, code]) => `${key}: ${code}`).join(", ")} }`;
  };
  const list = (layouts: (string | undefined)[]): string | undefined =>
    layouts.some(Boolean) ? `[${layouts.map((layout) => layout ?? "undefined").join(", ")}]` : undefined;

  const ofShape = (shape: Shape | undefined): string | undefined => {
    if (shape === undefined) return undefined;
    const as = shape.heldAs && useRuntime(scope, "SECRET");
    if (shape.mapped !== undefined) {
      // The user's functions work on the contract's own type, and a type without them is the JSON as it is.
      const own = isOfContract(shape.mapped) ? undefined : ofShape({ ...shape, heldAs: undefined, mapped: undefined });
      const mapped = converts(shape.mapped)
        ? record({ as: printConversion(scope, shape.mapped), variants: list([own]) })
        : own;
      return as === undefined ? mapped : record({ as, variants: list([mapped]) });
    }
    switch (shape.kind) {
      case "list":
        return record({ as, rest: ofShape(shape.item) });
      case "map":
        return record({ as, others: ofShape(shape.value) });
      case "nullable":
        return ofShape(shape.inner) && record({ nullable: "true", variants: list([ofShape(shape.inner)]) });
      case "ref": {
        const inner = converting.has(shape.type) ? holdingName(shape.type) : undefined;
        return as === undefined ? inner : record({ as, variants: list([inner]) });
      }
      default:
        return record({ as });
    }
  };

  const ofVariant = ({ shape, form }: Variant): string | undefined => {
    const held = ofShape(shape);
    return held !== undefined && form?.kind === "keyed" ? record({ fields: objectLiteral([[form.key, held]]) }) : held;
  };

  const ofDefinition = (of: Definition): string | undefined => {
    switch (of.kind) {
      case "record": {
        const others = ofShape(of.extra);
        const fields = of.fields
          .filter(({ shape }) => (others ?? ofShape(shape)) !== undefined)
          .map(({ key, shape }): [string, string] => [key, ofShape(shape) ?? "undefined"]);
        return record({ fields: objectLiteral(fields), others });
      }
      case "union":
        return record({
          variants: list(of.variants.map(ofVariant)),
          choose: printChoice(scope, of),
          tagged: of.tag === undefined ? undefined : "true",
        });
      case "tuple":
        return record({
          items: `[${of.items.map(({ shape }) => ofShape(shape) ?? "undefined").join(", ")}]`,
          rest: ofShape(of.rest),
        });
      case "wrapper":
        return ofShape(of.shape);
      case "enum":
      case "alias":
        return undefined;
    }
  };
  return `${PURE} ${callRuntime(scope, "holding", `() => (${ofDefinition(definition)})`)}`;
}

/** A function from a valid value and its depth to the index of its variant. */
export function printChoice(scope: Scope, union: UnionType): string {
  const body = choiceStatements(scope, union);
  if (mentions(body.join("\n"), "tested")) body.unshift("let tested = value;");
  const parameters = ["value", "place"].map((name) => (mentions(body.join("\n"), name) ? name : `_${name}`));
  return [`(${parameters.join(", ")}) => {`, ...indent(body), "}"].join("\n");
}

function choiceStatements(scope: Scope, { tag, variants, choice }: UnionType): string[] {
  if (choice === undefined) {
    const known = variants.slice(0, -1);
    const tags = known.flatMap((variant) => variant.tags!);
    return block(`switch (${comparable(scope, memberOf(scope, OWN_VALUE, tag!).code, tags)})`, [
      ...known.flatMap((variant, index) =>
        printCase(
          variant.tags!.map((value) => `case ${literal(value)}`),
          [`return ${index};`],
        ),
      ),
      ...printCase(["default"], [`return ${known.length};`]),
    ]);
  }
  const { claims, contest, otherwise } = choice;
  const indexes = contest.map(({ variant }) => variants.indexOf(variant));
  const winner = (): string => callRuntime(scope, "contest", "value", "place", useContestants(scope, contest));
  return [
    ...claims.flatMap(({ variant, test }) =>
      printIf(printCondition(scope, test, OWN_VALUE, true), `return ${variants.indexOf(variant)};`),
    ),
    `return ${contest.length === 0 ? "" : `[${indexes.join(", ")}][${winner()}] ?? `}${variants.indexOf(otherwise)};`,
  ];
}
