import { createEvaluator, loadChoices } from "../../generator/evaluate/index.js";
import { rangeOfFormat } from "../../generator/checks/keywords/numbers.js";
import { canonical, kindOf } from "../../generator/load/json.js";

/** Builds a parsed value as Rust and Go do, and gives the first place where its type can't hold it. */
export function createHolder(model) {
  const evaluator = createEvaluator(model);
  const choices = loadChoices(model);
  const first = (misfits) => misfits.find((misfit) => misfit !== undefined);

  function inShape(shape, value, path) {
    const misfit = `${path}: ${canonical(value)} is no ${shape.width ?? shape.kind}`;
    if (shape === undefined || shape.why === "impossible") return misfit;
    if (shape.literals !== undefined && !shape.literals.includes(value)) return misfit;
    switch (shape.kind) {
      case "any":
        return undefined;
      case "nullable":
        return value === null ? undefined : inShape(shape.inner, value, path);
      case "ref":
        return inType(shape.type, value, path);
      case "list":
        return Array.isArray(value)
          ? first(value.map((item, at) => inShape(shape.item, item, `${path}/${at}`)))
          : misfit;
      case "map":
        if (kindOf(value) !== "object") return misfit;
        return first(
          Object.entries(value).map(
            ([key, item]) =>
              (shape.key && inType(shape.key, key, path)) ?? inShape(shape.value, item, `${path}/${key}`),
          ),
        );
      case "integer": {
        const isExact = Number.isSafeInteger(value) || (typeof value === "bigint" && shape.width !== "safe");
        const { min = -Infinity, max = Infinity } = rangeOfFormat(shape.width) ?? {};
        return isExact && value >= min && value <= max ? undefined : misfit;
      }
      default:
        return kindOf(value) === shape.kind && typeof value !== "bigint" ? undefined : misfit;
    }
  }

  function inType({ name, definition }, value, path) {
    const misfit = `${path}: ${canonical(value)} is no ${name}`;
    const inOptional = (shape, item, key) => (shape ? inShape(shape, item, `${path}/${key}`) : misfit);
    switch (definition.kind) {
      case "alias":
        return inType(definition.type, value, path);
      case "wrapper":
        return inShape(definition.shape, value, path);
      case "enum": {
        const isOfBase = definition.base === "string" ? typeof value === "string" : Number.isSafeInteger(value);
        return isOfBase && (definition.open || definition.members.some((member) => member.value === value))
          ? undefined
          : misfit;
      }
      case "tuple":
        if (!Array.isArray(value) || definition.items[value.length]?.required) return misfit;
        return first(value.map((item, at) => inOptional(definition.items[at]?.shape ?? definition.rest, item, at)));
      case "record": {
        const { fields, extra } = definition;
        const isAmiss = ({ key, required, fixed }) =>
          (required && !Object.hasOwn(value, key)) || (fixed && value[key] !== fixed.value);
        if (kindOf(value) !== "object" || fields.some(isAmiss)) return misfit;
        const shapeOf = (key) => fields.find((field) => field.key === key)?.shape ?? extra;
        return first(Object.entries(value).map(([key, item]) => inOptional(shapeOf(key), item, key)));
      }
      default: {
        return inShape(definition.variants[choices.get(definition)(value, 0)].shape, value, path);
      }
    }
  }

  /** `false` for text that isn't valid. */
  return (type, text) => {
    const result = evaluator.parse(type, text);
    return result.ok && (inType(type, result.value, "") ?? true);
  };
}
