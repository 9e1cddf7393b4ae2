import { settle, snake } from "../../checks/names.js";
import { canonical, isObject, type Json } from "../../load/json.js";
import type { Model } from "../../model/model.js";
import { attributesOf } from "./comments.js";
import { floatLiteral, type Lines, listed, stringLiteral } from "./syntax.js";

interface ConstantView {
  docs: Lines;
  keyword: "const" | "static";
  name: string;
  type: string;
  value: string;
}

export function constantViews({ constants, types }: Model): ConstantView[] {
  const claims = constants.map(({ name }) => {
    const upper = /^[A-Z0-9_]+$/.test(name) ? name : snake(name).toUpperCase();
    return { names: [upper, `${upper}_VALUE`], rank: upper === name ? 0 : 1, identity: name };
  });
  // A newtype's name is also that of its constructor, which lives beside the constants.
  const taken = types.map(({ name }) => name);
  const names = settle(claims, taken);
  return constants.map(({ value, description }, index) => {
    const common = { docs: attributesOf({ description }), name: names[index]!.toUpperCase() };
    const plain = plainConstant([value]);
    if (plain !== undefined) return { ...common, keyword: "const", type: plain.type, value: plain.print(value) };
    return {
      ...common,
      keyword: "static",
      type: "std::sync::LazyLock<serde_json::Value>",
      value: `std::sync::LazyLock::new(|| super::runtime::contract::constant(${stringLiteral(canonical(value))}))`,
    };
  });
}

/** One Rust type for all these values, if there is one: a scalar, a slice, or a slice of keys and values. */
function plainConstant(values: Json[]): { type: string; print(value: Json): string } | undefined {
  const all = (test: (value: Json) => boolean): boolean => values.every(test);
  const whole = (value: Json): value is number | bigint => typeof value === "bigint" || Number.isSafeInteger(value);
  if (all((value) => typeof value === "string"))
    return { type: "&str", print: (value) => stringLiteral(String(value)) };
  if (all((value) => typeof value === "boolean")) return { type: "bool", print: String };
  if (all((value) => whole(value) && value < 2n ** 63n)) return { type: "i64", print: String };
  if (all((value) => whole(value) && value >= 0)) return { type: "u64", print: String };
  if (all((value) => typeof value === "number")) return { type: "f64", print: (value) => floatLiteral(Number(value)) };
  if (!all(Array.isArray) && !all(isObject)) return undefined;

  const entriesOf = (value: Json): [string, Json][] => Object.entries(value as object);
  const inner = plainConstant(values.flatMap(entriesOf).map(([, item]) => item));
  if (inner === undefined) return undefined;
  const keyed = isObject(values[0]);
  const entry = ([key, item]: [string, Json]): string => {
    const text = inner.print(item).replaceAll("\n", "\n    ");
    return keyed ? `(${stringLiteral(key)}, ${text})` : text;
  };
  return {
    type: keyed ? `&[(&str, ${inner.type})]` : `&[${inner.type}]`,
    print: (value) => listed("&[", entriesOf(value).map(entry), "]").join("\n"),
  };
}
