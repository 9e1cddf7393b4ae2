import { capitalise, settle, snake } from "../../checks/names.js";
import type { Matcher } from "../../checks/patterns/matcher.js";
import type { Check, Stage } from "../../checks/plan.js";
import type { Field, Model, NamedType } from "../../model/model.js";
import { identifier } from "./syntax.js";

/** The functions that are named after something of the model's. */
export interface Names {
  check(check: Check): string;
  matcher(matcher: Matcher): string;
  redact(type: NamedType): string;
  transition(type: NamedType): string;
}

export function namesOf({ plan, types }: Model): Names {
  return {
    check: prefixed("check", plan.checks),
    matcher: prefixed("matches", plan.matchers),
    redact: prefixed("redact", types),
    transition: prefixed("transition", types),
  };
}

/** `URL` and `Url` are two names with one snake case. */
function prefixed(prefix: string, all: { name: string }[]): (one: { name: string }) => string {
  let byName: Map<string, string> | undefined;
  const settleAll = (): Map<string, string> => {
    const settled = settle(all.map(({ name }) => ({ names: [`${snake(name)}_`], rank: 0, identity: name })));
    return new Map(all.map(({ name }, index) => [name, settled[index]!.toLowerCase().replace(/_$/, "")]));
  };
  return ({ name }) => `${prefix}_${(byName ??= settleAll()).get(name)!}`;
}

export function fieldName({ words }: Pick<Field, "words">): string {
  return identifier(words.join("_"));
}

/** The runtime's `(ContractErrorCode, Check)` pairs. */
export function stageList(stages: Stage[], names: Names): string {
  return stages
    .map(({ code, check }) => `(Code::${code.split("_").map(capitalise).join("")}, ${names.check(check)})`)
    .join(", ");
}
