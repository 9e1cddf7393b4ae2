import type { Scalar } from "../../load/json.js";
import { type Token, ExpressionError, invalid, textOf, tokenise } from "./tokens.js";
import type { Sort } from "./types.js";

// CEL's grammar, which the JavaScript parsers each get wrong in places: precedence, `.5`, or fields in backticks.

export type Node = { start: number } & (
  | { op: "literal"; value: Scalar | bigint; sort: Sort }
  | { op: "name"; name: string }
  | { op: "select"; of: Node; key: string; keyStart: number }
  | { op: "index"; of: Node; at: Node }
  /** The receiver of a method is the first argument. */
  | { op: "call"; name: string; args: Node[]; nameStart: number }
  | { op: "list"; items: Node[] }
  | { op: "map"; entries: [key: Node, value: Node][] }
  | { op: "unary"; operator: string; of: Node }
  | { op: "binary"; operator: string; left: Node; right: Node }
  | { op: "conditional"; condition: Node; ifTrue: Node; ifFalse: Node }
);

/** From the loosest to the tightest. Each level goes from left to right. */
const LEVELS = [["||"], ["&&"], ["==", "!=", "<", "<=", ">", ">=", "in"], ["+", "-"], ["*", "/", "%"]];

const WORDS = new Map<string, [Scalar, Sort]>([
  ["true", [true, "boolean"]],
  ["false", [false, "boolean"]],
  ["null", [null, "null"]],
]);

/** The compilers of the generated code recurse over an expression too. */
export const DEEPEST_EXPRESSION = 128;

export function tooDeep(offset: number): ExpressionError {
  return new ExpressionError(
    offset,
    `This expression is more than ${DEEPEST_EXPRESSION} operations deep.`,
    'Split it into several rules, or use "in" with a list.',
  );
}

export function parseExpression(source: string): Node {
  const tokens = tokenise(source);
  let position = 0;
  let depth = 0;
  const peek = (): Token => tokens[position]!;
  const skip = (text: string): boolean => peek().text === text && ++position > 0;
  const unexpected = ({ kind, text, start }: Token): ExpressionError =>
    invalid(start, kind === "end" ? "it ends too soon" : `${text} is not expected here`);
  const expect = (text: string): void => {
    if (!skip(text)) throw unexpected(peek());
  };

  function listUntil<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!skip(closer)) {
      items.push(item());
      if (peek().text !== closer) expect(",");
    }
    return items;
  }

  function expression(): Node {
    if (++depth > DEEPEST_EXPRESSION) throw tooDeep(peek().start);
    let node = binary(0);
    if (skip("?")) {
      const ifTrue = binary(0);
      expect(":");
      node = { op: "conditional", start: node.start, condition: node, ifTrue, ifFalse: expression() };
    }
    depth--;
    return node;
  }

  function binary(level: number): Node {
    if (level === LEVELS.length) return unary();
    let left = binary(level + 1);
    while (LEVELS[level]!.includes(peek().text)) {
      const operator = tokens[position++]!.text;
      left = { op: "binary", start: left.start, operator, left, right: binary(level + 1) };
    }
    return left;
  }

  function unary(): Node {
    const signs: Token[] = [];
    while (peek().text === "!" || peek().text === "-") signs.push(tokens[position++]!);
    // The least integer has no positive twin to negate.
    const isNegative = signs.at(-1)?.text === "-" && peek().kind === "number" && !/u$/i.test(peek().text);
    const operand = members(isNegative ? numberOf(tokens[position++]!, signs.pop()) : primary());
    return signs.reduceRight((of: Node, { text, start }) => ({ op: "unary", start, operator: text, of }), operand);
  }

  function members(first: Node): Node {
    const { start } = first;
    for (let node = first; ;) {
      if (skip("[")) {
        node = { op: "index", start, of: node, at: expression() };
        expect("]");
      } else if (skip(".")) {
        const token = tokens[position++]!;
        if (token.kind !== "name" && token.kind !== "quoted") throw unexpected(token);
        const { kind, text, start: at } = token;
        node =
          kind === "name" && skip("(")
            ? { op: "call", start, name: text, nameStart: at, args: [node, ...listUntil(")", expression)] }
            : { op: "select", start, of: node, key: text.replaceAll("`", ""), keyStart: at };
      } else {
        return node;
      }
    }
  }

  function primary(): Node {
    const token = tokens[position++]!;
    const { kind, text, start } = token;
    if (kind === "number") return numberOf(token);
    if (kind === "string")
      return { op: "literal", start, value: textOf(token), sort: /^b/i.test(text) ? "bytes" : "string" };
    if (kind === "name") {
      const [value, sort] = WORDS.get(text) ?? [];
      if (sort !== undefined) return { op: "literal", start, value: value!, sort };
      if (!skip("(")) return { op: "name", start, name: text };
      return { op: "call", start, name: text, nameStart: start, args: listUntil(")", expression) };
    }
    if (text === "[") return { op: "list", start, items: listUntil("]", expression) };
    if (text === "{") return { op: "map", start, entries: listUntil("}", entry) };
    if (text !== "(") throw unexpected(token);
    const inner = expression();
    expect(")");
    return inner;
  }

  function entry(): [Node, Node] {
    const key = expression();
    expect(":");
    return [key, expression()];
  }

  const root = expression();
  if (peek().kind !== "end") throw unexpected(peek());
  return root;
}

function numberOf({ text, start }: Token, minus?: Token): Node {
  const at = minus?.start ?? start;
  if (!/^(0x.*|\d+u?)$/i.test(text)) {
    if (!Number.isFinite(Number(text))) throw invalid(at, "this number is too large", "Use at most about 1.8e308.");
    return { op: "literal", start: at, value: (minus ? -Number(text) : Number(text)) + 0, sort: "number" };
  }
  const value = BigInt(text.replace(/u$/i, "")) * (minus ? -1n : 1n);
  if (value < -(2n ** 63n) || value >= 2n ** 64n)
    throw invalid(at, "this integer has over 64 bits", "Write it with .0.");
  return { op: "literal", start: at, value, sort: /u$/i.test(text) || value >= 2n ** 63n ? "unsigned" : "integer" };
}
