import { indent } from "./syntax.js";

/** Boolean code, and the loosest operator outside its brackets. */
export interface Condition {
  code: string;
  joiner?: "&&" | "||" | "?";
  /** What the joiner joins. For `?`: pairs of a question and its answer, and last the answer when none holds. */
  operands?: Condition[];
}

const MAX_CONDITION_LENGTH = 180;

export function joinConditions(joiner: "&&" | "||", parts: Condition[]): Condition {
  if (parts.length === 1) return parts[0]!;
  const operands = parts.flatMap((part) => (part.joiner === joiner ? part.operands! : [part]));
  let code = bracketed(operands[0]!);
  for (let index = 1; index < operands.length; index++) code += ` ${joiner} ${bracketed(operands[index]!)}`;
  return { code, joiner, operands };
}

export function chooseCondition(question: Condition, ifTrue: Condition, ifFalse: Condition): Condition {
  return {
    code: `${question.code} ? ${asAnswer(ifTrue)} : ${ifFalse.code}`,
    joiner: "?",
    operands: [question, ifTrue, ...(ifFalse.joiner === "?" ? ifFalse.operands! : [ifFalse])],
  };
}

export function bracketed({ code, joiner }: Condition): string {
  return joiner === undefined ? code : `(${code})`;
}

function asAnswer(condition: Condition): string {
  return condition.joiner === "?" ? bracketed(condition) : condition.code;
}

/** `if (condition) tail`, with an operand on each line if it is long. */
export function printIf(condition: Condition, tail: string): string[] {
  if (!isLong(condition)) return [`if (${condition.code}) ${tail}`];
  return spread("if ", condition, ` ${tail}`);
}

export function printReturn(condition: Condition): string[] {
  if (!isLong(condition)) return [`return ${condition.code};`];
  const [first, ...rest] = operandLines(condition);
  return `return ${[first, ...indent(rest)].join("\n")};`.split("\n");
}

export function isLong({ code, joiner }: Condition): boolean {
  return joiner !== undefined && code.length > MAX_CONDITION_LENGTH;
}

/** The condition in brackets, over several lines. */
function spread(before: string, condition: Condition, after: string): string[] {
  return [`${before}(`, ...indent(operandLines(condition)), `)${after}`];
}

function operandLines({ joiner, operands = [] }: Condition): string[] {
  return operands.flatMap((operand, index) => {
    const isLast = index + 1 === operands.length;
    if (joiner !== "?") {
      const end = isLast ? "" : ` ${joiner}`;
      return isLong(operand) ? spread("", operand, end) : [bracketed(operand) + end];
    }
    if (index % 2 === 1) return [];
    const start = index === 0 ? "" : ": ";
    const asked = isLong(operand) ? spread(start, operand, "") : [start + operand.code];
    if (isLast) return asked;
    const answer = operands[index + 1]!;
    const head = `${asked.pop()} ? `;
    return [...asked, ...(isLong(answer) ? spread(head, answer, "") : [head + asAnswer(answer)])];
  });
}

export function block(head: string, body: string[]): string[] {
  return [`${head} {`, ...indent(body), "}"];
}

export function printIfElse(condition: Condition, ifTrue: string[], ifFalse: string[] = []): string[] {
  const head = [...printIf(condition, "{"), ...indent(ifTrue)];
  if (ifFalse.length === 0) return [...head, "}"];
  const isChain = ifFalse[0]!.startsWith("if (") && ifFalse.every((line, index) => index === 0 || /^[ })]/.test(line));
  return isChain ? [...head, `} else ${ifFalse[0]}`, ...ifFalse.slice(1)] : [...head, ...block("} else", ifFalse)];
}

/** `body` ends with its own `break` or `return`. */
export function printCase(labels: string[], body: string[]): string[] {
  const heads = labels.map((label) => `${label}:`);
  const isShort = body.length <= 3 && body.every((line) => /^(?!const |let )\S.*;$/.test(line));
  if (isShort) return [[...heads, ...body].join(" ")];
  const declares = body.some((line) => line.startsWith("const ") || line.startsWith("let "));
  return declares ? [...heads.slice(0, -1), ...block(heads.at(-1)!, body)] : [...heads, ...indent(body)];
}
