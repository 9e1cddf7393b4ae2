import type { Weight } from "../../checks/limits.js";
import { remember } from "../../load/memo.js";
import type {
  EnumType,
  Model,
  NamedType,
  RecordType,
  Shape,
  TupleType,
  UnionType,
  Variant,
  WrapperType,
} from "../../model/model.js";
import { hasUsualStages, inCanonicalOrder } from "../queries.js";
import { condition } from "./conditions.js";
import type { Via } from "./conversions.js";
import { formOf, keysOf } from "./forms.js";
import { type Guard, type Guards, guardsOf } from "./guards.js";
import { checkName, fieldName, stageList } from "./names.js";
import { presenceOf, storedFields } from "./shapes.js";
import {
  block,
  identifier,
  indent,
  joined,
  jsonLiteral,
  type Lines,
  listed,
  packed,
  stringLiteral,
  textMatch,
  textTable,
} from "./syntax.js";
import { byVariant, onHeld } from "./variants.js";
import { walksOf } from "./walks.js";

/** The bodies of `read_tape` and `write`, each one expression. */
interface Codec {
  read: Lines;
  write: Lines;
}

/** Each type's codec. The macros are the runtime's. */
export function codecItems(model: Model, via: Via): Lines[] {
  const walks = walksOf(model.types, via);
  return model.types.flatMap((type) => {
    const { name, definition } = type;
    if (definition.kind === "alias") return [];
    const guards = guardsOf(type);
    const head = `${name}(${entryArguments(type)})${sensitiveIf(type.sensitive)}${checkedIf(guards)}, `;
    const more = walks(type);
    const end = more.length === 0 ? ");" : [";", ...indent(more), ");"];
    if (definition.kind === "record") return [joined(`record!(${head}`, recordTable(definition, guards, via), end)];
    const { read, write } = codecOf(definition, guards, via);
    return [joined(`codec!(${head}|cx, v| `, read, ", |self, key, out| ", write, end)];
  });
}

function weightOf({ bytes, levels, objectsOnly, table }: Weight): string {
  return `Weight::new(${bytes}, ${levels}, ${objectsOnly}, ${table})`;
}

/** A function from a key to its weight. */
export function weightsOf({ limits }: Model): string {
  if (limits.weights.size === 0) return "|_| None";
  const { subject, pattern } = textMatch(limits.weights.size);
  const keys = new Map<string, string[]>();
  for (const [key, weight] of limits.weights) remember(keys, weightOf(weight), () => []).push(pattern(key));
  const arms = [...keys].map(([weight, patterns]) => `${patterns.join(" | ")} => Some(${weight}),`);
  return block(`|key| match ${subject("key")}`, [...arms, "_ => None,"]).join("\n    ");
}

function entryArguments(type: NamedType): string {
  const { accept, meter, round, digits, weight, stages } = type.entry;
  // The table of a record has its keys.
  const [keys, form] = [type.definition.kind === "record" ? [] : keysOf(type), formOf(type)];
  return [
    checkName(accept),
    ...Object.entries({ meter, round, digits }).flatMap(([role, check]) =>
      check === undefined ? [] : `${role}: Some(${checkName(check)})`,
    ),
    ...(hasUsualStages(type.entry) ? [] : [`stages: &[${stageList(stages)}]`]),
    ...(weight === undefined ? [] : [`weight: ${weightOf(weight)}`]),
    ...(keys.length === 0 ? [] : [`keys: &[${keys.map(stringLiteral).join(", ")}]`]),
    ...(form === undefined ? [] : [`form: ${form}`]),
  ].join(", ");
}

/** With more optional fields than this, testing each for its presence costs more than setting those that are there. */
const FEW_OPTIONAL = 6;

function recordTable(record: RecordType, { parts }: Guards, via: Via): Lines {
  const { fields, extra, sensitiveExtra } = record;
  const isWide = storedFields(record).filter(({ required }) => !required).length > FEW_OPTIONAL;
  const { view, text } = textTable(fields.length);
  const marks = (shape: Shape, sensitive: boolean): string => {
    const marker = via(shape);
    return (marker === undefined || marker === "()" ? "" : ` as ${marker}`) + sensitiveIf(sensitive);
  };
  const guard = (part: Guard | undefined): string => (part ? `: ${part.how}(${checkOf(part)})` : "");
  const others = extra === undefined ? "" : ` with extra${marks(extra, sensitiveExtra === true)}`;
  return block(
    `${isWide ? "fill" : "gather"}${view}${others}`,
    inCanonicalOrder(fields).map((field) =>
      field.fixed === undefined
        ? `${text(field.key)} => ${presenceOf(field)} ${fieldName(field)}${marks(field.shape, field.sensitive)}${guard(parts.get(field))},`
        : `${text(field.key)} = ${jsonLiteral(field.fixed.value)},`,
    ),
  );
}

function sensitiveIf(isSensitive: boolean): string {
  return isSensitive ? " in sensitive" : "";
}

/** What the guard's method is given. */
function checkOf({ how, test }: Guard): string {
  if (test === undefined) return "None";
  const check = test.op === "passes" ? checkName(test.check) : `|cx, v| ${condition(test)}`;
  return how === "distinct" ? `Some(${check})` : check;
}

function checkedIf({ whole }: Guards): string {
  if (whole === "always") return " checked if |_| true";
  if (whole === "with extra") return " checked if |it| !it.extra.is_empty()";
  const tests = whole.map(({ variant: { name, shape }, withExtra }) => {
    const held = withExtra ? "(it) if !it.extra.is_empty()" : shape.kind === "null" ? "" : "(_)";
    return `matches!(it, Self::${identifier(name)}${held})`;
  });
  return tests.length === 0 ? "" : ` checked if |it| ${tests.join(" || ")}`;
}

/** Writes what a variant or a wrapper holds. */
type WriteHeld = (part: Variant | Shape, shape: Shape, value: string) => string;

function codecOf(definition: UnionType | EnumType | TupleType | WrapperType, { parts }: Guards, via: Via): Codec {
  const writeHeld: WriteHeld = (part, shape, value) => {
    const guard = parts.get(part);
    return `${call(`out.${guard?.how ?? "value"}`, shape, via)}(key, ${value}${guard ? `, ${checkOf(guard)}` : ""})`;
  };
  switch (definition.kind) {
    case "union":
      return { read: readUnion(definition, via), write: writeUnion(definition, parts, writeHeld, via) };
    case "enum":
      return enumCodec(definition, via);
    case "tuple":
      return tupleCodec(definition, via);
    case "wrapper":
      return {
        read: [`Self(${reader(definition.shape, via)}(cx, v))`],
        write: [writeHeld(definition.shape, definition.shape, "&self.0")],
      };
  }
}

function reader(shape: Shape, via: Via): string {
  const marker = via(shape);
  return `Codec${marker === undefined ? "" : `::<${marker}>`}::read_tape`;
}

/** A method of the runtime's that reads or writes values of the shape. */
function call(method: string, shape: Shape, via: Via): string {
  const marker = via(shape);
  return marker === undefined ? method : `${method}::<_, ${marker}>`;
}

function readUnion(union: UnionType, via: Via): Lines {
  const build = (variant: Variant): string => {
    const { name, shape } = variant;
    return `Self::${identifier(name)}${shape.kind === "null" ? "" : `(${onHeld(variant, reader(shape, via))})`}`;
  };
  const lines = byVariant(union, build);
  return (union.choice?.claims.length ?? 0) === 0 ? lines : ["{", ...indent(lines), "}"];
}

function writeUnion({ variants }: UnionType, guarded: Guards["parts"], writeHeld: WriteHeld, via: Via): Lines {
  const isPlain = (variant: Variant): boolean =>
    variant.form === undefined &&
    variant.shape.kind !== "null" &&
    !guarded.has(variant) &&
    (via(variant.shape) ?? "()") === "()";
  if (variants.every(isPlain)) {
    return listed(
      "held!(self, key, out: ",
      variants.map(({ name }) => identifier(name)),
      ")",
      packed,
    );
  }
  const arm = (variant: Variant): string =>
    `Self::${identifier(variant.name)}${variant.shape.kind === "null" ? "" : "(it)"} => ${writeVariant(variant, writeHeld, via)},`;
  return block("match self", variants.map(arm));
}

function writeVariant(variant: Variant, writeHeld: WriteHeld, via: Via): string {
  const { shape, form } = variant;
  switch (form?.kind) {
    case "marked":
      return `out.marked(key, it, ${stringLiteral(form.key)}, &${jsonLiteral(form.value)})`;
    case "keyed":
      return `${call("out.keyed", shape, via)}(key, ${stringLiteral(form.key)}, ${shape.kind === "null" ? "&()" : "it"})`;
    case "constant":
      return `out.string(key, ${stringLiteral(form.value)})`;
    case undefined:
      return shape.kind === "null" ? "out.null(key)" : writeHeld(variant, shape, "it");
  }
}

function enumCodec({ base, members, open }: EnumType, via: Via): Codec {
  const integer = reader({ kind: "integer", width: "safe", exact: false }, via);
  const member = `Self::from_value(${base === "string" ? "v.text()" : `${integer}(cx, v)`})`;
  return {
    read: [open ? member : `${member}.unwrap_or_else(|| cx.misfit(Self::${identifier(members[0]!.name)}))`],
    write: [base === "string" ? "out.string(key, self.as_str())" : "out.number(key, Some(Int(self.value())))"],
  };
}

function tupleCodec({ items, rest }: TupleType, via: Via): Codec {
  const reads = items.map((item) => `${call(`cx.${presenceOf(item)}`, item.shape, via)}(items.next())`);
  const writes = items.map(
    (item, index) => `out.${presenceOf(item)}(ITEM, &self.${index}, ${call("Sink::value", item.shape, via)});`,
  );
  const isMaybe = items.map((item) => presenceOf(item) === "maybe");
  const present = isMaybe.map((maybe, index) => (maybe ? `!self.${index}.is_absent()` : `self.${index}.is_some()`));
  const absent = isMaybe.map((maybe, index) => `self.${index}.${maybe ? "is_absent" : "is_none"}()`);
  if (rest !== undefined) {
    reads.push(`${call("cx.rest", rest, via)}(items)`);
    writes.push(`${call("out.items", rest, via)}(&self.${items.length});`);
    present.push(`!self.${items.length}.is_empty()`);
  }
  const mayFollowGap = (index: number): boolean => items[index - 1]?.required === false;
  const start = `let ${items.length > 0 ? "mut " : ""}items = cx.children(v);`;
  return {
    read: reads.length === 0 ? ["Self()"] : ["{", ...indent([start, ...listed("Self(", reads, ")")]), "}"],
    write: [
      "out.list(key, |out| {",
      ...indent(
        writes.flatMap((write, index) =>
          mayFollowGap(index)
            ? [`if ${absent[index - 1]} && ${present[index]} { out.skip_to(${index}); }`, write]
            : [write],
        ),
      ),
      "})",
    ],
  };
}
