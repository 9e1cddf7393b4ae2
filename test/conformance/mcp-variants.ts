import { createEvaluator } from "../../generator/evaluate/index.js";
import type { Json } from "../../generator/load/json.js";
import type { Model, NamedType, Shape } from "../../generator/model/model.js";
import { withoutAlias } from "../../generator/model/references.js";
import type { Trial } from "../../generator/verify/trial.js";

const typeOf = (shape: Shape): NamedType | undefined => (shape.kind === "ref" ? withoutAlias(shape.type) : undefined);

/**
 * Each example, parsed through each union that has its type as a variant. It must land there, unless the schema can't tell
 * the two apart: the other type accepts it too, and declares every key of it that its own type does.
 */
export function unionTrials(model: Model, examples: Trial[]): { trials: Trial[]; elsewhere: string[] } {
  const evaluator = createEvaluator(model);
  const elsewhere: string[] = [];
  const trials = examples.flatMap((example) =>
    model.types.flatMap((union): Trial[] => {
      const variants = union.definition.kind === "union" ? union.definition.variants : [];
      const own = variants.find(({ shape }) => typeOf(shape) === withoutAlias(example.type));
      if (own === undefined) return [];
      const value = JSON.parse(Buffer.from(example.input).toString());
      const held = evaluator.variants(union, value);
      const chosen = variants.find(({ name }) => held[`${union.name}.${name}`])!;
      const known = new Set(declaredPaths(chosen.shape, value));
      const isAlike = chosen !== own && declaredPaths(own.shape, value).every((path) => known.has(path));
      if (isAlike) elsewhere.push(`${example.origin} is a ${union.name}.${chosen.name}`);
      const expected = { valid: true, variants: [`${union.name}.${(isAlike ? chosen : own).name}`] };
      return [{ ...example, origin: `${example.origin}, as ${union.name}`, type: union, expected }];
    }),
  );
  return { trials, elsewhere };
}

/** The places in a value that a shape has a field for. Any variant of a union counts. */
function declaredPaths(shape: Shape, value: Json, path = ""): string[] {
  if (typeof value !== "object" || value === null) return [];
  const children = Object.entries(value);
  const inside = (inner: Shape) => children.flatMap(([key, child]) => declaredPaths(inner, child, `${path}/${key}`));
  if (shape.kind === "nullable") return declaredPaths(shape.inner, value, path);
  if (shape.kind === "list" || shape.kind === "map") return inside(shape.kind === "list" ? shape.item : shape.value);
  const definition = typeOf(shape)?.definition;
  if (definition?.kind === "wrapper") return declaredPaths(definition.shape, value, path);
  if (definition?.kind === "union")
    return definition.variants.flatMap((each) => declaredPaths(each.shape, value, path));
  return children.flatMap(([key, child]) => {
    const field = definition?.kind === "record" ? definition.fields.find((each) => each.key === key) : undefined;
    return field === undefined ? [] : [`${path}/${key}`, ...declaredPaths(field.shape, child, `${path}/${key}`)];
  });
}
