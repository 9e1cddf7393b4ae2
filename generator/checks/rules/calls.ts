import { KINDS } from "../../load/json.js";
import { patternProblem } from "../../load/regex.js";
import { nearest } from "../../load/suggest.js";
import {
  type Checking,
  type Typed,
  applied,
  bound,
  demandJson,
  integer,
  literalText,
  operand,
  unsupported,
} from "./checking.js";
import type { Expression, Operation } from "./expression.js";
import { translateDistinct, translateLoop, translateOrdering, translateSum, translateUnique } from "./lists.js";
import type { Node } from "./syntax.js";
import { ACCESSOR_NAMES, translateAccessor, translateDate, translateDuration, translateTimestamp } from "./time.js";
import { ExpressionError } from "./tokens.js";
import { type Sort, type Static, canBe, listOf, ofSort, soleSort } from "./types.js";

interface Call {
  checking: Checking;
  name: string;
  /** The receiver of a method is the first. There are as many as the usage allows. */
  args: [Node, ...Node[]];
  /** Translates an argument that must be of one of the sorts. */
  take(index: number, ...sorts: Sort[]): Typed;
}

/** How each function is written, with `[...]` around an optional argument, and what it becomes. */
const FUNCTIONS: [usage: string, translate: (call: Call) => Typed][] = [
  ["has(self.name)", translateHas],
  ["size(value)", ({ take }) => sizeOf(take(0, "string", "bytes", "array", "object"))],

  ["int(value)", ({ take }) => applied("toInt", "integer", take(0, "number", "string", "timestamp"))],
  ["uint(value)", ({ take }) => applied("toUint", "unsigned", take(0, "number", "string"))],
  ["double(value)", translateDouble],
  ["string(value)", ({ take }) => textOf(take(0, "string", "number", "boolean", "bytes", "timestamp", "duration"))],
  ["bool(value)", translateBool],
  // Bytes stay the string that they spell: only `size` tells the two apart.
  ["bytes(text)", ({ take }) => ({ expression: take(0, "string", "bytes").expression, type: ofSort("bytes") })],
  ["timestamp(text)", ({ checking, args }) => translateTimestamp(checking, args[0])],
  ["date(text)", ({ checking, args }) => translateDate(checking, args[0])],
  ["duration(text)", ({ checking, args }) => translateDuration(checking, args[0])],
  ...ACCESSOR_NAMES.map((accessor): (typeof FUNCTIONS)[number] => [
    `time.${accessor}([offset])`,
    ({ checking, name, args }) => translateAccessor(checking, name, args[0], args[1]),
  ]),

  ["text.startsWith(part)", onText("boolean")],
  ["text.endsWith(part)", onText("boolean")],
  ["text.contains(part)", onText("boolean")],
  ["text.matches(pattern)", translateMatches],
  ["text.lowerAscii()", onText("string")],
  ["text.upperAscii()", onText("string")],
  ["text.trim()", onText("string")],
  ["text.substring(start[, end])", translateSubstring],
  ["text.split(separator[, limit])", translateSplit],

  ...["all", "exists", "exists_one", "filter"].map((loop): (typeof FUNCTIONS)[number] => [
    `list.${loop}(item, condition)`,
    ({ checking, name, args }) => translateLoop(checking, name, args),
  ]),
  ["list.map(item[, condition], value)", ({ checking, name, args }) => translateLoop(checking, name, args)],
  ["list.sum()", ({ checking, args }) => translateSum(checking, args[0])],
  ["list.min()", ({ checking, args }) => translateOrdering(checking, "min", args[0])],
  ["list.max()", ({ checking, args }) => translateOrdering(checking, "max", args[0])],
  ["list.isSorted()", ({ checking, args }) => translateOrdering(checking, "isSorted", args[0])],
  ["list.distinct()", ({ checking, args }) => translateDistinct(checking, args[0])],
  ["list.unique()", ({ checking, args }) => translateUnique(checking, args[0])],

  [
    "canonical(value)",
    ({ take, args }) => applied("canonical", "string", demandJson(take(0, ...KINDS), args[0], "canonical")),
  ],
  ["sha256(text)", ({ take }) => applied("sha256", "string", take(0, "string", "bytes"))],
];

const BY_NAME = new Map(FUNCTIONS.map((entry) => [/(\w+)\(/.exec(entry[0])![1]!, entry]));

export function translateCall(checking: Checking, { name, args, nameStart }: Node & { op: "call" }): Typed {
  const [usage, translate] = BY_NAME.get(name) ?? [];
  if (usage === undefined) {
    const meant = nearest(name, BY_NAME.keys());
    throw meant === undefined
      ? unsupported(nameStart, `${name}(...)`)
      : new ExpressionError(nameStart, `Unknown function ${name}.`, `Did you mean ${meant}?`);
  }
  const [fewest, most] = [usage.replace(/\[.*\]/, ""), usage].map(countArguments);
  if (args.length < fewest! || args.length > most!)
    throw new ExpressionError(nameStart, `${name} has the wrong number of arguments.`, `Write it like ${usage}.`);
  const take = (index: number, ...sorts: Sort[]): Typed => operand(checking, args[index]!, name, ...sorts);
  return translate!({ checking, name, args: args as Call["args"], take });
}

function countArguments(usage: string): number {
  const [head, inside] = usage.split("(") as [string, string];
  return Number(head.includes(".")) + (inside === ")" ? 0 : inside.split(",").length);
}

function onText(result: Sort | Static): (call: Call) => Typed {
  return ({ name, args, take }) => applied(name as Operation, result, ...args.map((_, index) => take(index, "string")));
}

function sizeOf(sized: Typed): Typed {
  return applied(canBe(sized.type, "bytes") ? "byteSize" : "size", "integer", sized);
}

function textOf(value: Typed): Typed {
  return applied(soleSort(value.type) === "duration" ? "durationText" : "toText", "string", value);
}

function translateHas({ checking, args: [node] }: Call): Typed {
  const { expression } = checking.translate(node);
  if (expression.op !== "field")
    throw new ExpressionError(node.start, "has needs a field.", "Write it like has(self.name).");
  return { expression: { ...expression, op: "has" }, type: ofSort("boolean") };
}

function translateDouble({ args: [node], take }: Call): Typed {
  if (/^[+-]?(inf|nan)/i.test(literalText(node) ?? "")) throw unsupported(node.start, "A double that JSON can't hold");
  return applied("toDouble", "number", take(0, "number", "string"));
}

const TRUE_TEXTS = ["true", "True", "TRUE", "t", "T", "1"];
const FALSE_TEXTS = ["false", "False", "FALSE", "f", "F", "0"];

function translateBool({ take }: Call): Typed {
  const entries = [...TRUE_TEXTS, ...FALSE_TEXTS].map((text): [string, Expression] => [
    text,
    { op: "literal", value: TRUE_TEXTS.includes(text) },
  ]);
  const meanings: Typed = { expression: { op: "map", entries }, type: ofSort("object") };
  return applied("index", "boolean", meanings, textOf(take(0, "string", "boolean")));
}

function translateMatches({ checking: { planner, name }, args: [, pattern], take }: Call): Typed {
  const text = take(0, "string");
  const source = literalText(pattern!);
  if (source === undefined) {
    throw new ExpressionError(
      pattern!.start,
      "matches needs its pattern as a literal.",
      "Patterns are compiled with the code, so write it in quotes here.",
    );
  }
  const problem = patternProblem(source);
  if (problem !== undefined) throw new ExpressionError(pattern!.start, ...problem);
  return {
    expression: { op: "matches", of: text.expression, matcher: planner.matcher(source, name) },
    type: ofSort("boolean"),
  };
}

function translateSubstring({ checking, args, take }: Call): Typed {
  const [text, start] = [take(0, "string"), take(1, "integer")];
  if (args.length > 2) return applied("substring", "string", text, start, take(2, "integer"));
  return bound(checking, text, (whole) => applied("substring", "string", whole, start, sizeOf(whole)));
}

function translateSplit({ args, take }: Call): Typed {
  const [text, separator] = [take(0, "string"), take(1, "string")];
  const limit = args.length > 2 ? take(2, "integer") : integer(-1);
  return applied("split", listOf(ofSort("string")), text, separator, limit);
}
