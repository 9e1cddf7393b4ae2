import { RegExpValidator } from "@eslint-community/regexpp";
import { memoised } from "./memo.js";

/** A pattern under the wire rules: with the `u` flag, or without it if only that parses. It must be one. */
export const toRegExp = memoised(
  (source): RegExp => new RegExp(source, syntaxProblem(source, true) === undefined ? "u" : ""),
);

/** Why `source` is not a pattern, if it isn't. */
export const patternProblem = memoised(
  (source): string | undefined => syntaxProblem(source, true) && syntaxProblem(source, false),
);

/** One edition of ECMAScript decides, and not the Node that happens to run. */
function syntaxProblem(source: string, unicode: boolean): string | undefined {
  try {
    new RegExpValidator({ ecmaVersion: 2024 }).validatePattern(source, 0, source.length, { unicode });
    return undefined;
  } catch (error) {
    return (error as Error).message.split(": ").at(-1);
  }
}
