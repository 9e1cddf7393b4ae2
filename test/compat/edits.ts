import { isObject, type Json, type JsonObject } from "../../generator/load/json.js";
import type { Random } from "../../generator/samples/random.js";

// Few keys, tags and members, so that later edits often meet what earlier ones left behind.
export const KEYS = ["a", "b", "c"];
export const WORDS = ["x", "y", "w"];

/** A schema that an edit changes in place. */
// oxlint-disable-next-line typescript/no-explicit-any
type Node = Record<string, any>;

export interface Author {
  random: Random;
  /** The version that is being written, if the contract has versions. */
  since?: string;
  /** A name that no branch has had. */
  title(): string;
}

function scalar({ random }: Author): Node {
  return structuredClone(
    random.pick<Node>([
      { type: "string" },
      { type: "string", default: "x" },
      { type: "string", "x-sensitive": random.pick(["secret", "private"]) },
      { type: "integer" },
      { type: "integer", format: "int64" },
      { type: "number" },
      { enum: ["x", "y"] },
      { enum: ["x", "y"], "x-open": true },
      { enum: ["x", "y"], "x-open": true, maxLength: 1 },
      { type: "object" },
      {},
    ]),
  );
}

export function record(author: Author, depth: number, fixed: Node = {}): Node {
  const { random } = author;
  const keys = KEYS.filter(() => random.chance(0.4));
  return {
    type: "object",
    properties: {
      ...fixed,
      ...Object.fromEntries((keys.length > 0 ? keys : ["a"]).map((key) => [key, value(author, depth)])),
    },
    required: [...Object.keys(fixed), ...keys.filter(() => random.chance(0.4))],
    ...(random.chance(0.2) && { additionalProperties: false }),
  };
}

const untagged = (author: Author): Node => ({ title: author.title(), ...record(author, 0) });
const tagged = (author: Author, tag: string): Node => record(author, 0, { kind: { const: tag } });

export function value(author: Author, depth: number): Node {
  const { random } = author;
  if (depth === 0) return scalar(author);
  return random.pick<() => Node>([
    () => scalar(author),
    () => scalar(author),
    () => record(author, depth - 1),
    () => ({ $ref: "#/$defs/Part" }),
    () => ({ type: "array", items: value(author, depth - 1) }),
    () => ({ type: "object", additionalProperties: scalar(author) }),
    () => ({ [random.pick(["anyOf", "anyOf", "oneOf"])]: [untagged(author), untagged(author)] }),
    () => ({ oneOf: [tagged(author, "x"), tagged(author, "y")], "x-open": random.chance(0.5) }),
  ])();
}

/** The schemas that may be edited: all but the fixed fields of tags, versions and states. */
export function nodesOf(node: Node): Node[] {
  const fields = KEYS.flatMap((key) => node.properties?.[key] ?? []);
  const inner = [...fields, node.items, node.additionalProperties, ...branchesOf(node), node.$defs?.Part];
  return [node, ...inner.filter((one: Json) => isObject(one)).flatMap(nodesOf)];
}

const branchesOf = (node: Node): Node[] => node.anyOf ?? node.oneOf ?? [];
const dated = ({ since }: Author, node: Node): Node => (since ? { ...node, "x-since": since } : node);
const isScalar = (node: Node): boolean => ["string", "integer", "number"].includes(node.type);
const isField = (node: Node): boolean => isScalar(node) || node.enum;

/** Sets a keyword to one of the values, of which `undefined` removes it. */
function setting(keyword: string, values: (Json | undefined)[]): Edit["apply"] {
  return (node, { random }) => void (node[keyword] = random.pick(values.filter((one) => one !== node[keyword])));
}

function addField(node: Node, author: Author, isRequired: boolean): void {
  const key = author.random.pick(KEYS);
  if (node.properties?.[key]) return;
  node.properties = { ...node.properties, [key]: isRequired ? scalar(author) : dated(author, scalar(author)) };
  if (isRequired) node.required = [...(node.required ?? []), key];
}

interface Edit {
  suits(node: Node): unknown;
  apply(node: Node, author: Author): void;
}

const isObjectNode = (node: Node): boolean => node.type === "object";

// prettier-ignore
export const EDITS: Record<string, Edit> = {
  "optional field": { suits: isObjectNode, apply: (node, author) => addField(node, author, false) },
  "required field": { suits: isObjectNode, apply: (node, author) => addField(node, author, true) },
  "no field": {
    // An empty record is generated as a map, though its writers are taken to send no key.
    suits: (node) => Object.keys(node.properties ?? {}).length > 1,
    apply(node, { random }) {
      const key = random.pick(KEYS);
      delete node.properties[key];
      node.required = node.required?.filter((other: string) => other !== key);
    },
  },
  required: {
    suits: (node) => node.properties,
    apply(node, { random }) {
      const [key, required] = [random.pick(KEYS), new Set(node.required)];
      if (node.properties[key] && !required.delete(key)) required.add(key);
      node.required = [...required];
    },
  },
  closed: { suits: (node) => node.properties, apply: setting("additionalProperties", [false, undefined]) },
  open: { suits: (node) => node.enum ?? node.oneOf?.[0].properties.kind, apply: setting("x-open", [true, undefined]) },
  member: {
    suits: (node) => node.enum,
    apply(node, { random, since }) {
      const [word, members] = [random.pick([...WORDS, "xy", "xy"]), new Set(node.enum)];
      if (members.size === 1 || !members.delete(word)) members.add(word);
      node["x-values"] = { ...node["x-values"], [word]: members.has(word) ? { since } : undefined };
      node.enum = [...members];
    },
  },
  enum: { suits: (node) => node.type === "string" && !node.enum, apply: (node) => Object.assign(node, { enum: ["x"], "x-open": true }) },
  length: { suits: (node) => node.type === "string" || node.enum, apply: setting("maxLength", [1, 2, undefined]) },
  maximum: { suits: (node) => isScalar(node) && node.type !== "string", apply: setting("maximum", [1, 5, undefined]) },
  number: {
    suits: (node) => node.format === "int64" || node.type === "number",
    apply: (node) => Object.assign(node, node.format ? { type: "number", format: undefined } : { type: "integer", format: "int64" }),
  },
  retyped: {
    suits: (node) => isField(node) || (Object.keys(node).length === 1 && !node.$ref),
    apply(node, author) {
      for (const keyword of Object.keys(node)) if (keyword !== "x-since") delete node[keyword];
      Object.assign(node, scalar(author));
    },
  },
  default: { suits: (node) => node.type === "string" || node.enum, apply: setting("default", ["x", "y", undefined]) },
  sensitive: { suits: isScalar, apply: setting("x-sensitive", ["secret", "private", undefined]) },
  order: { suits: (node) => branchesOf(node).length > 0, apply: (node) => branchesOf(node).reverse() },
  "no branch": { suits: (node) => branchesOf(node).length > 1, apply: (node) => branchesOf(node).pop() },
  branch: {
    suits: (node) => branchesOf(node).length > 0,
    apply(node, author) {
      const branches = branchesOf(node);
      const { kind, v } = branches[0]!.properties;
      const tag = WORDS.find((word) => branches.every(({ properties }) => properties.kind?.const !== word));
      if (kind && !tag) return;
      const branch = kind ? record(author, 0, { kind: { const: tag }, ...(v && { v }) }) : untagged(author);
      branches.splice(author.random.between(0, branches.length), 0, dated(author, branch));
    },
  },
  transition: {
    suits: (node) => node["x-lifecycle"],
    apply: (node, { random }) => void (node["x-lifecycle"].transitions.y = random.pick([[], ["x"]])),
  },
  guard: { suits: (node) => node["x-lifecycle"], apply: (node) => node["x-lifecycle"].guards.pop() },
};

/** Marks the root and what it shares. */
export function direct(root: Node, direction: string | undefined): void {
  root["x-direction"] = root.$defs.Part["x-direction"] = direction;
}

export function firstRelease(author: Author): JsonObject {
  const { random, since } = author;
  const message = (tag: string): Node => record(author, 1, { kind: { const: tag }, v: { type: "string" } });
  const job = (): Node => ({
    ...record(author, 1, { state: { enum: ["x", "y"] }, tries: { type: "integer" } }),
    "x-lifecycle": {
      field: "state",
      transitions: { x: ["y"], y: [] },
      guards: [{ id: "few", rule: "self.tries < 2" }],
    },
  });
  const body = since ? { oneOf: [message("x"), message("y")] } : random.chance(0.15) ? job() : record(author, 1);
  const root = { ...body, $defs: { Part: record(author, 0) } };
  direct(root, random.pick(["input", "output", undefined]));
  return root;
}
