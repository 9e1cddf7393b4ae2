import { type Expression, type Loop, type Operation, mapOperands, subexpressions } from "./expression.js";

const STEPS_PER_OPERATION = 2;

/**
 * The expression in a form whose time is linear in the message, or else is counted. `isNested` says whether it is also
 * asked of values inside its own, where writing a value out would repeat the work at each level.
 */
export function boundCost(expression: Expression, isNested?: () => boolean): Expression {
  let bindings = 0;
  const charged = charge(
    hoist(expression, () => `once${++bindings}`),
    OUTSIDE_LOOPS,
  );
  return orderTurns(subexpressions(charged).some(isCanonical) && isNested?.() ? weighCanonical(charged) : charged);
}

/** Whether the operation itself spends steps. */
export function spendsSteps(expression: Expression): boolean {
  if ("matcher" in expression) return expression.matcher.program.kind === "engine";
  return isLoop(expression) ? expression.stepsPerTurn > 0 : expression.op === "apply" && expression.fn === "weighed";
}

/** A loop may end early, so what its body spends depends on the order of the keys. Only a counted loop has one. */
function orderTurns(expression: Expression): Expression {
  const inner = mapOperands(expression, orderTurns);
  const isUnordered = isLoop(inner) && inner.stepsPerTurn === 0 && subexpressions(inner.body).some(spendsSteps);
  return isUnordered ? { ...inner, stepsPerTurn: 1 } : inner;
}

function isLoop(expression: Expression): expression is Loop {
  return "over" in expression;
}

function isCanonical(expression: Expression): boolean {
  return expression.op === "apply" && expression.fn === "canonical";
}

function weighCanonical(expression: Expression): Expression {
  const inner = mapOperands(expression, weighCanonical);
  return isCanonical(inner) ? mapOperands(inner, weighed) : inner;
}

function weighed(expression: Expression): Expression {
  const isWeighed = expression.op === "apply" && expression.fn === "weighed";
  return isWeighed || isConstant(expression) ? expression : { op: "apply", fn: "weighed", args: [expression] };
}

function isConstant(expression: Expression): boolean {
  return subexpressions(expression).every(({ op }) => op === "literal" || op === "list" || op === "map");
}

/** Moves out of each loop what its turns would all compute alike, and indexes a list that they all search. */
function hoist(expression: Expression, newName: () => string): Expression {
  if (!isLoop(expression)) return mapOperands(expression, (operand) => hoist(operand, newName));
  const bindings = new Map<string, Expression>();
  const bound = (value: Expression): Expression => {
    const name = newName();
    bindings.set(name, hoist(value, newName));
    return { op: "variable", name };
  };
  const lift = (part: Expression, varying: string[]): Expression => {
    const varies = (inner: Expression): boolean =>
      subexpressions(inner).some((each) => each.op === "variable" && varying.includes(each.name));
    if (isConstant(part) || subexpressions(part).length === 1) return part;
    if (!varies(part)) return bound(part);
    if (part.op === "apply" && part.fn === "in" && !varies(part.args[1]!) && !isConstant(part.args[1]!)) {
      const holder = bound({ op: "apply", fn: "indexed", args: [part.args[1]!] });
      return { ...part, args: [lift(part.args[0]!, varying), holder] };
    }
    if (part.op === "bind")
      return { ...part, value: lift(part.value, varying), body: lift(part.body, [...varying, part.variable]) };
    if (!isLoop(part)) return mapOperands(part, (operand) => lift(operand, varying));
    return { ...part, over: lift(part.over, varying), body: lift(part.body, [...varying, part.variable]) };
  };
  const body = hoist(lift(expression.body, [expression.variable]), newName);
  const loop: Expression = { ...expression, over: hoist(expression.over, newName), body };
  return [...bindings].reduceRight(
    (inner: Expression, [variable, value]) => ({ op: "bind", variable, value, body: inner }),
    loop,
  );
}

/** Where an expression stands among loops. */
interface Position {
  inLoop: boolean;
  /** Whether the loops around it may turn more often than the message has values. */
  isCounted: boolean;
  /** The variables that no other turn shares any part of, so that work on them adds up to the size of the message. */
  own: string[];
  indexed: string[];
}

const OUTSIDE_LOOPS: Position = { inLoop: false, isCounted: false, own: [], indexed: [] };

/** Whether work in proportion to the expression's value stays linear over all the turns. */
function isOwn(expression: Expression, position: Position): boolean {
  if (!position.inLoop) return true;
  switch (expression.op) {
    case "self":
    case "context":
    case "to":
      return false;
    case "variable":
      return position.own.includes(expression.name);
    case "field":
      return isOwn(expression.of, position);
    case "list":
      return expression.items.every((item) => isOwn(item, position));
    case "map":
      return expression.entries.every(([, value]) => isOwn(value, position));
    case "choose":
      return isOwn(expression.ifTrue, position) && isOwn(expression.ifFalse, position);
    case "bind":
      return isOwn(expression.body, position);
    case "transform":
    case "filter":
      return isOwn(expression.over, position);
    case "apply": {
      const [, result] = COSTS[expression.fn];
      const sources = result === "small" ? [] : expression.args.slice(0, result === "joined" ? undefined : 1);
      return sources.every((source) => isOwn(source, position));
    }
    default:
      return true;
  }
}

/**
 * Which operands an operation takes time in proportion to, and whether its result is small, or can be as large as its first
 * operand (a part of it, or a copy), or as all of them.
 */
type Cost = [reads: "none" | "all" | "last" | "smaller", result: "small" | "part" | "copy" | "joined"];

const CONSTANT: Cost = ["none", "small"];
const COMPARISON: Cost = ["smaller", "small"];
const SUMMARY: Cost = ["all", "small"];
const COPY: Cost = ["all", "copy"];

// prettier-ignore
const COSTS: Record<Operation, Cost> = {
  not: CONSTANT, add: CONSTANT, subtract: CONSTANT, multiply: CONSTANT, divide: CONSTANT, modulo: CONSTANT,
  addDoubles: CONSTANT, subtractDoubles: CONSTANT, multiplyDoubles: CONSTANT, divideDoubles: CONSTANT,
  fromSeconds: CONSTANT, later: CONSTANT, since: CONSTANT, durationText: CONSTANT,
  equal: COMPARISON, less: COMPARISON, lessOrEqual: COMPARISON,
  in: SUMMARY, size: SUMMARY, byteSize: SUMMARY, contains: SUMMARY, sha256: SUMMARY, toInt: SUMMARY, toUint: SUMMARY,
  toDouble: SUMMARY, duration: SUMMARY, sum: SUMMARY, sumDoubles: SUMMARY, isSorted: SUMMARY,
  canonical: COPY, indexed: COPY, toText: COPY, lowerAscii: COPY, upperAscii: COPY, trim: COPY, substring: COPY,
  split: COPY, distinct: COPY,
  startsWith: ["last", "small"], endsWith: ["last", "small"], index: ["last", "part"],
  min: ["all", "part"], max: ["all", "part"], weighed: ["none", "part"],
  concat: ["all", "joined"], addOrConcat: ["all", "joined"],
};

/** Whether the value is new, and may take far more memory than the item that it was made from. */
function allocates(expression: Expression): boolean {
  if (expression.op === "apply") return /copy|joined/.test(COSTS[expression.fn][1]);
  if (expression.op === "choose") return allocates(expression.ifTrue) || allocates(expression.ifFalse);
  return expression.op === "bind" ? allocates(expression.body) : /^(list|map|transform|filter)$/.test(expression.op);
}

/** Counts the turns of each loop that may not be linear, and the size of each operand that many turns may read. */
function charge(expression: Expression, position: Position): Expression {
  if (isLoop(expression)) {
    const isCounted = position.isCounted || !isOwn(expression.over, position);
    const own = isCounted ? [] : [expression.variable];
    const inside = { ...position, inLoop: true, isCounted, own };
    const body = charge(expression.body, inside);
    const keepsResults = expression.op === "transform";
    const isCharged = isCounted || (keepsResults && allocates(body));
    return {
      ...expression,
      over: charge(expression.over, position),
      // What follows reads the list of results as if it were no larger than the message.
      body: keepsResults && !isOwn(body, inside) ? weighed(body) : body,
      stepsPerTurn: isCharged ? STEPS_PER_OPERATION * subexpressions(expression.body).length : 0,
    };
  }
  if (expression.op === "bind") {
    const { variable, value, body } = expression;
    const own = isOwn(value, position) ? [...position.own, variable] : position.own;
    const isIndex = value.op === "apply" && value.fn === "indexed";
    const indexed = isIndex ? [...position.indexed, variable] : position.indexed;
    return { ...expression, value: charge(value, position), body: charge(body, { ...position, own, indexed }) };
  }
  const read = sharedOperandsRead(expression, position);
  return mapOperands(expression, (operand) =>
    read.includes(operand) ? weighed(charge(operand, position)) : charge(operand, position),
  );
}

function sharedOperandsRead(expression: Expression, position: Position): Expression[] {
  const isShared = (operand: Expression): boolean =>
    !isOwn(operand, position) && !(operand.op === "variable" && position.indexed.includes(operand.name));
  if (expression.op === "matches" || expression.op === "timestamp") return [expression.of].filter(isShared);
  if (expression.op !== "apply") return [];
  const { fn, args } = expression;
  switch (COSTS[fn][0]) {
    case "none":
      return [];
    case "all":
      return args.filter(isShared);
    case "last":
      return args.slice(-1).filter(isShared);
    case "smaller":
      return args.every(isShared) ? args.slice(0, 1) : [];
  }
}
