import { createRequire } from "node:module";
import type * as Yaml from "yaml";
import type { Json, JsonObject, JsonPath } from "../json.js";
import { MAX_SOURCE_DEPTH, type Parsed, type Problem, integerValue, notFinite, setMember, tooDeep } from "./parsed.js";

const OPTIONS = {
  intAsBigInt: true,
  merge: true,
  stringKeys: true,
  prettyErrors: false,
  resolveKnownTags: false,
  schema: "core",
};

/** Loaded on demand, so that a contract without YAML doesn't pay for it at start-up. */
function library(): typeof Yaml {
  return createRequire(import.meta.url)("yaml") as typeof Yaml;
}

/** YAML takes a lone CR for a line end, and the library doesn't. Offsets stay as they are. */
function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, "\n");
}

export function parseYaml(text: string): Parsed {
  return parsedFrom(library().parseDocument(withLineFeeds(text), OPTIONS), text);
}

/** Each document of a stream. One with nothing in it, as a last `---` leaves, counts only if it is alone. */
export function parseYamlStream(text: string): Parsed[] {
  const yaml = library();
  const isBlank = ({ contents, errors }: Yaml.Document.Parsed): boolean =>
    errors.length === 0 && yaml.isScalar(contents) && contents.value === null && contents.source === "";
  const documents = yaml.parseAllDocuments(withLineFeeds(text), OPTIONS).filter((each) => !isBlank(each));
  return documents.length === 0 ? [parseYaml("")] : documents.map((document) => parsedFrom(document, text));
}

function parsedFrom(document: Yaml.Document.Parsed, text: string): Parsed {
  const yaml = library();
  const offsetOf = (path: JsonPath, ofKey: boolean): number => {
    let node: unknown = document.contents;
    let key: unknown;
    for (const step of path) {
      const holder = yaml.isAlias(node) ? node.resolve(document) : node;
      const pair = yaml.isMap(holder) ? holder.items.find((item) => String(item.key) === String(step)) : undefined;
      const child = yaml.isSeq(holder) ? holder.items[Number(step)] : pair?.value;
      if (!yaml.isNode(child)) break;
      [node, key] = [child, pair?.key];
    }
    const shown = ofKey && yaml.isNode(key) ? key : node;
    return (yaml.isNode(shown) ? shown.range?.[0] : 0) ?? 0;
  };

  // The library only warns of a tag that it doesn't know, and takes a lone `!` in silence. Either way text is lost.
  const problems = [...document.errors, ...document.warnings].map(describe);
  if (problems.length === 0) {
    yaml.visit(document, {
      Node(_, { tag, range }) {
        if (tag === "!") problems.push(unwantedTag(text.lastIndexOf("!", range![0] - 1)));
      },
    });
  }
  const toJson = (value: unknown, path: JsonPath): Json => {
    if (typeof value === "bigint") return integerValue(value);
    if (typeof value === "number" && !Number.isFinite(value)) problems.push(notFinite(offsetOf(path, false)));
    if (typeof value !== "object" || value === null || problems.length > 0) return value as Json;
    // This also ends an alias that contains itself.
    if (path.length >= MAX_SOURCE_DEPTH) problems.push(tooDeep(offsetOf(path, false)));
    if (Array.isArray(value)) return value.map((item, index) => toJson(item, [...path, index]));
    const object: JsonObject = {};
    for (const [key, member] of Object.entries(value)) setMember(object, key, toJson(member, [...path, key]));
    return object;
  };

  let value: Json = null;
  try {
    if (problems.length === 0) value = toJson(document.toJS({ maxAliasCount: 10_000 }), []);
  } catch (error) {
    problems.push({
      offset: 0,
      message: `${(error as Error).message}.`,
      fix: "Use $ref in place of these YAML aliases.",
    });
  }
  return { value, offsetOf, problems };
}

function describe({ code, message, pos: [offset] }: Yaml.YAMLError): Problem {
  switch (code) {
    case "DUPLICATE_KEY":
      return { offset, message: "This key appears twice in its map.", fix: "Remove one of the two, or merge them." };
    case "MULTIPLE_DOCS":
      return { offset, message: "The file holds more than one YAML document.", fix: "Give each a file of its own." };
    case "TAG_RESOLVE_FAILED":
      return unwantedTag(offset);
    case "RESOURCE_EXHAUSTION":
      return tooDeep(offset);
    default:
      return { offset, message: `${message}.`, fix: "Indent with spaces, and quote text that holds : # [ { ! & or *." };
  }
}

function unwantedTag(offset: number): Problem {
  return {
    offset,
    message: "YAML reads text that starts with ! as a tag, and leaves it out of the value.",
    fix: "Put the whole value in quotes.",
  };
}
