import type { Variant } from "../../model/model.js";
import { branchOn, condition, contest } from "./conditions.js";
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
      const { members, rest } = layout;
      if (rest === undefined) return [eachItem("n", members.map(readMember), [])];
      // Appending step by step would leave several times a long list as garbage.
      const count = members.length;
      const room = block(`if n.size() > ${count}`, [`v.Rest = make([]${goType(rest)}, 0, n.size()-${count})`]);
      const further = withValue("x", rest, "m", (value) => `v.Rest = append(v.Rest, ${value})`);
      return [room, eachItem("n", members.map(readMember), further)];
    }
    case "union":
      return readUnion(layout, helpers);
    case "enum":
    case "defined":
      return read("*v", layout.storage, "n", name);
    case "holder":
      return read(`v.${layout.field}`, layout.storage, "n");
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
  return withValue("x", value, "m", (made) => `addExtra(t, &v.Extra, m, ${made})`);
}

function readMember({ name, presence, storage }: Member): Code {
  if (presence !== "maybe") return read(`v.${name}`, storage, "m");
  return [block(`if v.${name}.state.arrive(m)`, read(`v.${name}.value`, storage, "m"))];
}

function readUnion({ tag, choice, variants }: Layout & { kind: "union" }, helpers: Helpers): Code {
  const bodies = new Map(variants.map((each) => [each.variant, readVariant(each)]));
  const bodyOf = (variant: Variant): Code => bodies.get(variant)!;
  if (variants.length < 2) return [...bodies.values()].flat();
  if (choice === undefined) {
    const cases = variants.slice(0, -1).map(({ variant }) => ({ values: variant.tags!, body: bodyOf(variant) }));
    return [branchOn(`t.member(n, ${quote(tag!)})`, cases, bodyOf(variants.at(-1)!.variant), helpers)];
  }
  const claims = choice.claims.map(({ test, variant }) => ({
    condition: condition(test, { value: "n", helpers }),
    body: bodyOf(variant),
  }));
  const options = choice.contest.map((option) => ({ ...option, body: bodyOf(option.variant) }));
  const rest = options.length === 0 ? bodyOf(choice.otherwise) : [contest("n", options, bodyOf(choice.otherwise))];
  return claims.length === 0 ? rest : [ifChain(claims, rest)];
}

function readVariant({ name, pointer, markedAs, variant: { form } }: GoVariant): Code {
  const node = form?.kind === "keyed" ? "t.first(n)" : "n";
  const target = markedAs === undefined ? "x" : `(*${markedAs})(&x)`;
  return [`var x ${name}`, `${target}.read(t, ${node})`, pointer ? "v.Value = &x" : "v.Value = x"];
}

/** Sets a variable that holds its zero value. `defined` is the variable's type, if that is defined over the storage. */
function read(variable: string, storage: Storage, node: string, defined?: string): Code {
  switch (storage.kind) {
    case "null":
      return [];
    case "any":
    case "scalar":
      return [`${variable} = ${valueOf(storage, node, defined)}`];
    case "converted": {
      const json = entryOf(node).replace("m", "json");
      return withValue(json, storage.json, node, (value) => `${variable} = ${storage.converter.decode(value)}`);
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

/** The value of a node as one expression, for a storage that needs no statement. */
function valueOf(storage: Storage, node: string, defined?: string): string | undefined {
  if (storage.kind === "any") return `t.any(${node})`;
  if (storage.kind === "converted") {
    const json = valueOf(storage.json, node);
    return json && storage.converter.decode(json);
  }
  if (storage.kind !== "scalar") return undefined;
  const values: Record<string, string> = {
    bool: `${node}.isTrue()`,
    string: `t.string(${node})`,
    float64: `${node}.double()`,
  };
  const plain = values[storage.type];
  if (plain === undefined) return `${defined ?? storage.type}(${node}.bits)`;
  return defined === undefined ? plain : `${defined}(${plain})`;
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

/** A statement that uses the value of a node, after reading it into `variable` if that takes statements. */
function withValue(variable: string, storage: Storage, node: string, use: (value: string) => string): Code {
  const value = valueOf(storage, node);
  if (value !== undefined) return [use(value)];
  return [`var ${variable} ${goType(storage)}`, ...read(variable, storage, node), use(variable)];
}

function readEntry(variable: string, map: Storage & { kind: "map" }, m: string): Code {
  const key = map.key === "string" ? `t.keyString(${m})` : `${map.key}(t.keyString(${m}))`;
  return withValue(m.replace("m", "x"), map.value, m, (value) => `${indexable(variable)}[${key}] = ${value}`);
}
