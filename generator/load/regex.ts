import { RegExpValidator } from "@eslint-community/regexpp";
import { memoised } from "./memo.js";

/** One edition of ECMAScript decides, and not the Node that happens to run. */
export const PATTERN_SYNTAX = { ecmaVersion: 2024 } as const;

/** Under the wire rules, a pattern is read with the `u` flag, or without it if only that parses. */
export function takesUnicodeFlag(source: string): boolean {
  return syntaxProblem(source, true) === undefined;
}

/** `source` must be a pattern. */
export const toRegExp = memoised((source): RegExp => new RegExp(source, takesUnicodeFlag(source) ? "u" : ""));

/** The message and fix of a fault, if `source` is not a pattern. */
export const patternProblem = memoised((source): [message: string, fix: string] | undefined => {
  const problem = syntaxProblem(source, true) && syntaxProblem(source, false);
  if (problem === undefined) return undefined;
  return [`This is not a regular expression: ${problem}.`, "Use ECMA-262 (JavaScript) syntax, without inline flags."];
});

function syntaxProblem(source: string, unicode: boolean): string | undefined {
  try {
    new RegExpValidator(PATTERN_SYNTAX).validatePattern(source, 0, source.length, { unicode });
    return undefined;
  } catch (error) {
    return (error as Error).message.split(": ").at(-1);
  }
}
