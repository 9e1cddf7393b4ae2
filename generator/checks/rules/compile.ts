import { createRequire } from "node:module";
import type * as Cel from "@marcbachmann/cel-js";
import { type Place, faultAtOffset } from "../../load/fault.js";
import type { Planner } from "../planning.js";
import { type Checking, ExpressionError, type Scope, operand } from "./checking.js";
import type { Expression } from "./expression.js";
import { translateNode } from "./translate.js";
import type { Sort } from "./types.js";

export interface ExpressionSource {
  text: string;
  place: Place;
  /** For the matchers that it needs. */
  name: string;
  /** What uses it, for a message, and the sorts that that takes. */
  user: string;
  sorts: readonly Sort[];
}

/** The compilers of the generated code recurse over an expression too. */
const DEEPEST_EXPRESSION = 128;

/** Compiles CEL for rules, guards, effects and migrations alike. A fault is noted, and leaves an expression that fails. */
export function compileExpression(planner: Planner, source: ExpressionSource, scope: Scope): Expression {
  // Loaded here, so that a contract without rules doesn't pay for it at start-up.
  const cel = createRequire(import.meta.url)("@marcbachmann/cel-js") as typeof Cel;
  let depth = 0;
  const within = (names: Scope): Checking => ({
    planner,
    scope: names,
    name: source.name,
    translate(node, inner = names) {
      if (++depth > DEEPEST_EXPRESSION)
        throw new ExpressionError(
          node.start,
          `This expression is more than ${DEEPEST_EXPRESSION} operations deep.`,
          'Split it into several rules, or use "in" with a list.',
        );
      const typed = translateNode(within(inner), node);
      depth--;
      return typed;
    },
  });
  try {
    return operand(within(scope), cel.parse(source.text).ast, source.user, ...source.sorts).expression;
  } catch (error) {
    const problem =
      error instanceof cel.ParseError
        ? new ExpressionError(
            error.range?.start ?? 0,
            `This is not valid CEL: ${error.summary}.`,
            "Look for a missing operand, quote or bracket.",
          )
        : error;
    if (!(problem instanceof ExpressionError)) throw problem;
    planner.faults.push(
      faultAtOffset(source.place.file, offsetInFile(source, problem.offset), problem.message, problem.fix),
    );
    return { op: "literal", value: false };
  }
}

/** Follows the expression through the quotes and escapes that the file spells it with. */
function offsetInFile({ text, place: { file, path } }: ExpressionSource, offset: number): number {
  const start = file.offsetOf(path, false);
  const quoted = file.text[start] === '"';
  let at = start + Number(quoted || file.text[start] === "'");
  for (let index = 0; index < offset; index++) {
    if (quoted && file.text[at] === "\\") at += file.text[at + 1] === "u" ? 6 : 2;
    else if (file.text[at++] !== text[index]) return start;
  }
  return at;
}
