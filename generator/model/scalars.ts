import { type Conjunction, expand, isSynthetic } from "../checks/conjunction.js";
import { conditionalsOf, mayApply, statedTypesOf, valuesOf } from "../checks/inference.js";
import { ownNameOf } from "../checks/given-names.js";
import { noteOn } from "../checks/keywords/listed.js";
import { assertedRange, holdsExactIntegers, isWide } from "../checks/keywords/numbers.js";
import type { Json } from "../load/json.js";
import { type Numeric, type Schema, listedBy } from "../load/schema.js";
import type { EnumType, IntegerWidth, Shape } from "./model.js";
import { memberNames } from "./naming.js";
import { notesOf } from "./notes.js";

/** The members of a string or integer that is an enum, and whether it may gain others. */
export function enumerationOf(
  conjunction: Conjunction,
  type: "string" | "integer",
): { values: (string | number)[]; open: boolean } | undefined {
  const closed = valuesOf(conjunction);
  const values = [...new Set(closed ?? knownValuesOf(conjunction))].filter((value) =>
    type === "string" ? typeof value === "string" : Number.isInteger(value) || isWide(value),
  );
  if (values.length < (closed === undefined ? 1 : 2) || values.some(isWide)) return undefined;
  if (closed === undefined && type === "integer" && mayBeWide(conjunction)) return undefined;
  return { values: values as (string | number)[], open: closed === undefined };
}

/** The values that have names, where others are valid too: those of an open enum, else of an enum beside a free branch. */
function knownValuesOf(conjunction: Conjunction): Json[] {
  const opened = conjunction.parts.findLast((part) => part.open && listedBy(part) !== undefined);
  if (opened !== undefined) return listedBy(opened)!;
  const suggested = conjunction.all.findLast((schema) => schema.suggested !== undefined)?.suggested;
  const known =
    suggested ??
    conditionalsOf(conjunction)
      .filter(isBranch)
      .flatMap((branch) => listedBy(branch) ?? []);
  // One word beside a pattern, such as "auto" beside a size, is no enumeration.
  const isLimited = mayApply(conjunction).some(({ pattern, format }) => (pattern ?? format) !== undefined);
  return known.length === 1 && isLimited
    ? []
    : known.filter((value) => typeof value !== "string" || value.isWellFormed());
}

function isBranch({ parent }: Schema): boolean {
  return parent?.keyword !== "then" && parent?.keyword !== "else";
}

export function enumOf(conjunction: Conjunction, base: "string" | "integer"): EnumType {
  const { values, open } = enumerationOf(conjunction, base)!;
  const schemas = [...conjunction.all, ...conditionalsOf(conjunction)];
  // A member may also be written as a branch with a `const`.
  const branches = new Map(
    conditionalsOf(conjunction).flatMap((schema): [Json, typeof schema][] =>
      listedBy(schema)?.length === 1 ? [[listedBy(schema)![0]!, schema]] : [],
    ),
  );
  const documenting = schemas.filter((schema) => schema.values !== undefined);
  const members = values.map((value) => {
    const note = documenting.map((schema) => noteOn(schema, value)).findLast((found) => found !== undefined);
    const branch = branches.get(value);
    const notes = branch === undefined ? {} : notesOf(expand(branch).all);
    return {
      value,
      given: note?.name ?? branch?.name ?? (branch && memberTitleOf(branch)),
      notes: { ...notes, description: note?.description ?? notes.description, since: note?.since ?? notes.since },
    };
  });
  const names = memberNames(members, open);
  return {
    kind: "enum",
    base,
    open,
    members: members.map(({ value, notes }, index) => ({ name: names[index]!, value, notes })),
  };
}

/** A longer title is a description. */
function memberTitleOf(branch: Schema): string | undefined {
  const name = branch.parent?.keyword.endsWith("Of") ? ownNameOf(branch) : undefined;
  return name !== undefined && name.split(" ").length <= 4 ? name : undefined;
}

/** The shape of a scalar that is no enum. */
export function scalarOf(conjunction: Conjunction, type: "boolean" | "integer" | "number" | "string"): Shape {
  const values = valuesOf(conjunction);
  const literals = values?.some(isWide) ? undefined : values;
  switch (type) {
    case "boolean":
      return { kind: type, literals: literals?.length === 1 ? (literals as boolean[]) : undefined };
    case "string":
      return {
        kind: type,
        format: conjunction.parts.findLast(({ format }) => format !== undefined)?.format,
        literals: literals as string[] | undefined,
      };
    case "integer":
      return {
        kind: type,
        width: widthOf(conjunction),
        exact: /64|wide/.test(widthOf(conjunction)) && mayBeWide(conjunction),
        literals: literals?.filter(Number.isInteger) as number[] | undefined,
      };
    case "number":
      if (conjunction.parts.some(assertedRange)) {
        const whole = scalarOf(conjunction, "integer") as Shape & { kind: "integer" };
        return { ...whole, exact: whole.width.endsWith("64") };
      }
      // Only a written `type: number` rounds. Without it, a wide value may come as a double or as an exact literal.
      if (
        values?.some(isWide) &&
        !conjunction.parts.some((part) => !isSynthetic(part) && part.type?.includes("number"))
      ) {
        return { kind: "any", why: "fallback" };
      }
      return {
        kind: type,
        decimal:
          conjunction.parts.some(({ format, assertsFormat }) => assertsFormat && format === "decimal") || undefined,
        literals: literals as number[] | undefined,
      };
  }
}

/** A `type` beside a union admits wide integers for the sake of one branch, and so lets them into the others. */
function mayBeWide(conjunction: Conjunction): boolean {
  const beside = (part: Schema): boolean =>
    statedTypesOf(expand(part))?.includes("integer") === true && holdsExactIntegers(expand(part));
  return holdsExactIntegers(conjunction) || (conjunction.chosen.size > 0 && conjunction.all.some(beside));
}

function widthOf(conjunction: Conjunction): IntegerWidth {
  const [narrowest] = conjunction.parts
    .filter(assertedRange)
    .toSorted((a, b) => Number(assertedRange(a)!.max - assertedRange(b)!.max));
  if (narrowest !== undefined) return narrowest.format === "uint" ? "uint64" : (narrowest.format as IntegerWidth);
  if (!mayBeWide(conjunction)) return "safe";
  const values = valuesOf(conjunction) as Numeric[] | undefined;
  const isBelow = (bound: Numeric | undefined): boolean => bound !== undefined && bound < 2n ** 63n;
  if (
    values?.every(isBelow) ||
    conjunction.parts.some(({ maximum, exclusiveMaximum }) => isBelow(maximum) || isBelow(exclusiveMaximum))
  )
    return "int64";
  const isNatural =
    values?.every((value) => value >= 0) ||
    conjunction.parts.some(({ minimum = -1, exclusiveMinimum = -2 }) => minimum > -1 || exclusiveMinimum >= -1);
  return isNatural ? "uint64" : "wide";
}
