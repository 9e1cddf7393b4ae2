import { type Fault, type Place, faultAtOffset } from "../../load/fault.js";
import type { Planner } from "../planning.js";
import { type Checking, type Scope, demandJson, operand } from "./checking.js";
import type { Expression } from "./expression.js";
import { DEEPEST_EXPRESSION, parseExpression, tooDeep } from "./syntax.js";
import { ExpressionError } from "./tokens.js";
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

/** Compiles CEL for rules, guards, effects and migrations alike. A fault is noted, and leaves an expression that fails. */
export function compileExpression(planner: Planner, source: ExpressionSource, scope: Scope): Expression {
  const faultOf = (offset: number, message: string, fix: string): Fault =>
    faultAtOffset(source.place.file, offsetInFile(source, offset), message, fix);
  let depth = 0;
  let names = 0;
  const within = (inner: Scope, loops: number): Checking => {
    const checking: Checking = {
      planner,
      scope: inner,
      name: source.name,
      loops,
      translate(node) {
        if (++depth > DEEPEST_EXPRESSION) throw tooDeep(node.start);
        const typed = translateNode(checking, node);
        depth--;
        return typed;
      },
      inLoop: (name, value) => within(new Map([...inner, [name, value]]), loops + 1),
      newName: () => `held${++names}`,
      doubt: (rule, node, message, fix) => void planner.doubts.push({ rule, fault: faultOf(node.start, message, fix) }),
    };
    return checking;
  };
  try {
    const root = parseExpression(source.text);
    return demandJson(operand(within(scope, 0), root, source.user, ...source.sorts), root, source.user).expression;
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    planner.faults.push(faultOf(error.offset, error.message, error.fix));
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
