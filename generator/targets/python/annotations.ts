import type { Scalar } from "../../load/json.js";
import type { NamedType, Shape, TupleType } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { useMappedType } from "./mappings.js";
import type { Names } from "./names.js";
import { type Scope, useFrom, useRuntime } from "./scope.js";
import { SCALAR_CLASSES, type Storage } from "./storage.js";
import { literal } from "./syntax.js";

/** What the modules that follow shapes are printed with. */
export interface Printing {
  scope: Scope;
  names: Names;
  storage: Storage;
  /** How this module refers to a type, or to a wrapped variant, by its name. */
  refer(name: string): string;
}

/** Past this many optional positions, a tuple's type no longer says which item is which. */
const MAX_LENGTHS = 8;

export function printAnnotation(printing: Printing, shape: Shape): string {
  return unionOf(alternativesOf(printing, shape));
}

/** Without repeats, with all the `Literal`s as one where the first stood, and with `None` last. */
export function unionOf(alternatives: string[], separator = " | "): string {
  const literals = [...new Set(alternatives)].filter((each) => /^_*Literal\[/.test(each));
  const values = literals.map((each) => each.slice(each.indexOf("[") + 1, -1));
  const merged = `${literals[0]?.split("[")[0]}[${values.join(", ")}]`;
  const distinct = [...new Set(alternatives.map((each) => (literals.includes(each) ? merged : each)))];
  return [...distinct.filter((each) => each !== "None"), ...distinct.filter((each) => each === "None")].join(separator);
}

export function literalType({ scope }: Printing, values: Scalar[]): string {
  return `${useFrom(scope, "typing", "Literal")}[${values.map(literal).join(", ")}]`;
}

export function alternativesOf(printing: Printing, shape: Shape): string[] {
  const { scope } = printing;
  const builtIn = (name: string): string => useFrom(scope, "builtins", name);
  const print = (inner: Shape): string => printAnnotation(printing, inner);
  if (shape.heldAs !== undefined) return [`${useRuntime(scope, "Secret")}[${print({ ...shape, heldAs: undefined })}]`];
  if (shape.mapped !== undefined) return [useMappedType(scope, shape.mapped)];
  switch (shape.kind) {
    case "any":
      return [useFrom(scope, "typing", "Any")];
    case "null":
      return ["None"];
    case "number":
      return [builtIn("float")];
    case "boolean":
    case "integer":
    case "string":
      if (shape.literals?.length) return [literalType(printing, shape.literals)];
      return [builtIn(SCALAR_CLASSES[shape.kind])];
    case "list":
      return [`${builtIn("list")}[${print(shape.item)}]`];
    case "map":
      return [
        `${builtIn("dict")}[${shape.key ? typeName(printing, shape.key) : builtIn("str")}, ${print(shape.value)}]`,
      ];
    case "nullable":
      return [...alternativesOf(printing, shape.inner), "None"];
    case "ref": {
      const { definition } = withoutAlias(shape.type);
      const others = definition.kind === "enum" && definition.open ? [builtIn(SCALAR_CLASSES[definition.base])] : [];
      return [typeName(printing, shape.type), ...others];
    }
  }
}

export function typeName({ names, refer }: Printing, type: NamedType): string {
  return refer(names.types.get(type)!);
}

/** One for each length that the tuple may have. */
export function tupleAlternatives(printing: Printing, { items, rest }: TupleType): string[] {
  const tuple = useFrom(printing.scope, "builtins", "tuple");
  const shapes = items.map(({ shape }) => shape);
  const least = items.filter(({ required }) => required).length;
  if (rest !== undefined || items.length - least > MAX_LENGTHS) {
    const any = [...shapes, ...(rest === undefined ? [] : [rest])].flatMap((shape) => alternativesOf(printing, shape));
    return [`${tuple}[${unionOf(any)}, ...]`];
  }
  const texts = shapes.map((shape) => printAnnotation(printing, shape));
  return Array.from(
    { length: items.length - least + 1 },
    (_, more) => `${tuple}[${texts.slice(0, least + more).join(", ") || "()"}]`,
  );
}
