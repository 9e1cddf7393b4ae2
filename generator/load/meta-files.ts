import { createRequire } from "node:module";
import type { SourceFile } from "./fault.js";
import { isObject } from "./json.js";

const require = createRequire(import.meta.url);

/** The file of a standard meta-schema, among those that Ajv ships. */
export function metaSchemaPath(uri: string): string | undefined {
  const [, old, draft, part] =
    /^https?:\/\/json-schema\.org\/(?:draft-0([467])\/schema|draft\/(2019-09|2020-12)\/(schema|meta\/[a-z-]+))$/.exec(
      uri,
    ) ?? [];
  if (old === undefined && draft === undefined) return undefined;
  const file = old === undefined ? `json-schema-${draft}/${part}.json` : `json-schema-draft-0${old}.json`;
  try {
    return require.resolve(`${old === "4" ? "ajv-draft-04" : "ajv"}/dist/refs/${file}`);
  } catch {
    return undefined;
  }
}

export function isMetaSchema({ path, value }: SourceFile): boolean {
  const id = isObject(value) ? (value.$id ?? value.id) : undefined;
  return typeof id === "string" && metaSchemaPath(id.replace(/#$/, "")) === path;
}
