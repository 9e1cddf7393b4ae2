import { type Node, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import type { Json, JsonObject, JsonPath } from "../json.js";
import { remember } from "../maps.js";
import {
  MAX_SOURCE_DEPTH,
  type Parsed,
  type Problem,
  duplicateKey,
  integerValue,
  notFinite,
  setMember,
  tooDeep,
} from "./parsed.js";

const OPTIONS = { allowTrailingComma: true };

const ADVICE: Record<string, [message: string, fix: string]> = {
  InvalidSymbol: [
    "This is not JSON.",
    "Put keys and strings in straight double quotes; write true, false and null in lower case.",
  ],
  InvalidNumberFormat: ["This number is malformed.", "Write it like 12, -0.5 or 1e3."],
  UnexpectedEndOfNumber: ["This number is cut short.", "Write it like 12, -0.5 or 1e3."],
  PropertyNameExpected: ["A key is missing here.", "Add a key in double quotes, or remove the comma before this."],
  ValueExpected: ["A value is missing here.", "Add the value; an empty schema is {}."],
  ColonExpected: ["A colon is missing here.", "Put a colon between the key and its value."],
  CommaExpected: ["A comma is missing before this.", "Put a comma after the value before it."],
  CloseBraceExpected: ["An object is never closed.", "Add the missing }."],
  CloseBracketExpected: ["An array is never closed.", "Add the missing ]."],
  EndOfFileExpected: ["There is more text after the value.", "Remove it, or look for a } or ] too many above it."],
  UnexpectedEndOfComment: ["This comment is never closed.", "End it with */."],
  UnexpectedEndOfString: [
    "This string is never closed.",
    "End it with a double quote on the same line; write a line break as \\n.",
  ],
  InvalidUnicode: ["This string has a malformed \\u escape.", "Give \\u exactly four hexadecimal digits."],
  InvalidEscapeCharacter: ["This string has an unknown escape.", "Double the backslash, as in \\\\d."],
  InvalidCharacter: ["This string holds a control character.", "Write a tab as \\t and a line break as \\n."],
};

/** Thrown to leave the parser: what follows a syntax error is mostly its echo. */
const STOP = Symbol("stop");

export function parseJsonc(text: string): Parsed {
  const problems: Problem[] = [];
  const root: Json[] = [];
  const open: (Json[] | JsonObject)[] = [root];
  let key = "";

  const stop = (problem: Problem): never => {
    problems.push(problem);
    throw STOP;
  };
  const add = (value: Json): void => {
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(value);
    else setMember(parent, key, value);
  };
  const begin = (container: Json[] | JsonObject, offset: number): void => {
    add(container);
    if (open.push(container) > MAX_SOURCE_DEPTH + 1) stop(tooDeep(offset));
  };

  try {
    visit(
      text,
      {
        onObjectBegin: (offset) => begin({}, offset),
        onArrayBegin: (offset) => begin([], offset),
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onObjectProperty(name, offset) {
          if (Object.hasOwn(open.at(-1)!, name)) problems.push(duplicateKey(offset, name));
          key = name;
        },
        onLiteralValue(value: Json, offset, length) {
          if (typeof value !== "number") return add(value);
          if (!Number.isFinite(value)) problems.push(notFinite(offset));
          const literal = text.slice(offset, offset + length);
          add(/^-?\d{16,20}$/.test(literal) ? integerValue(BigInt(literal)) : value + 0);
        },
        onError(code, offset) {
          const [message, fix] = ADVICE[printParseErrorCode(code)] ?? ADVICE.InvalidSymbol!;
          stop({ offset, message, fix });
        },
      },
      OPTIONS,
    );
  } catch (error) {
    if (error !== STOP) throw error;
  }

  let tree: Node | undefined;
  const members = new Map<Node, Map<string, Node | undefined>>();
  const membersOf = ({ children = [] }: Node) =>
    new Map(children.map(({ children: [name, value] = [] }) => [name?.value, value]));
  const offsetOf = (path: JsonPath, ofKey: boolean): number => {
    let node = (tree ??= parseTree(text, [], OPTIONS)!);
    for (const step of path) {
      const child =
        node.type === "array"
          ? node.children![Number(step)]
          : remember(members, node, () => membersOf(node)).get(String(step));
      if (child === undefined) return node.offset;
      node = child;
    }
    return ofKey && node.parent?.type === "property" ? node.parent.offset : node.offset;
  };
  return { value: root[0] ?? null, offsetOf, problems };
}
