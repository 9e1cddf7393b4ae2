import { declaredKeys } from "../../checks/inference.js";
import { canonical, type Json } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import { statedBy, flatten } from "../../load/subschemas.js";
import { constantsOf, membersOf, type Members } from "./members.js";

const MAX_QUOTED = 120;

export function quoted(value: Json): string {
  const characters = [...canonical(value)];
  return characters.length > MAX_QUOTED ? `${characters.slice(0, MAX_QUOTED).join("")}…` : characters.join("");
}

/** `where "kind" is "folder"`, a type's name, or whatever else tells a branch from its siblings. */
export function branchText(branch: Schema[]): string {
  const parts = flatten(branch);
  const target = branch[0]?.refs?.[0];
  const name = branch[0]?.name ?? target?.name ?? (target?.parent?.keyword === "$defs" ? target.parent.key : undefined);
  if (name !== undefined) return String(name);
  const members = membersOf(parts);
  if (members !== undefined) return alternatives(members);
  const required = statedBy(parts, "required").flat();
  const [tag] = [...constantsOf(branch)].sort(([, a], [, b]) => a.size - b.size);
  if (tag !== undefined) return `where ${quoted(tag[0])} is ${alternatives(tag[1])}`;
  if (required.length > 0) return `that requires ${required.map(quoted).join(", ")}`;
  const types = statedBy(parts, "type")[0];
  return types === undefined ? "without a type" : `of type ${types.join(" or ")}`;
}

/** Follows "when" or "unless". */
export function conditionText(condition: Schema): string {
  const parts = flatten([condition]);
  const constants = constantsOf([condition]);
  const present = statedBy(parts, "required").flat();
  const claims = [
    ...[...constants].map(([key, values]) => `${quoted(key)} is ${alternatives(values)}`),
    ...present.filter((key) => !constants.has(key)).map((key) => `${quoted(key)} is present`),
  ];
  return claims.length > 0 && declaredKeys(parts).length === constants.size ? claims.join(" and ") : `its "if" holds`;
}

function alternatives(members: Members): string {
  return members.size > 4 ? `one of ${members.size} values` : [...members.values()].map(quoted).join(" or ");
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const LONG_LIST = new RegExp(`((?:${QUOTED}, ){2}${QUOTED})((?:, ${QUOTED}){3,})`, "g");

/** A message with its long lists of keys or values cut short. An ID is made from the whole message. */
export function abridged(message: string): string {
  const count = (rest: string): number => rest.match(new RegExp(QUOTED, "g"))!.length;
  return message.replace(LONG_LIST, (_, first: string, rest: string) => `${first} and ${count(rest)} more`);
}
