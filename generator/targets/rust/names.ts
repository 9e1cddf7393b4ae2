import { pascal, settle, snake, snakeName } from "../../checks/names.js";
import type { Matcher } from "../../checks/patterns/matcher.js";
import type { Check, Stage } from "../../checks/plan.js";
import type { Field, Model, NamedType } from "../../model/model.js";
import { identifier } from "./syntax.js";

export function checkName(check: Check): string {
  return `check_${snakeName(check)}`;
}

export function matcherName(matcher: Matcher): string {
  return `matches_${snakeName(matcher)}`;
}

/** The public functions that are named after a type. */
export function namesOf({ types }: Model): Record<"redact" | "transition", (type: NamedType) => string> {
  // The types `URL` and `Url` have one snake case. What sets them apart goes after the underscore.
  const settled = settle(types.map(({ name }) => ({ names: [`${snake(name)}_`], rank: 0, identity: name })));
  const stems = new Map(types.map(({ name }, index) => [name, settled[index]!.toLowerCase().replace(/_$/, "")]));
  return {
    redact: ({ name }) => `redact_${stems.get(name)}`,
    transition: ({ name }) => `transition_${stems.get(name)}`,
  };
}

export function fieldName({ words }: Pick<Field, "words">): string {
  return identifier(words.join("_"));
}

/** The runtime's `(ContractErrorCode, Check)` pairs. */
export function stageList(stages: Stage[]): string {
  return stages.map(({ code, check }) => `(Code::${pascal(code)}, ${checkName(check)})`).join(", ");
}
