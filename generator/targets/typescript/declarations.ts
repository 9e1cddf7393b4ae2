import { compile, type JSONSchema } from "json-schema-to-typescript";
import { escapeHidden } from "./syntax.js";

/** Its formatter would take longer than all the rest of a run, so the few lines below tidy what it prints. */
const OPTIONS = { bannerComment: "", format: false, additionalProperties: false, maxItems: -1 };

/** What json-schema-to-typescript declares for a schema, without the name, which it would respell. */
async function definitionOf(schema: JSONSchema): Promise<string> {
  const declaration = await compile(schema, "T", OPTIONS);
  return declaration.replace(/^[^]*?^export \w+ T (?:= )?/m, "").trim();
}

/** The type of a schema that isn't a record's, on one line. */
export async function printType(schema: JSONSchema, readonly: boolean): Promise<string> {
  return withoutParentheses(tidy(await definitionOf(schema), readonly));
}

/** The lines between the braces of a record's interface. */
export async function printMembers(schema: JSONSchema, readonly: boolean): Promise<string[]> {
  if (Object.keys(schema.properties!).length === 0 && !schema.additionalProperties) return [];
  const body = (await definitionOf(schema)).slice("{\n".length, -"\n}".length);
  return tidy(body, readonly)
    .replace(/^\/\*\*\n \* (.*)\n \*\/$/gm, "/** $1 */")
    .split("\n")
    .map((line) => {
      const [, head, type] = /^("(?:[^"\\]|\\.)*"\??|[\w$]+\??|\[k: string\]): (.*)$/.exec(line) ?? [];
      if (head === undefined) return line.trimEnd();
      const key = head === "[k: string]" ? "[key: string]" : head;
      return `${readonly ? "readonly " : ""}${key}: ${withoutParentheses(type!)};`;
    });
}

/** Puts each map on one line. */
function tidy(text: string, readonly: boolean): string {
  return escapeHidden(text)
    .replaceAll("{\n[k: string]", `{ ${readonly ? "readonly " : ""}[key: string]`)
    .replaceAll("\n}", " }");
}

/** The library puts them around every union. */
function withoutParentheses(type: string): string {
  return type.startsWith("(") && type.endsWith(")") && alternativesOf(type).length === 1 ? type.slice(1, -1) : type;
}

/** A long union, with a line for each alternative. */
export function onePerLine(union: string): string {
  return alternativesOf(union)
    .map((alternative) => `\n  | ${alternative}`)
    .join("");
}

function alternativesOf(type: string): string[] {
  const alternatives = [""];
  let depth = 0;
  for (const [token] of type.matchAll(/"(?:[^"\\]|\\.)*"| \| |[^]/g)) {
    if ("([{<".includes(token)) depth++;
    if (")]}>".includes(token)) depth--;
    if (token === " | " && depth === 0) alternatives.push("");
    else alternatives[alternatives.length - 1] += token;
  }
  return alternatives;
}
