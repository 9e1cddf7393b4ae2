import { digest, wordsOf } from "../../checks/names.js";
import type { Matcher } from "../../checks/patterns/matcher.js";
import type { Check, Contestant, Issue } from "../../checks/plan.js";
import type { Scalar } from "../../load/json.js";
import { listLiteral, literal, PURE, stringLiteral } from "./syntax.js";

/** What the printed checks refer to. Only that is declared or imported, so nothing in the output goes unused. */
export interface Scope {
  runtime: Set<string>;
  /** In the order of first use; printing a check may add more. */
  checks: Map<string, Check>;
  /** Of the check that is being printed: whether a union or a condition may try it, and how many objects it has abridged. */
  current: { isTried: boolean; abridged: number };
  matchers: Map<string, Matcher>;
  /** From the code of a constant to its name. */
  constants: Map<string, string>;
  constantNames: Set<string>;
  /** By the name of a check. */
  takesKey: Map<string, boolean>;
  /** From the name under which a module of the user's is imported to its path. */
  modules: Map<string, string>;
}

const MAX_WORDS = 5;

export function createScope(): Scope {
  return {
    runtime: new Set(),
    checks: new Map(),
    current: { isTried: false, abridged: 0 },
    matchers: new Map(),
    constants: new Map(),
    constantNames: new Set(),
    takesKey: new Map(),
    modules: new Map(),
  };
}

export function useRuntime(scope: Scope, name: string): string {
  scope.runtime.add(name);
  return name;
}

export function callRuntime(scope: Scope, name: string, ...args: (string | number)[]): string {
  return `${useRuntime(scope, name)}(${args.join(", ")})`;
}

export function useCheck(scope: Scope, check: Check): string {
  if (!scope.checks.has(check.name)) scope.checks.set(check.name, check);
  return `check${check.name}`;
}

export function useContestants(scope: Scope, contestants: Contestant[]): string {
  const pairs = contestants.map(
    ({ accepts, declares }) => `[${useCheck(scope, accepts)}, ${useCheck(scope, declares)}]`,
  );
  return `[${pairs.join(", ")}]`;
}

export function useMatcher(scope: Scope, matcher: Matcher): string {
  scope.matchers.set(matcher.name, matcher);
  return `matches${matcher.name}`;
}

/** Most checks have an issue about a wrong type, so those have names. */
export function useIssue(scope: Scope, { keyword, message }: Issue): string {
  const code = stringLiteral(`${keyword}: ${message}`);
  return keyword === "type" ? useConstant(scope, code, message.startsWith("must ") ? message : code) : code;
}

export function useSet(scope: Scope, values: Scalar[]): string {
  const items = values.map(literal);
  return useConstant(scope, `${PURE} new Set(${listLiteral(items)})`, `among ${items.slice(0, 9)}`);
}

export function useKeys(scope: Scope, keys: string[]): string {
  const items = keys.map(stringLiteral);
  return useConstant(scope, listLiteral(items), `keys ${items.slice(0, 9)}`);
}

/** A map from each of `keys` to its index. */
export function usePositions(scope: Scope, keys: string[]): string {
  const items = keys.map(stringLiteral);
  const code = `${PURE} ${callRuntime(scope, "positionsOf", listLiteral(items))}`;
  return useConstant(scope, code, `positions ${items.slice(0, 9)}`);
}

/** The name comes from the constant itself, so that a change to one schema renames nothing elsewhere. */
function useConstant(scope: Scope, code: string, description: string): string {
  let name = scope.constants.get(code);
  if (name !== undefined) return name;
  const words = wordsOf(description);
  name = words.slice(0, MAX_WORDS).join("_").toUpperCase();
  if (words.length > MAX_WORDS) name += `_${digest(code)}`;
  while (scope.constantNames.has(name)) name += `_${digest(name + code)}`;
  scope.constants.set(code, name);
  scope.constantNames.add(name);
  return name;
}
