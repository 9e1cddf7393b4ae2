import { join } from "node:path";
import { compile } from "../../generator/compile.js";
import { contractFromText, loadContract } from "../../generator/load/index.js";
import type { Model, NamedType, Shape } from "../../generator/model/model.js";
import { withoutAlias } from "../../generator/model/references.js";
import { readCases } from "../../generator/verify/case-files.js";
import { figure, type Part } from "./part.js";

const PROTOCOLS = ["mcp/2026-07-28.schema.json", "apis/acp", "apis/dap"];

export const hasDigest = ({ name }: NamedType): boolean => /X[0-9a-f]{5}/.test(name);
export const isLong = ({ name }: NamedType): boolean => name.length > 50;

/** The records, unions and enums whose fields or variants, as Rust prints them, an earlier type has too. */
export function copiesIn({ types }: Model): NamedType[] {
  const seen = new Set<string>();
  return types.filter((type) => {
    const body = bodyOf(type);
    return body !== undefined && seen.size === seen.add(body).size;
  });
}

function bodyOf({ definition }: NamedType): string | undefined {
  if (definition.kind === "enum") return `${definition.members.map(({ name }) => name)} ${definition.open}`;
  if (definition.kind === "union")
    return `${definition.variants.map(({ name, shape }) => `${name}(${textOf(shape)})`)}`;
  if (definition.kind !== "record") return undefined;
  const fields = definition.fields.filter(({ fixed }) => fixed === undefined);
  const texts = fields.map(({ key, required, shape }) => `${key}${required ? "" : "?"}: ${textOf(shape)}`);
  return `{${texts}} ${definition.extra && textOf(definition.extra)}`;
}

function textOf(shape: Shape): string {
  if (shape.kind === "ref") return withoutAlias(shape.type).name;
  if (shape.kind === "list") return `[${textOf(shape.item)}]`;
  if (shape.kind === "map") return `{${textOf(shape.value)}}`;
  if (shape.kind === "nullable") return `${textOf(shape.inner)}?`;
  return shape.kind === "integer" ? shape.width : shape.kind;
}

export function modelsIn(corpus: string): { protocols: Model[]; others: Model[] } {
  return {
    protocols: PROTOCOLS.map((path) => compile(loadContract(join(corpus, path)))),
    others: readCases(join(corpus, "schemastore")).map(({ schema, draft, settings }) =>
      compile(contractFromText("subject", schema, { draft, settings })),
    ),
  };
}

export const names: Part = async ({ corpus }) => {
  const { protocols, others } = modelsIn(corpus);
  const models = [...protocols, ...others];
  const types = models.flatMap((model) => model.types);
  const measures = [
    ["have a digest in their name", types.filter(hasDigest).length, 0.002],
    ["have a name of over 50 characters", types.filter(isLong).length, 0.02],
    ["are copies", models.flatMap(copiesIn).length, 0.06],
  ] as const;
  const line = ([what, count]: (typeof measures)[number]): string =>
    `${figure(count)} of ${figure(types.length)} types (${((100 * count) / types.length).toFixed(2)}%) ${what}`;
  return {
    lines: measures.map(line),
    failures: [
      ...measures.filter(([, count, most]) => count / types.length >= most).map(line),
      ...protocols.flatMap((model) => model.types.filter(hasDigest).map(({ name }) => `${model.name} has ${name}`)),
    ],
  };
};
