import type { Weight } from "../../checks/limits.js";
import { groupBy } from "../../load/maps.js";
import type {
  EnumType,
  Model,
  NamedType,
  RecordType,
  Shape,
  TupleType,
  UnionType,
  Variant,
} from "../../model/model.js";
import { hasUsualStages, inCanonicalOrder } from "../queries.js";
import { condition } from "./conditions.js";
import { hasConversion, type Via } from "./conversions.js";
import { formOf, keysOf } from "./forms.js";
import { type Guard, type Guards, guardsOf } from "./guards.js";
import { checkName, fieldName, stageList } from "./names.js";
import { presenceOf, storedFields } from "./shapes.js";
import {
  asExpression,
  block,
  FEW_STRINGS,
  identifier,
  indent,
  joined,
  jsonLiteral,
  type Lines,
  listed,
  packed,
  stringLiteral,
  stringSlice,
  textPattern,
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
    const { parts, whole } = guardsOf(type);
    const head = `${name}(${entryArguments(type)})${sensitiveIf(type.sensitive)}${checkedIf(whole)}, `;
    const more = walks(type);
    const end = more.length === 0 ? ");" : [";", ...indent(more), ");"];
    const codec = ({ read, write }: Codec): Lines[] => [
      joined(`codec!(${head}|cx, v| `, read, ", |self, key, out| ", write, end),
    ];
    switch (definition.kind) {
      case "record":
        return [joined(`record!(${head}`, recordTable(definition, parts, via), end)];
      case "union":
        return codec({ read: readUnion(definition, via), write: writeUnion(definition, parts, via) });
      case "enum":
        return codec(enumCodec(definition, via));
      case "tuple":
        return codec(tupleCodec(definition, via));
      case "wrapper": {
        const { shape } = definition;
        const write = [writeHeld(shape, "&self.0", parts.get(shape), via)];
        return codec({ read: [`Self(${reader(shape, via)}(cx, v))`], write });
      }
    }
  });
}

function weightOf({ bytes, levels, objectsOnly, table }: Weight): string {
  return `Weight::new(${bytes}, ${levels}, ${objectsOnly}, ${table})`;
}

/** A function from a key to its weight. */
export function weightsOf({ limits: { weights } }: Model): string {
  if (weights.size === 0) return "|_| None";
  const alike = groupBy(weights.keys(), (key) => weightOf(weights.get(key)!));
  const pattern = (key: string): string => textPattern(key, weights.size);
  const arms = [...alike].map(([weight, keys]) => `${keys.map(pattern).join(" | ")} => Some(${weight}),`);
  const subject = weights.size > FEW_STRINGS ? "key.as_bytes()" : "key";
  return block(`|key| match ${subject}`, [...arms, "_ => None,"]).join("\n    ");
}

function entryArguments(type: NamedType): string {
  const { accept, meter, round, digits, weight, stages } = type.entry;
  // The table of a record has its keys.
  const keys = type.definition.kind === "record" ? [] : keysOf(type);
  const form = formOf(type);
  return [
    checkName(accept),
    ...Object.entries({ meter, round, digits }).flatMap(([role, check]) =>
      check === undefined ? [] : `${role}: Some(${checkName(check)})`,
    ),
    ...(hasUsualStages(type.entry) ? [] : [`stages: &[${stageList(stages)}]`]),
    ...(weight === undefined ? [] : [`weight: ${weightOf(weight)}`]),
    ...(keys.length === 0 ? [] : [`keys: ${stringSlice(keys)}`]),
    ...(form === undefined ? [] : [`form: ${form}`]),
  ].join(", ");
}

/** With more optional fields than this, testing each for its presence costs more than setting those that are there. */
const FEW_OPTIONAL = 6;

function recordTable(record: RecordType, parts: Guards["parts"], via: Via): Lines {
  const { fields, extra, sensitiveExtra } = record;
  const isWide = storedFields(record).filter(({ required }) => !required).length > FEW_OPTIONAL;
  const { view, text } = textTable(fields.length);
  const marks = (shape: Shape, sensitive: boolean): string =>
    (hasConversion(shape) ? ` as ${via(shape)}` : "") + sensitiveIf(sensitive);
  const others = extra === undefined ? "" : ` with extra${marks(extra, sensitiveExtra === true)}`;
  const rows = inCanonicalOrder(fields).map((field) => {
    if (field.fixed !== undefined) return `${text(field.key)} = ${jsonLiteral(field.fixed.value)},`;
    const guard = parts.get(field);
    const guarding = guard === undefined ? "" : `: ${guard.how}(${checkOf(guard)})`;
    return `${text(field.key)} => ${presenceOf(field)} ${fieldName(field)}${marks(field.shape, field.sensitive)}${guarding},`;
  });
  return block(`${isWide ? "fill" : "gather"}${view}${others}`, rows);
}

function sensitiveIf(isSensitive: boolean): string {
  return isSensitive ? " in sensitive" : "";
}

/** What the guard's method is given. */
function checkOf({ how, test }: Guard): string {
  if (test === undefined) return "None";
  const check = test.op === "passes" ? checkName(test.check) : `|cx, v| ${condition(test).code}`;
  return how === "distinct" ? `Some(${check})` : check;
}

function checkedIf(whole: Guards["whole"]): string {
  if (whole === "always") return " checked if |_| true";
  if (whole === "with extra") return " checked if |it| !it.extra.is_empty()";
  const tests = whole.map(({ variant, withExtra }) =>
    withExtra
      ? `matches!(it, ${variantWith(variant, "it")} if !it.extra.is_empty())`
      : `matches!(it, ${variantWith(variant, "_")})`,
  );
  return tests.length === 0 ? "" : ` checked if |it| ${tests.join(" || ")}`;
}

/** As an expression or a pattern. A variant for `null` holds nothing. */
function variantWith({ name, shape }: Variant, held: string): string {
  return `Self::${identifier(name)}${shape.kind === "null" ? "" : `(${held})`}`;
}

/** Writes what a variant or a wrapper holds. */
function writeHeld(shape: Shape, value: string, guard: Guard | undefined, via: Via): string {
  if (guard === undefined) return `${call("out.value", shape, via)}(key, ${value})`;
  return `${call(`out.${guard.how}`, shape, via)}(key, ${value}, ${checkOf(guard)})`;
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
  const lines = byVariant(union, (variant) => variantWith(variant, onHeld(variant, reader(variant.shape, via))));
  return (union.choice?.claims.length ?? 0) === 0 ? lines : asExpression(lines);
}

function writeUnion({ variants }: UnionType, parts: Guards["parts"], via: Via): Lines {
  const isPlain = (variant: Variant): boolean =>
    variant.form === undefined && variant.shape.kind !== "null" && !parts.has(variant) && !hasConversion(variant.shape);
  const names = variants.map(({ name }) => identifier(name));
  if (variants.every(isPlain)) return listed("held!(self, key, out: ", names, ")", packed);
  const arm = (variant: Variant): string =>
    `${variantWith(variant, "it")} => ${writeVariant(variant, parts.get(variant), via)},`;
  return block("match self", variants.map(arm));
}

function writeVariant({ shape, form }: Variant, guard: Guard | undefined, via: Via): string {
  switch (form?.kind) {
    case "marked":
      return `out.marked(key, it, ${stringLiteral(form.key)}, &${jsonLiteral(form.value)})`;
    case "keyed":
      return `${call("out.keyed", shape, via)}(key, ${stringLiteral(form.key)}, ${shape.kind === "null" ? "&()" : "it"})`;
    case "constant":
      return `out.string(key, ${stringLiteral(form.value)})`;
    case undefined:
      return shape.kind === "null" ? "out.null(key)" : writeHeld(shape, "it", guard, via);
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
  // An optional item that is left out before one that is there leaves a gap, which is not JSON.
  const body = writes.flatMap((write, index) =>
    items[index - 1]?.required === false
      ? [`if ${absent[index - 1]} && ${present[index]} { out.skip_to(${index}); }`, write]
      : [write],
  );
  const start = `let ${items.length > 0 ? "mut " : ""}items = cx.children(v);`;
  return {
    read: reads.length === 0 ? ["Self()"] : asExpression([start, ...listed("Self(", reads, ")")]),
    write: ["out.list(key, |out| {", ...indent(body), "})"],
  };
}
