import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** A contract folder for the three languages. Gives the path of its schema file. */
export function writeContract(dir: string, schema: string, version = "1.0"): string {
  mkdirSync(dir, { recursive: true });
  const outputs = ["typescript", "rust", "go"].map((target) => ({ target }));
  writeFileSync(join(dir, "contract.json"), JSON.stringify({ version, outputs }));
  writeFileSync(join(dir, "schema.json"), schema);
  return join(dir, "schema.json");
}

/** Of every ten types, one is an enum, one a tagged union, and eight are records that refer to earlier types. */
export function manyTypes(count: number, addedField?: string): string {
  const ref = (index: number): object => ({ $ref: `#/$defs/Type${index}` });
  const definition = (index: number): object => {
    const group = index - (index % 10);
    if (index === group) return { type: "string", enum: ["new", "open", "closed", `state_${index}`] };
    if (index === group + 9) return { oneOf: [ref(group + 1), ref(group + 2), ref(group + 3)] };
    return {
      description: `Record number ${index}.`,
      type: "object",
      properties: {
        kind: { type: "string", const: `kind_${index}` },
        id: { type: "string", format: "uuid" },
        [`name_${index}`]: { type: "string", minLength: 1, maxLength: 20 + (index % 200) },
        code: { type: "string", pattern: "^[a-z][a-z0-9_]*$" },
        count: { type: "integer", minimum: 0, maximum: 1000 + index },
        state: ref(group),
        ...(group > 0 && { parts: { type: "array", items: ref(Math.floor(group / 20) * 10 + 4 + (index % 5)) } }),
        ...(addedField !== undefined && { [addedField]: { type: "boolean", "x-since": "1.1" } }),
      },
      required: ["kind", "id", "count"],
    };
  };
  const $defs = Object.fromEntries(Array.from({ length: count }, (_, index) => [`Type${index}`, definition(index)]));
  return JSON.stringify({ $schema: "https://json-schema.org/draft/2020-12/schema", $defs }, undefined, 2);
}

/** A description with an operation for each of `manyTypes`, which takes one and gives a page of them. */
export function manyOperations(count: number): string {
  const schemas = JSON.parse(manyTypes(count).replaceAll("#/$defs/", "#/components/schemas/")).$defs;
  const json = (schema: object): object => ({ content: { "application/json": { schema } } });
  const paths = Object.keys(schemas).map((name) => {
    const items = { $ref: `#/components/schemas/${name}` };
    const page = { properties: { items: { items }, next: { type: "string", nullable: true } } };
    return [
      `/${name}`,
      { post: { operationId: `find${name}`, requestBody: json(items), responses: { 200: json(page) } } },
    ];
  });
  return JSON.stringify({ openapi: "3.1.0", paths: Object.fromEntries(paths), components: { schemas } });
}

/** Repeats `texts` as JSON Lines until the file has `bytes`, and gives the number of lines. */
export function writeLines(path: string, texts: string[], bytes: number): number {
  const once = texts.map((text) => `${text}\n`).join("");
  const repeats = Math.ceil(Math.min(bytes / 10, 1e6) / once.length);
  const block = Buffer.from(once.repeat(repeats));
  const blocks = Math.round(bytes / block.length);
  writeFileSync(path, "");
  for (let index = 0; index < blocks; index++) appendFileSync(path, block);
  return blocks * repeats * texts.length;
}
