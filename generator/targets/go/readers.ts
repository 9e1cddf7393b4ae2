import { branchOn, condition } from "./conditions.js";
import type { Helpers } from "./helpers.js";
import type { GoType, GoVariant, Layout, Member } from "./layout.js";
import { goType, indexable, receiver, scalarOf, type Storage } from "./storage.js";
import { block, eachEntry, eachItem, eachPosition, ifChain, quote, switchOn, type Code } from "./syntax.js";

/** The body of `read`, which builds the zero value `*v` from the valid node `n`. */
export function readBody({ name, layout }: GoType, helpers: Helpers): Code {
  switch (layout.kind) {
    case "record":
      return readRecord(layout);
    case "tuple": {
      const rest = layout.rest === undefined ? [] : [...readNew("x", layout.rest, "m"), "v.Rest = append(v.Rest, x)"];
      return [eachItem("n", layout.members.map(readMember), rest)];
    }
    case "union":
      return readUnion(layout, helpers);
    case "enum":
    case "defined":
      return read("*v", layout.storage, "n", name);
    case "holder":
      return read("v.Value", layout.storage, "n");
    case "alias":
      return [];
  }
}

function readRecord({ members, fields, extra }: Layout & { kind: "record" }): Code {
  const arms = members.map((member) => ({ condition: quote(member.field!.key), body: readMember(member) }));
  const others: Code = [];
  if (extra !== undefined) {
    const fixed = fields.filter((field) => field.fixed !== undefined).map(({ key }) => quote(key));
    if (fixed.length > 0) arms.push({ condition: fixed.join(", "), body: [] });
    others.push(...readExtra(extra));
  }
  if (arms.length > 0) return [eachEntry("n", [switchOn("string(t.key(m))", arms, others)])];
  return others.length > 0 ? [eachEntry("n", others)] : [];
}

function readExtra(value: Storage): Code {
  if (value.kind === "any") return ["t.extra(&v.Extra, m)"];
  const map = { kind: "map", key: "string", value } as const;
  return [block("if v.Extra == nil", [`v.Extra = ${goType(map)}{}`]), ...readEntry("v.Extra", map, "m")];
}

function readMember({ name, presence, storage }: Member): Code {
  if (presence !== "maybe") return read(`v.${name}`, storage, "m");
  return [block(`if v.${name}.state.arrive(m)`, read(`v.${name}.value`, storage, "m"))];
}

function readUnion({ tag, variants }: Layout & { kind: "union" }, helpers: Helpers): Code {
  const last = variants.at(-1);
  if (last === undefined) return [];
  const claiming = variants.slice(0, -1);
  if (claiming.length === 0) return readVariant(last);
  if (tag !== undefined) {
    const cases = claiming.map((each) => ({ values: each.variant.tags!, body: readVariant(each) }));
    return [branchOn(`t.member(n, ${quote(tag)})`, cases, readVariant(last), helpers)];
  }
  const arms = claiming.map((each) => ({
    condition: condition(each.variant.test!, { value: "n", helpers }),
    body: readVariant(each),
  }));
  return [ifChain(arms, readVariant(last))];
}

function readVariant({ name, pointer }: GoVariant): Code {
  return [`var x ${name}`, "x.read(t, n)", pointer ? "v.Value = &x" : "v.Value = x"];
}

/** Sets a variable that holds its zero value. `defined` is the variable's type, if that is defined over the storage. */
function read(variable: string, storage: Storage, node: string, defined?: string): Code {
  switch (storage.kind) {
    case "null":
      return [];
    case "any":
      return [`${variable} = t.any(${node})`];
    case "scalar": {
      const value = { bool: `${node}.isTrue()`, string: `t.string(${node})`, float64: `${node}.double()` };
      if (!(storage.type in value)) return [`${variable} = ${defined ?? storage.type}(${node}.bits)`];
      const plain = value[storage.type as keyof typeof value];
      return [`${variable} = ${defined === undefined ? plain : `${defined}(${plain})`}`];
    }
    case "named":
      return [`${receiver(variable)}.read(t, ${node})`];
    case "list": {
      const m = entryOf(node);
      const i = m.replace("m", "i");
      const item = read(`${indexable(variable)}[${i}]`, storage.item, m);
      const made = `${variable} = make(${goType(storage)}, ${node}.size())`;
      return item.length === 0 ? [made] : [made, eachPosition(node, item, m, i)];
    }
    case "map": {
      if (storage.key === "string" && storage.value.kind === "any") return [`${variable} = t.anyMap(${node})`];
      const m = entryOf(node);
      const made = `${variable} = make(${goType(storage)}, ${node}.size())`;
      return [made, eachEntry(node, readEntry(variable, storage, m), m)];
    }
    case "pointer": {
      const allocator = ALLOCATORS[scalarOf(storage.to) ?? ""];
      if (allocator === undefined)
        return [`${variable} = new(${goType(storage.to)})`, ...read(`*${variable}`, storage.to, node)];
      const made = `t.${allocator}(${node})`;
      return [`${variable} = ${storage.to.kind === "named" ? `(${goType(storage)})(${made})` : made}`];
    }
    case "nullable":
      return [block(`if !${node}.isNull()`, read(variable, storage.inner, node))];
  }
}

const ALLOCATORS: Record<string, string> = {
  bool: "newBoolean",
  string: "newString",
  int64: "newInteger",
  float64: "newDouble",
};

/** The entries of `n` are `m`, those of `m` are `m2`, and so on. A loop's other variables end alike. */
function entryOf(node: string): string {
  return node === "n" ? "m" : `m${Number(node.slice(1) || 1) + 1}`;
}

function readNew(variable: string, storage: Storage, node: string): Code {
  return [`var ${variable} ${goType(storage)}`, ...read(variable, storage, node)];
}

function readEntry(variable: string, map: Storage & { kind: "map" }, m: string): Code {
  const x = m.replace("m", "x");
  const key = map.key === "string" ? `t.keyString(${m})` : `${map.key}(t.keyString(${m}))`;
  return [...readNew(x, map.value, m), `${indexable(variable)}[${key}] = ${x}`];
}
