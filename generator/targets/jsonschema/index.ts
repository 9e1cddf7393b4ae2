import { settle } from "../../checks/names.js";
import { type Json, isObject } from "../../load/json.js";
import { header } from "../header.js";
import type { Target } from "../target.js";
import { documentOf } from "./document.js";

/** One self-contained 2020-12 schema for each declared type. */
export const jsonschema: Target = ({ model, contract }) => {
  const types = model.types.filter(({ declared }) => declared);
  const names = new Map(types.map(({ schemas, name }) => [schemas[0]!, name]));
  // `Url` and `URL` would be one file on some file systems.
  const stems = settle(
    types.map(({ name }) => ({ names: [name], rank: 0, identity: name })),
    [],
    (name) => name.toLowerCase(),
  );
  return types.map((type, index) => ({
    path: `${stems[index]!}.schema.json`,
    text: `${print({ $comment: header(model.name), $schema: "https://json-schema.org/draft/2020-12/schema", ...documentOf(type, names, model, contract) }, "")}\n`,
  }));
};

/** `JSON.stringify` refuses a `bigint`. A list of scalars stays on one line. */
function print(value: Json, indent: string): string {
  const inner = `${indent}  `;
  const block = (open: string, lines: string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  if (isObject(value))
    return block(
      "{",
      Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${print(member, inner)}`),
      "}",
    );
  if (!Array.isArray(value)) return typeof value === "bigint" ? String(value) : JSON.stringify(value);
  const items = value.map((item) => print(item, inner));
  return value.some((item) => typeof item === "object" && item !== null)
    ? block("[", items, "]")
    : `[${items.join(", ")}]`;
}
