import type { Weight } from "../../checks/limits.js";
import { flatMap } from "../../load/lists.js";
import { remember } from "../../load/memo.js";
import type {
  EnumType,
  Field,
  Model,
  NamedType,
  RecordType,
  TupleType,
  UnionType,
  Variant,
} from "../../model/model.js";
import { hasUsualStages, inCanonicalOrder } from "../facts.js";
import { bulkyTypes, readAhead } from "./bulk.js";
import { formOf, keysOf } from "./forms.js";
import { fieldName, type Names, stageList } from "./names.js";
import { presenceOf, type Slot } from "./shapes.js";
import { block, bodyText, identifier, jsonLiteral, type Lines, listed, stringLiteral, textMatch } from "./syntax.js";
import { storedFields } from "./types.js";
import { byVariant, onHeld } from "./variants.js";

/** The bodies of `read_tape` and `write_tape`. */
interface Codec {
  read: Lines;
  write: Lines;
}

interface CodecView {
  name: string;
  entry: string;
  read: string;
  ahead?: string;
  write: string;
}

export function codecViews(model: Model, names: Names): CodecView[] {
  const bulky = bulkyTypes(model.types);
  return flatMap(model.types, (type) => {
    const codec = codecOf(type, names);
    if (codec === undefined) return [];
    const [read, write] = [bodyText(codec.read, 2), bodyText(sensitiveIf(type.sensitive, codec.write), 2)];
    const ahead = bulky.has(type) ? bodyText(readAhead(type, bulky, names), 2) : undefined;
    return [{ name: type.name, entry: entryArguments(type, names), read, ahead, write }];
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

function entryArguments(type: NamedType, names: Names): string {
  const { accept, meter, round, digits, weight, stages } = type.entry;
  const [keys, form] = [keysOf(type), formOf(type)];
  return [
    names.check(accept),
    ...Object.entries({ meter, round, digits }).flatMap(([role, check]) =>
      check === undefined ? [] : `${role}: Some(${names.check(check)})`,
    ),
    ...(hasUsualStages(type.entry) ? [] : [`stages: &[${stageList(stages, names)}]`]),
    ...(weight === undefined ? [] : [`weight: ${weightOf(weight)}`]),
    ...(keys.length === 0 ? [] : [`keys: &[${keys.map(stringLiteral).join(", ")}]`]),
    ...(form === undefined ? [] : [`form: ${form}`]),
  ].join(", ");
}

function codecOf({ definition }: NamedType, names: Names): Codec | undefined {
  switch (definition.kind) {
    case "record":
      return { read: readRecord(definition), write: writeRecord(definition) };
    case "union":
      return { read: readUnion(definition, names), write: writeUnion(definition) };
    case "enum":
      return enumCodec(definition);
    case "tuple":
      return tupleCodec(definition);
    case "wrapper":
      return { read: ["Self(Codec::read_tape(cx, v))"], write: ["self.0.write_tape(key, out);"] };
    case "alias":
      return undefined;
  }
}

/** With more optional fields than this, testing each for its presence costs more than setting those that are there. */
const FEW_OPTIONAL = 6;

/** Finds the members, and builds the record from them. A wide record starts without its optional fields instead. */
function readRecord(record: RecordType): Lines {
  const stored = storedFields(record);
  const wide = stored.filter(({ required }) => !required).length > FEW_OPTIONAL;
  const gathered = wide ? stored.filter(({ required }) => required) : stored;
  const places = new Map(gathered.map((field, index) => [field, `found[${index}]`]));
  const start = gathered.length > 0 ? [`let mut found = [None; ${gathered.length}];`] : [];
  const { subject, pattern } = textMatch(record.fields.length);
  const eachMember = (arms: Lines): Lines =>
    block("for member in cx.children(v)", block(`match ${subject("member.key")}`, arms));
  const gather = gathered.map((field) => `${pattern(field.key)} => ${places.get(field)} = Some(member),`);
  const fields = stored.map((field) => {
    const absent = presenceOf(field) === "maybe" ? "super::Maybe::Absent" : "None";
    return `${fieldName(field)}: ${places.has(field) ? `cx.${presenceOf(field)}(${places.get(field)})` : absent}`;
  });
  const open = record.extra !== undefined;
  const others = (extra: string): string => (open ? `_ => cx.keep(member, &mut ${extra}),` : "_ => cx.misfit(()),");
  const skip = ({ key }: Field): string => `${pattern(key)} => {}`;
  if (!wide) {
    const fixed = record.fields.filter((field) => field.fixed !== undefined);
    return [
      ...start,
      ...(open ? ["let mut extra = Extra::new();"] : []),
      ...eachMember([...gather, ...fixed.map(skip), others("extra")]),
      ...listed("Self { ", open ? [...fields, "extra"] : fields, " }"),
    ];
  }
  const fill = (field: Field): string =>
    `${pattern(field.key)} => cx.fill_${presenceOf(field)}(&mut record.${fieldName(field)}, member),`;
  return [
    ...(gathered.length > 0 ? [...start, ...eachMember([...gather, "_ => {}"])] : []),
    ...listed("let mut record = Self { ", open ? [...fields, "extra: Extra::new()"] : fields, " };"),
    ...eachMember([...record.fields.map((field) => (field.required ? skip : fill)(field)), others("record.extra")]),
    "record",
  ];
}

/** In canonical order, which spares the encoder a sort. */
function writeRecord({ fields, extra, sensitiveExtra }: RecordType): Lines {
  const sorted = inCanonicalOrder(fields);
  const keys = sorted.map(({ key }) => stringLiteral(key));
  return [
    "let Some(object) = out.open(key) else { return };",
    ...sorted.map((field, index) =>
      field.fixed === undefined
        ? sensitiveIf(field.sensitive, [writeSlot(field, keys[index]!, `self.${fieldName(field)}`)]).join(" ")
        : `out.push(${keys[index]}, ${jsonLiteral(field.fixed.value)});`,
    ),
    ...(extra === undefined ? [] : sensitiveIf(sensitiveExtra === true, ["out.extra(&self.extra, Self::ENTRY.keys);"])),
    "out.close_object(object);",
  ];
}

function sensitiveIf(isSensitive: boolean, write: Lines): Lines {
  return isSensitive ? ["out.sensitive(|out| {", ...write, "});"] : write;
}

function writeSlot(slot: Slot, key: string, place: string): string {
  return slot.required ? `${place}.write_tape(${key}, out);` : `out.${presenceOf(slot)}(${key}, &${place});`;
}

function readUnion(union: UnionType, names: Names): Lines {
  const build = (variant: Variant): string =>
    `Self::${identifier(variant.name)}${variant.shape.kind === "null" ? "" : `(${onHeld(variant, "Codec::read_tape")})`}`;
  return byVariant(union, build, names);
}

function writeUnion({ variants }: UnionType): Lines {
  return block(
    "match self",
    variants.map(
      (variant) =>
        `Self::${identifier(variant.name)}${variant.shape.kind === "null" ? "" : "(value)"} => ${writeVariant(variant)},`,
    ),
  );
}

function writeVariant({ shape, form }: Variant): string {
  switch (form?.kind) {
    case "marked":
      return `out.marked(key, value, ${stringLiteral(form.key)}, ${jsonLiteral(form.value)})`;
    case "keyed":
      return `out.keyed(key, ${stringLiteral(form.key)}, ${shape.kind === "null" ? "&()" : "value"})`;
    case "constant":
      return `out.push(key, ${jsonLiteral(form.value)})`;
    case undefined:
      return shape.kind === "null" ? "out.push(key, Null)" : "value.write_tape(key, out)";
  }
}

function enumCodec({ base, members, open }: EnumType): Codec {
  const member = `Self::from_value(${base === "string" ? "v.text()" : "i64::read_tape(cx, v)"})`;
  return {
    read: [open ? member : `${member}.unwrap_or_else(|| cx.misfit(Self::${identifier(members[0]!.name)}))`],
    write: [base === "string" ? "out.push(key, Str(self.as_str()));" : "out.number(key, Some(Int(self.value())));"],
  };
}

function tupleCodec({ items, rest }: TupleType): Codec {
  const reads = items.map((item) => `cx.${presenceOf(item)}(items.next())`);
  const writes = items.map((item, index) => writeSlot(item, '""', `self.${index}`));
  const present = items.map((item, index) =>
    presenceOf(item) === "maybe" ? `!self.${index}.is_absent()` : `self.${index}.is_some()`,
  );
  if (rest !== undefined) {
    reads.push("cx.rest(items)");
    writes.push(`out.items(&self.${items.length});`);
    present.push(`!self.${items.length}.is_empty()`);
  }
  const mayFollowGap = (index: number): boolean => items[index - 1]?.required === false;
  return {
    read: [
      ...(reads.length > 0 ? [`let ${items.length > 0 ? "mut " : ""}items = cx.children(v);`] : []),
      ...listed("Self(", reads, ")"),
    ],
    write: [
      "let Some(list) = out.open(key) else { return };",
      ...flatMap(writes, (write, index) =>
        mayFollowGap(index) ? [`if ${present[index]} { out.skip_to(${index}); }`, write] : [write],
      ),
      "out.close_list(list);",
    ],
  };
}
