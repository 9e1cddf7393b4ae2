import type { Scalar } from "../../load/json.js";
import { flatMap } from "../../load/lists.js";
import type { Field } from "../../model/model.js";
import { inCanonicalOrder } from "../facts.js";
import type { GoType, GoVariant, Layout, Member } from "./layout.js";
import { goType, receiver, type Storage } from "./storage.js";
import { block, ifChain, quote, switchOn, type Code } from "./syntax.js";

/** The body of `write`, which puts `*v` on the tape. */
export function writeBody({ layout, sensitive }: GoType): Code {
  return [...(sensitive ? [block("if t.masks()", ["return"])] : []), ...writeLayout(layout, sensitive)];
}

/** `isMasked`, here and below: the code runs only if sensitive values are to be written. */
function writeLayout(layout: Layout, isMasked: boolean): Code {
  switch (layout.kind) {
    case "record":
      return enclosed("object", "{", writeRecord(layout, isMasked));
    case "tuple":
      return enclosed("list", "[", writeTuple(layout, isMasked));
    case "union": {
      const arms = layout.variants.map((variant) =>
        variant.pointer
          ? { condition: `*${variant.name}`, body: [orElse("x", writeVariant(variant), "t.writeFlaw()")] }
          : { condition: variant.name, body: writeVariant(variant) },
      );
      return arms.length === 0 ? ["t.writeFlaw()"] : [switchOn("x := v.Value.(type)", arms, ["t.writeFlaw()"])];
    }
    case "enum":
    case "defined":
      return write("*v", layout.storage, isMasked, true);
    case "holder":
      return write(`v.${layout.field}`, layout.storage, isMasked);
    case "alias":
      return [];
  }
}

function writeVariant({ markedAs, variant: { form } }: GoVariant): Code {
  if (form?.kind === "constant") return [writeFixed(form.value)];
  if (form?.kind === "keyed") return enclosed("object", "{", [`t.writeKey(${quote(form.key)})`, "x.write(t)"]);
  return [`${markedAs === undefined ? "x" : `(*${markedAs})(x)`}.write(t)`];
}

function enclosed(variable: string, bracket: string, body: Code): Code {
  return [
    `${variable} := t.open('${bracket}')`,
    block(`if ${variable} < 0`, ["return"]),
    ...body,
    `t.close(${variable})`,
  ];
}

/** Fields go in canonical order, so that the text needs no sorting afterwards. */
function writeRecord({ members, fields, extra, sensitiveExtra }: Layout & { kind: "record" }, isMasked: boolean): Code {
  const stored = new Map(members.map((member) => [member.field, member]));
  const sorted = inCanonicalOrder(fields);
  const code = flatMap(sorted, (field) =>
    field.fixed === undefined
      ? writeMember(stored.get(field)!, [startField(field)], isMasked)
      : [startField(field), ...maskedIf(field.sensitive, [writeFixed(field.fixed.value)])],
  );
  if (extra === undefined) return code;
  const declared = sorted.map(({ key }) => `, ${quote(key)}`).join("");
  const rest =
    extra.kind === "any"
      ? `t.writeAnyMembers(object, v.Extra${declared})`
      : `writeMembers(t, object, v.Extra, ${writer(extra, isMasked || sensitiveExtra === true)}${declared})`;
  return [...code, block(`if len(v.Extra) > 0${sensitiveExtra ? " && !t.masksExtra()" : ""}`, [rest])];
}

function startField({ key }: Field): string {
  return quote(key) === `"${key}"` && !key.includes("`") ? `t.field(\`"${key}":\`)` : `t.writeKey(${quote(key)})`;
}

function writeFixed(value: Scalar): string {
  if (value === null) return "t.writeNull()";
  if (typeof value === "string") return `t.writeString(${quote(value)})`;
  return typeof value === "boolean" ? `t.writeBoolean(${value})` : `t.writeDouble(${value})`;
}

function writeTuple({ members, rest }: Layout & { kind: "tuple" }, isMasked: boolean): Code {
  const reach = (position: number) =>
    (members[position - 1]?.presence ?? "always") === "always" ? [] : [`t.reach(list, ${position})`];
  const code = members.flatMap((member, position) => writeMember(member, reach(position), isMasked));
  if (rest === undefined) return code;
  const items = block("for _, x := range v.Rest", write("x", rest, isMasked));
  const further = rest.kind === "null" ? block("for range v.Rest", write("x", rest, isMasked)) : items;
  const gap = reach(members.length);
  return [...code, gap.length === 0 ? further : block("if len(v.Rest) > 0", [...gap, further])];
}

/** `start` comes before the value, if the member is present. */
function writeMember({ name, presence, storage, field }: Member, start: Code, inMasked: boolean): Code {
  const variable = `v.${name}`;
  const isMasked = inMasked || field?.sensitive === true;
  const started = (value: Code) => [...start, ...maskedIf(isMasked && !inMasked, value)];
  switch (presence) {
    case "always":
      return started(write(variable, storage, isMasked));
    case "nil":
      return [block(`if ${variable} != nil`, started(writeNotNil(variable, storage, isMasked)))];
    case "maybe": {
      const body = write(`${variable}.value`, storage, isMasked);
      const value = ifChain([{ condition: `${variable}.state == maybeValue`, body }], ["t.writeNull()"]);
      return [block(`if ${variable}.state != maybeAbsent`, started([value]))];
    }
  }
}

function maskedIf(sensitive: boolean, code: Code): Code {
  return sensitive ? [block("if !t.masks()", code)] : code;
}

function orElse(variable: string, body: Code, whenNil: string): string {
  return ifChain([{ condition: `${variable} != nil`, body }], [whenNil]);
}

function writeNotNil(variable: string, storage: Storage, isMasked: boolean): Code {
  return storage.kind === "pointer" ? write(`*${variable}`, storage.to, isMasked) : write(variable, storage, isMasked);
}

const SCALAR_WRITERS: Record<string, string> = {
  bool: "writeBoolean",
  string: "writeString",
  float64: "writeDouble",
  int64: "writeSigned",
};

/** `defined`: the variable's type is defined over the storage. */
function write(variable: string, storage: Storage, isMasked: boolean, defined = false): Code {
  switch (storage.kind) {
    case "null":
      return ["t.writeNull()"];
    case "any":
      return [`t.writeAny(${variable})`];
    case "scalar": {
      const widest = storage.type === "uint64" || storage.type in SCALAR_WRITERS ? storage.type : "int64";
      const value = defined || widest !== storage.type ? `${widest}(${variable})` : variable;
      return [`t.${SCALAR_WRITERS[widest] ?? "writeUnsigned"}(${value})`];
    }
    case "named":
      return [`${receiver(variable)}.write(t)`];
    case "list":
      return [`writeList(t, ${variable}, ${writer(storage.item, isMasked)})`];
    case "map":
      if (storage.key === "string" && storage.value.kind === "any") return [`t.writeAnyMap(${variable})`];
      return [`writeMap(t, ${variable}, ${writer(storage.value, isMasked)})`];
    case "pointer":
      return [orElse(variable, writeNotNil(variable, storage, isMasked), "t.writeFlaw()")];
    case "nullable":
      return [orElse(variable, writeNotNil(variable, storage.inner, isMasked), "t.writeNull()")];
    case "converted": {
      const { json, converter } = storage;
      const value = converter.encode(receiver(variable));
      // A named type is written through a pointer, which only a variable has.
      const code = write(json.kind === "named" ? `pointer(${value})` : value, json, isMasked || converter.sensitive);
      return maskedIf(converter.sensitive && !isMasked, code);
    }
  }
}

/** A function that writes through a pointer. */
function writer(storage: Storage, isMasked: boolean): string {
  if (storage.kind === "any") return "writeAny";
  if (storage.kind === "named") return `(*${storage.name}).write`;
  const known = storage.kind === "scalar" ? SCALAR_WRITERS[storage.type] : undefined;
  return known ?? block(`func(v *${goType(storage)}, t *tape)`, write("*v", storage, isMasked));
}
