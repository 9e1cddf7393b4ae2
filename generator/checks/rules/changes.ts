import { type Place, within, keyAt } from "../../load/fault.js";
import { KINDS, pathOf, pointerOf } from "../../load/json.js";
import type { Change } from "../../load/schema.js";
import { didYouMean } from "../../load/suggest.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { type Condition, all, fail, isKind, member, not, when } from "../steps.js";
import type { Scope } from "./checking.js";
import { compileExpression } from "./compile.js";
import { boundCost } from "./cost.js";
import type { Expression } from "./expression.js";
import { type Static, canBe, keysOf, memberType } from "./types.js";

/** What the keys of a change stand for. Each notes a fault, at `place`, if there is no such field. */
export interface Fields {
  removed(key: string, place: Place): string[][];
  set(key: string, place: Place): { path: string[]; type?: Static };
}

/** A key is a path if it is a JSON Pointer or has dots, unless a field has that very name. */
export function pathFor(type: Static, key: string): string[] {
  if (keysOf(type).includes(key)) return [key];
  return key.startsWith("/") ? pathOf(key) : key.split(".");
}

/** The type at the end of a path, or the message and the fix for the step that no schema declares. */
export function follow(root: Static, path: string[]): Static | [message: string, fix: string] {
  let type = root;
  for (const [index, key] of path.entries()) {
    const inner = canBe(type, "object") ? memberType(type, key) : undefined;
    if (inner === undefined) {
      const message = `The schema declares no field ${JSON.stringify(path.slice(0, index + 1).join("."))}.`;
      const fix = canBe(type, "array") ? "A path doesn't enter lists." : "Declare it under properties.";
      return [message, didYouMean(key, keysOf(type), fix)];
    }
    type = inner;
  }
  return type;
}

/** The fields of a value that has one type before and after the change. */
export function fieldsOf(planner: Planner, self: Static): Fields {
  const set: Fields["set"] = (key, place) => {
    const path = pathFor(self, key);
    const found = follow(self, path);
    if (!Array.isArray(found)) return { path, type: found };
    planner.refuse(place, ...found);
    return { path };
  };
  return { set, removed: (key, place) => [set(key, place).path] };
}

/** Sets a field of the current value, an object, to a value that can't fail. */
export function setField(key: string, value: Expression, keyword: string): Step[] {
  return [{ op: "put", path: [key], value, otherwise: { keyword, message: "can't be set" } }];
}

/** The edits of an effect or of a migration step, on the current value, an object. */
export function changeSteps(
  planner: Planner,
  change: Change,
  place: Place,
  scope: Scope,
  fields: Fields,
  keyword: string,
): Step[] {
  const removed = (change.remove ?? []).flatMap((key, index) => fields.removed(key, within(place, "remove", index)));
  const settings = Object.entries(change.set ?? {}).flatMap(([key, text]): Step[] => {
    const at = within(place, "set", key);
    const { path, type } = fields.set(key, keyAt(at));
    const source = {
      text,
      place: at,
      name: "Change",
      user: `The field ${JSON.stringify(key)}`,
      sorts: type?.sorts ?? KINDS,
    };
    const value = boundCost(compileExpression(planner, source, scope));
    const otherwise = { keyword, message: `can't be set, since ${text.toWellFormed()} has no value` };
    const blocked = fail({ keyword, message: "can't be set, since what should hold it is no object" }, pointerOf(path));
    return when(isBlocked(path, removed), blocked, [{ op: "put", path, value, otherwise }]);
  });
  const edits = [...removed.map((path): Step => ({ op: "drop", path })), ...settings];
  if (change.when === undefined) return edits;

  // A condition that can't be evaluated is neither true nor false, and nothing is guessed.
  const source = { text: change.when, place: within(place, "when"), name: "Change", user: "A condition" };
  const expression = boundCost(compileExpression(planner, { ...source, sorts: ["boolean"] }, scope));
  const isFalse: Condition = { op: "holds", expression: { op: "apply", fn: "not", args: [expression] } };
  const undecided = fail({ keyword, message: `can't be changed, since ${change.when.toWellFormed()} has no value` });
  return when({ op: "holds", expression }, edits, when(isFalse, [], undecided));
}

/** Whether something other than an object stands on the way to a member, and is not about to be removed. */
function isBlocked([key, ...rest]: string[], removed: string[][]): Condition {
  const inside = removed.filter(([first]) => first === key).map((path) => path.slice(1));
  if (rest.length === 0 || inside.some(({ length }) => length === 0)) return false;
  return member(key!, not(all([isKind("object"), not(isBlocked(rest, inside))])));
}
