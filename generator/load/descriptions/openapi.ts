import { type Dialect, descriptionDialect, draftNamedBy } from "../dialect.js";
import type { Place } from "../fault.js";
import { canonical, isObject, valueAt } from "../json.js";
import type { Body, Description, Operation } from "./description.js";
import type { Node } from "./nodes.js";

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

/** Some tools write `*` for what is JSON in practice. */
const JSON_MEDIA = /^(?:(?:application|text)\/(?:[^;]*\+)?json|\*\/\*)\s*(?:;|$)/i;
const JSON_SEQUENCE = /json-?(?:l|seq|lines)|ndjson/i;

/** One schema of a request or a response. `variety` tells it from others there. */
interface Content {
  variety?: string;
  schema: Place;
  examples: Place[];
}

/** OpenAPI 3.0 to 3.2, and Swagger 2.0, which differs in where it keeps things. */
export function readOpenApi(root: Node, version: string): Description {
  const isSwagger = version.startsWith("2");
  const schemas = isSwagger ? root.get("definitions") : root.get("components").get("schemas");
  const operations: Operation<Place>[] = [];
  const met = new Set<Node["value"]>();

  /** The API calls its user in a webhook or a callback, so there the request is what it gives. */
  function readPath(path: string, item: Node, prefix: string, isReversed: boolean): void {
    const standard = METHODS.map((method): [string, Node] => [method, item.get(method)]);
    for (const [method, operation] of [...standard, ...item.entries("additionalOperations")]) {
      if (!isObject(operation.value)) continue;
      const label = `${prefix}${method.toUpperCase()} ${path}`;
      const id =
        operation.text("operationId") ?? (prefix === "webhook " ? path : `${method} ${path.replaceAll("{", " by ")}`);
      const request = isSwagger ? swaggerRequest(item, operation) : operation.get("requestBody");
      const bodies = [
        ...bodiesOf(request, "request", `${id} request`, isReversed ? "output" : "input", operation),
        ...responsesOf(operation, id, isReversed ? "input" : "output"),
      ];
      const media = new Map([
        ["request", mediaOf(request, operation, true)],
        ...withoutExtensions(operation.get("responses")).map(
          ([status, response]) => [`response ${status}`, mediaOf(response, operation, false)] as const,
        ),
      ]);
      const http = { media, needsBody: request?.get("required").value === true };
      operations.push({ label, key: label.replace(/\{[^}]*\}/g, "{}"), place: operation.place, bodies, http });

      if (met.has(operation.value)) continue;
      met.add(operation.value);
      for (const [name, callback] of operation.entries("callbacks")) {
        for (const [, inner] of withoutExtensions(callback)) readPath(name, inner, `${label} callback `, !isReversed);
      }
    }
  }

  function responsesOf(operation: Node, id: string, direction: Body<Place>["direction"]): Body<Place>[] {
    const responses = withoutExtensions(operation.get("responses"));
    const [usual] = responses
      .filter(([status, response]) => status.startsWith("2") && contentsOf(response, operation, false).length > 0)
      .map(([status]) => status)
      .sort();
    return responses.flatMap(([status, response]) => {
      const name = status === usual ? `${id} response` : `${id} ${status} response`;
      return bodiesOf(response, `response ${status}`, name, direction, operation);
    });
  }

  function bodiesOf(
    holder: Node | undefined,
    role: string,
    name: string,
    direction: Body<Place>["direction"],
    operation: Node,
  ): Body<Place>[] {
    if (holder === undefined) return [];
    const kind = role.split(" ")[0]!;
    // What several operations share is named for itself.
    const shared = holder.referredAs?.replace(new RegExp(`[-_ ]?${kind}(body)?$`, "i"), "");
    return contentsOf(holder, operation, kind === "request").map(({ variety, schema, examples }) => ({
      role: variety === undefined ? role : `${role} ${variety}`,
      name: [shared === undefined ? name : `${shared} ${kind}`, variety ?? []].flat().join(" "),
      direction,
      isHttp: true,
      schema,
      examples,
    }));
  }

  /** In lower case, and without parameters. */
  function mediaOf(holder: Node | undefined, operation: Node, isRequest: boolean): string[] {
    if (holder === undefined) return [];
    const listed = isSwagger
      ? [operation, root].map((owner) => owner.get(isRequest ? "consumes" : "produces").value).find(Array.isArray)
      : Object.keys(holder.get("content").value ?? {});
    return (listed ?? []).map((media) =>
      String(media)
        .replace(/\s*;.*/s, "")
        .toLowerCase(),
    );
  }

  function contentsOf(holder: Node, operation: Node, isRequest: boolean): Content[] {
    if (!isSwagger) return mediaContents(holder);
    const listed = mediaOf(holder, operation, isRequest);
    const isJson = listed.length === 0 || listed.some((media) => JSON_MEDIA.test(media));
    const schema = holder.placeOf("schema");
    if (schema === undefined || !isJson || isFile(holder)) return [];
    const examples = holder.get("examples");
    const media = isObject(examples.value) ? Object.keys(examples.value).filter((key) => JSON_MEDIA.test(key)) : [];
    return [{ schema, examples: media.flatMap((key) => examples.placeOf(key) ?? []) }];
  }

  for (const [path, item] of withoutExtensions(root.get("paths"))) readPath(path, item, "", false);
  for (const keyword of ["webhooks", "x-webhooks"])
    for (const [name, item] of root.entries(keyword)) readPath(name, item, "webhook ", true);
  const named = Object.keys(schemas.value ?? {}).map((name) => ({ name, place: schemas.placeOf(name) }));
  return { dialect: dialectFor(root, version), named, operations, skipped: [] };
}

function dialectFor(root: Node, version: string): Dialect {
  if (version.startsWith("2") || version.startsWith("3.0")) return descriptionDialect("draft7");
  return descriptionDialect(draftNamedBy(root.text("jsonSchemaDialect") ?? "") ?? "draft2020-12");
}

function withoutExtensions(node: Node): [string, Node][] {
  const keys = isObject(node.value) ? Object.keys(node.value) : [];
  return keys.filter((key) => !key.startsWith("x-")).map((key) => [key, node.get(key)]);
}

function swaggerRequest(item: Node, operation: Node): Node | undefined {
  const parameters = [operation, item].flatMap((owner) => owner.entries("parameters"));
  return parameters.find(([, parameter]) => parameter.text("in") === "body")?.[1];
}

function isFile(holder: Node): boolean {
  const schema = isObject(holder.value) ? holder.value.schema : undefined;
  return isObject(schema) && (schema.type === "file" || schema.format === "binary");
}

/** The first keeps the plain name: that of `application/json`, if there is one. */
function mediaContents(holder: Node): Content[] {
  const rank = ([media]: [string, Node]): number => Number(!/^application\/json\b/i.test(media));
  const found = holder
    .entries("content")
    .sort((a, b) => rank(a) - rank(b) || (a[0] < b[0] ? -1 : 1))
    .flatMap(([media, node]) => {
      const isSequence = JSON_SEQUENCE.test(media);
      const schema = node.placeOf(isSequence ? "itemSchema" : "schema");
      if (schema === undefined || !(isSequence || JSON_MEDIA.test(media)) || isFile(node)) return [];
      const variety = media.replace(/^[^/]*\/(vnd\.)?|\+json|;.*/g, "").replace("*", "any");
      const text = canonical(valueAt(schema.file.value, schema.path)!);
      return [{ variety, text, schema, examples: isSequence ? [] : examplesOf(node) }];
    });
  // Frameworks repeat one schema under each spelling of JSON.
  return found
    .filter(({ text }, index) => found.findIndex((other) => other.text === text) === index)
    .map(({ variety, schema, examples }, index) => ({ variety: index === 0 ? undefined : variety, schema, examples }));
}

function examplesOf(media: Node): Place[] {
  const named = media.entries("examples");
  return [
    media.placeOf("example"),
    ...named.map(([, example]) => example.placeOf("dataValue") ?? example.placeOf("value")),
  ].filter((place) => place !== undefined);
}
