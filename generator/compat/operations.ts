import type { Body, Operation } from "../load/descriptions/description.js";
import { reachable } from "../load/graph.js";
import { remember } from "../load/memo.js";
import type { Schema } from "../load/schema.js";
import { subschemas } from "../load/subschemas.js";
import { bodyTypes } from "../model/bodies.js";
import type { NamedType } from "../model/model.js";
import type { Finding } from "./changes/finding.js";
import { createMatching } from "./changes/matching.js";
import type { Edition } from "./edition.js";
import type { TypePair } from "./pairing.js";
import { both, type Pair, SIDES } from "./sides.js";

/** What two editions of an API description do with their types. */
export interface Operations {
  /** The types of one body, whatever each edition calls them. */
  bodies: TypePair[];
  /** The operations and bodies that only one edition has, each with its operation's label. */
  findings: [label: string, finding: Finding][];
  /** The types of their own that those bodies have, which need no second report. */
  answeredFor: Set<NamedType>;
  /** The labels of the new edition's operations that hold a schema. */
  using(schema: Schema): string[];
}

export function compareOperations(editions: Pair<Edition>): Operations {
  const typeOf = both((side) => bodyTypes(editions[side].model));
  const operations = both((side) => {
    const { operations: all, settings } = editions[side].contract;
    return settings.roots === undefined ? all : all.filter(({ bodies }) => bodies.some(typeOf[side]));
  });
  const result: Operations = { bodies: [], findings: [], answeredFor: new Set(), using: usersAmong(operations.new) };
  const answerFor = (lone: Pair<Iterable<Body<Schema>>>): void => {
    for (const side of SIDES)
      for (const body of lone[side]) if (body.isDeclared) result.answeredFor.add(typeOf[side](body)!);
  };

  const matching = createMatching(operations);
  matching.joinBy(({ key }) => key);
  for (const { label } of matching.unpaired.old)
    result.findings.push([label, removal("operation-removed", "the operation was removed")]);
  for (const { label, place } of matching.unpaired.new)
    result.findings.push([label, { kind: "operation-added", path: [], message: "new operation", place }]);
  answerFor(both((side) => [...matching.unpaired[side]].flatMap(({ bodies }) => bodies)));

  for (const operation of matching.pairs) {
    const { pairs, unpaired, joinBy } = createMatching(both((side) => operation[side].bodies));
    joinBy(({ role }) => role);
    // A channel's only message is the same under another name.
    if (SIDES.every((side) => unpaired[side].size === 1))
      joinBy(({ isHttp, direction }) => (isHttp ? undefined : direction));
    for (const pair of pairs) {
      if (pair.old.isOptional && !pair.new.isOptional) result.findings.push([operation.new.label, addedBody(pair.new)]);
      const { old, new: next } = both((side) => typeOf[side](pair[side]));
      if (old && next) result.bodies.push({ old, new: next });
    }
    const { label, place } = operation.new;
    for (const body of unpaired.old) result.findings.push([label, { ...removedBody(body), place }]);
    for (const body of unpaired.new) result.findings.push([label, addedBody(body)]);
    answerFor(unpaired);
  }
  return result;
}

function removal(kind: string, message: string): Finding {
  return { kind, path: [], message, breaks: ["backward"] };
}

/** A client has to cope with any failure, so it misses none that can no longer happen. */
function removedBody({ role, isHttp }: Body<Schema>): Finding {
  const message = `the body of the ${role} was removed`;
  const isFailure = isHttp && /^response (?!2)/.test(role);
  return isFailure ? { kind: "body-removed", path: [], message } : removal("body-removed", message);
}

function addedBody({ role, isHttp, schema, isOptional }: Body<Schema>): Finding {
  const finding = { kind: "body-added", path: [], message: `new body for the ${role}`, place: schema.place };
  if (!isHttp || role !== "request" || isOptional) return finding;
  return { ...finding, message: "the request now needs a body", breaks: ["backward"] };
}

function usersAmong(operations: Operation<Schema>[]): Operations["using"] {
  const labels = new Map<Schema, string[]>();
  for (const { label, bodies } of operations)
    for (const { schema } of bodies) remember(labels, schema, () => []).push(label);
  const holders = new Map<Schema, Schema[]>();
  for (const schema of reachable(labels.keys(), subschemas))
    for (const part of subschemas(schema)) remember(holders, part, () => []).push(schema);
  const known = new Map<Schema, string[]>();
  return (schema) =>
    remember(known, schema, () => {
      const around = [...reachable([schema], (part) => holders.get(part) ?? [])];
      return [...new Set(around.flatMap((holder) => labels.get(holder) ?? []))];
    });
}
