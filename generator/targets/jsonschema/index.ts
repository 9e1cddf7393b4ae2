import { ignoreCase, settle } from "../../checks/names.js";
import type { Json } from "../../load/json.js";
import { header } from "../header.js";
import { indentedJson } from "../json-layout.js";
import type { Target } from "../target.js";
import { documentOf } from "../schema-document.js";

/** One self-contained 2020-12 schema for each declared type. */
export const jsonschema: Target = ({ model, contract }) => {
  const types = model.types.filter(({ declared }) => declared);
  const names = new Map(types.map(({ schemas, name }) => [schemas[0]!, name]));
  // `Url` and `URL` would be one file on some file systems.
  const claims = types.map(({ name }) => ({ names: [name], rank: 0, identity: name }));
  const stems = settle(claims, [], ignoreCase);
  return types.map((type, index) => {
    const document = {
      $comment: header(model.name),
      $schema: "https://json-schema.org/draft/2020-12/schema",
      ...documentOf(type, names, model, contract),
    };
    return { path: `${stems[index]!}.schema.json`, text: `${indentedJson(document, isListOfScalars)}\n` };
  });
};

function isListOfScalars(value: Json): boolean {
  return Array.isArray(value) && value.every((item) => typeof item !== "object" || item === null);
}
