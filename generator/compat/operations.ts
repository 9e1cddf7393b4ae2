import type { Body, Operation } from "../load/descriptions/description.js";
import { reachable, reversed } from "../load/graph.js";
import { countsOf, remember } from "../load/maps.js";
import type { Schema } from "../load/schema.js";
import { subschemas } from "../load/subschemas.js";
import { bodyTypes } from "../model/bodies.js";
import type { NamedType } from "../model/model.js";
import type { Finding } from "./changes/finding.js";
import { createMatching } from "./changes/matching.js";
import type { Edition } from "./edition.js";
import type { TypePair } from "./pairing.js";
import { both, type Pair, SIDES, type Side, opposite } from "./sides.js";

type Used = Operation<Schema>;

/** What two editions of an API description do with their types. */
export interface Operations {
  /** The types that one message has in each edition, whatever they are called. */
  bodies: TypePair[];
  /** Those of them that are named for their operation, and so follow it when it is renamed. */
  heirs: TypePair[];
  /** What changed in the operations themselves, each with its operation's label. */
  findings: [label: string, finding: Finding][];
  /** The types of their own that added and removed bodies have, which need no second report. */
  answeredFor: Set<NamedType>;
  /** The labels of the new edition's operations that hold a schema. */
  using(schema: Schema): string[];
}

export function compareOperations(editions: Pair<Edition>): Operations {
  const typeOf = both((side) => bodyTypes(editions[side].model));
  const all = both((side) => editions[side].contract.operations);
  const counts = (side: Side, { bodies }: Used): boolean =>
    editions[side].contract.settings.roots === undefined || bodies.some(typeOf[side]);
  const ownType = (side: Side, body: Body<Schema>): NamedType | undefined => {
    const type = typeOf[side](body);
    return type?.schemas[0] === body.schema ? type : undefined;
  };
  const uses = countsOf([...all.old, ...all.new].flatMap(({ bodies }) => bodies.map(({ schema }) => schema)));

  const result: Operations = {
    bodies: [],
    heirs: [],
    findings: [],
    answeredFor: new Set(),
    using: usersAmong(all.new),
  };
  const answerFor = (side: Side, bodies: Iterable<Body<Schema>>): void => {
    for (const body of bodies) if (ownType(side, body)) result.answeredFor.add(ownType(side, body)!);
  };
  const matching = createMatching(all);
  matching.joinBy(({ key }) => key);
  for (const side of SIDES) {
    for (const { label, place, bodies } of [...matching.unpaired[side]].filter((each) => counts(side, each))) {
      const added = { kind: "operation-added", path: [], message: "new operation", place };
      result.findings.push([label, side === "new" ? added : major("operation-removed", "the operation was removed")]);
      answerFor(side, bodies);
    }
  }

  for (const operation of matching.pairs.filter((pair) => SIDES.some((side) => counts(side, pair[side])))) {
    const { pairs, unpaired, joinBy } = createMatching(both((side) => operation[side].bodies));
    joinBy(({ role }) => role);
    // A channel's only message is the same under another name.
    if (SIDES.every((side) => unpaired[side].size === 1))
      joinBy(({ isHttp, direction }) => (isHttp ? undefined : direction));
    for (const pair of pairs) {
      const { old, new: next } = both((side) =>
        uses.get(pair[side].schema) === 1 ? ownType(side, pair[side]) : undefined,
      );
      if (old && next) result.heirs.push({ old, new: next });
    }
    const covered = SIDES.flatMap((side) =>
      [...unpaired[side]].flatMap((body) => {
        const other = covering(operation[opposite(side)], body.role);
        return other === undefined ? [] : both((each) => (each === side ? body : other));
      }),
    );
    const retyped: Finding[] = [];
    for (const pair of [...pairs, ...covered]) {
      const { old, new: next } = both((side) => typeOf[side](pair[side]));
      if (old && next) result.bodies.push({ old, new: next });
      else if (old) retyped.push(major("body-retyped", `the ${pair.new.role} is no longer of the type ${old.name}`));
    }
    const findings = [
      ...retyped,
      ...[...unpaired.old]
        .filter((body) => !covered.some(({ old }) => old === body))
        .map((body) => removedBody(operation.old, body)),
      ...[...unpaired.new].map(addedBody),
      ...compareMedia(operation, pairs),
    ];
    const { label, place } = operation.new;
    for (const finding of findings) result.findings.push([label, { place, ...finding }]);
    for (const side of SIDES) answerFor(side, unpaired[side]);
  }
  return result;
}

function major(kind: string, message: string): Finding {
  return { kind, path: [], message, breaks: ["backward"] };
}

/** The body that stands for a status which the operation doesn't list: that of its range, or else the default. */
function covering({ http, bodies }: Used, role: string): Body<Schema> | undefined {
  const digit = /^response (\d)\w\w$/.exec(role)?.[1];
  if (http === undefined || digit === undefined || http.media.has(role)) return undefined;
  const wider = [`response ${digit}XX`, "response default"].find((each) => http.media.has(each));
  return bodies.find((body) => body.role === wider);
}

/** Removing an error response breaks no client, which has to cope with any failure anyway. */
function removedBody({ http }: Used, { role }: Body<Schema>): Finding {
  const message = `the body of the ${role} was removed`;
  const listsSuccess = [...(http?.media.keys() ?? [])].some((each) => each.startsWith("response 2"));
  const isFailure = /^response [^2d]/.test(role) || (role.startsWith("response default") && listsSuccess);
  return isFailure ? { kind: "body-removed", path: [], message } : major("body-removed", message);
}

function addedBody({ role, schema }: Body<Schema>): Finding {
  return { kind: "body-added", path: [], message: `new body for the ${role}`, place: schema.place };
}

/** `kept` are the JSON bodies that both editions have. The loss of any other is reported as that. */
function compareMedia(
  { old: { http: old, bodies }, new: { http: next } }: Pair<Used>,
  kept: Pair<Body<Schema>>[],
): Finding[] {
  if (old === undefined || next === undefined) return [];
  const lost = [...old.media].flatMap(([role, before]) => {
    const after = next.media.get(role) ?? [];
    const isReported = bodies.some((body) => body.role.startsWith(role) && !kept.some((pair) => pair.old === body));
    if (isReported || !/^request|^response 2/.test(role) || after.length === 0 || after.includes("*/*")) return [];
    const gone = before.filter((media) => media !== "*/*" && !after.includes(media));
    return gone.map((media) => major("media-removed", `the ${role} can no longer be ${media}`));
  });
  return [...lost, ...(next.needsBody && !old.needsBody ? [major("body-needed", "the request now needs a body")] : [])];
}

function usersAmong(operations: Operation<Schema>[]): Operations["using"] {
  const labels = new Map<Schema, string[]>();
  for (const { label, bodies } of operations)
    for (const { schema } of bodies) remember(labels, schema, () => []).push(label);
  const holdersOf = reversed(reachable(labels.keys(), subschemas), subschemas);
  const known = new Map<Schema, string[]>();
  return (schema) =>
    remember(known, schema, () => {
      const around = [...reachable([schema], holdersOf)];
      return [...new Set(around.flatMap((holder) => labels.get(holder) ?? []))];
    });
}
