import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Ajv from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import addFormats from "ajv-formats";
import { Validator } from "ata-validator";
import { transformSync } from "esbuild";
import { compile } from "json-schema-to-typescript";
import { Compile } from "typebox/schema";
import { z } from "zod";

/** Each peer, as a function from a self-contained schema to a type guard. */
export const PEERS = {
  Ajv: (schema) => createAjv().compile(withDiscriminators(schema)),
  TypeBox(schema) {
    const validator = Compile(schema);
    return (value) => validator.Check(value);
  },
  "ata-validator"(schema) {
    const validator = new Validator(schema, { useDefaults: false });
    return (value) => validator.isValidObject(value);
  },
  zod(schema) {
    const parser = z.fromJSONSchema(schema);
    return (value) => parser.safeParse(value).success;
  },
  async "json-schema-to-typescript"(schema, dir, name) {
    const options = { validators: true, validateFormats: true, format: false };
    const source = await compile({ ...schema, title: "BenchRoot" }, "BenchRoot", options);
    const path = join(dir, `${name}.peer.mjs`);
    writeFileSync(path, transformSync(source, { loader: "ts" }).code);
    return (await import(pathToFileURL(path))).BenchRoot.is;
  },
};

function createAjv(code = {}) {
  return addFormats(new Ajv({ strict: false, logger: false, discriminator: true, code }));
}

/** Ajv's standalone module for every definition of one schema. */
export function ajvStandalone(schema) {
  const ajv = createAjv({ source: true, esm: true }).addSchema(schema, "all");
  return standalone(ajv, Object.fromEntries(Object.keys(schema.$defs).map((name) => [name, `all#/$defs/${name}`])));
}

/** Ajv only switches on a tag where a `oneOf` names it. */
function withDiscriminators(schema) {
  const resolve = (branch) => (branch.$ref ? schema.$defs?.[branch.$ref.split("/").at(-1)] : branch);
  const tagsOf = (branch, key) => {
    const tag = branch?.required?.includes(key) ? branch.properties?.[key] : undefined;
    return tag?.enum ?? [tag?.const];
  };
  return JSON.parse(JSON.stringify(schema), (_, node) => {
    const keyword = ["oneOf", "anyOf"].find((name) => Array.isArray(node?.[name]));
    if (keyword === undefined) return node;
    const branches = node[keyword].map(resolve);
    const propertyName = branches[0]?.required?.find((key) => {
      const tags = branches.flatMap((branch) => tagsOf(branch, key));
      return tags.every((tag) => typeof tag === "string") && new Set(tags).size === tags.length;
    });
    if (propertyName === undefined) return node;
    return { ...node, type: "object", anyOf: undefined, oneOf: node[keyword], discriminator: { propertyName } };
  });
}
