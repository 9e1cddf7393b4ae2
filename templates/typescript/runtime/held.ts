import type { Conversions, Converted } from "./entry.js";
import { type Input, isContainer, type Key, keysOf, MAX_DEPTH, setMember } from "./json.js";
import { isPlain } from "./proof.js";
import { type ContractIssue, refusal } from "./result.js";
import { isolate, start } from "./run.js";

// Checks see only JSON. A type that holds something else, such as a `Secret`, is converted on the way in and out.

/** How a JSON value is held as another type. */
export interface Conversion {
  /** For an issue: the value "can't be held as" this. */
  name: string;
  /** Without it, any value in its place is taken to be of the type, but among variants only an instance of a class. */
  holds?(value: unknown): boolean;
  decode(json: Input): unknown;
  encode(value: Input): unknown;
}

/** Where the conversions of a shape are. A part without any has no layout. */
export interface Layout {
  /** Of the value itself, around whatever is converted inside it. */
  as?: Conversion;
  /** `null` stays as it is. */
  nullable?: true;
  /** Every field, if there are `others`. */
  fields?: { [key: string]: Layout | undefined };
  others?: Layout;
  items?: (Layout | undefined)[];
  rest?: Layout;
  /** The value is one of these. `choose` gives the index for valid JSON; without it there is one. */
  variants?: (Layout | undefined)[];
  choose?(value: Input, depth: number): number;
  /** `choose` reads only a tag, and so serves a converted value too. */
  tagged?: true;
}

export interface Holding extends Layout, Conversions {}

const TOO_DEEP = /* @__PURE__ */ Symbol("too deep");

function cycle(): unknown[] {
  const list: unknown[] = [];
  list.push(list);
  return list;
}

/** The layout is made on first use, since types may refer to each other. */
export function holding(makeLayout: () => Layout): Holding {
  let variants: Layout[] | undefined;
  const self: Holding = {
    get variants() {
      return (variants ??= [makeLayout()]);
    },
    toJson(value) {
      const result: Converted = { value, count: 0 };
      try {
        result.value = encodePart([self], value, 0, result, true);
      } catch (thrown) {
        // The checks say what is wrong: that a getter throws, that a cycle is too deep, or that a value is no JSON.
        if (thrown === TOO_DEEP) result.value = cycle();
      }
      return result;
    },
    fromJson(json) {
      const result: Converted = { value: json, count: 0 };
      const convert = (value: unknown): boolean => {
        try {
          result.value = decodePart(self, value, 0, result);
        } catch (thrown) {
          if (!(thrown instanceof Unconvertible)) throw thrown;
          result.refusal = refusal("validation_error", [thrown.issue]);
        }
        return true;
      };
      // The checks that choose variants need a run.
      start(convert, isolate(json), undefined);
      return result;
    },
  };
  return self;
}

function decodePart(layout: Layout | undefined, json: Input, depth: number, result: Converted): unknown {
  if (layout === undefined || (json === null && layout.nullable)) return json;
  const inner =
    layout.variants === undefined
      ? decodeChildren(layout, json, depth, result)
      : decodePart(layout.variants[layout.choose?.(json, depth) ?? 0], json, depth, result);
  if (layout.as === undefined) return inner;
  result.count++;
  try {
    return layout.as.decode(inner);
  } catch {
    throw new Unconvertible(layout.as.name);
  }
}

/** Gains its path on the way out. The conversion's own error is dropped, since it may quote the value. */
class Unconvertible {
  readonly issue: ContractIssue;

  constructor(name: string) {
    this.issue = { path: "", keyword: "conversion", message: `can't be held as ${name}` };
  }
}

function decodeChildren(layout: Layout, json: Input, depth: number, result: Converted): unknown {
  return mapChildren(json, [layout], (parts, child, key) => {
    try {
      return decodePart(parts[0], child, depth + 1, result);
    } catch (thrown) {
      if (thrown instanceof Unconvertible) thrown.issue.path = pathThrough(layout, key, thrown.issue.path);
      throw thrown;
    }
  });
}

/** The keys of a map may be sensitive, so the path ends at the map. */
function pathThrough({ fields = {} }: Layout, key: Key, below: string): string {
  if (typeof key === "number") return `/${key}${below}`;
  return Object.hasOwn(fields, key) ? `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}${below}` : "";
}

/** Only a tag says which variant a value is. Otherwise the layouts of all of them are followed together, and none `isSure`. */
function encodePart(given: Layout[], value: Input, depth: number, result: Converted, isSure: boolean): unknown {
  if (depth > MAX_DEPTH) throw TOO_DEEP;
  const layouts = new Set(given);
  let json = value;
  for (const { as, variants = [], choose, tagged, nullable } of layouts) {
    if (json === undefined || (json === null && nullable)) return json;
    if (as !== undefined && (as.holds?.(json) ?? (isSure || isInstance(json)))) {
      json = as.encode(json);
      result.count++;
    }
    const isChosen = tagged === true && isContainer(json);
    isSure &&= isChosen || choose === undefined;
    for (const variant of isChosen ? [variants[choose!(json, depth)]] : variants) if (variant) layouts.add(variant);
  }
  if (!isContainer(json)) return json;
  return mapChildren(json, [...layouts], (parts, child) => encodePart(parts, child, depth + 1, result, isSure));
}

function isInstance(value: Input): boolean {
  return isContainer(value) && !Array.isArray(value) && !isPlain(value);
}

/** A copy of a list or a plain object, in which each child that has a layout is converted. */
function mapChildren(
  value: Input,
  layouts: Layout[],
  convert: (parts: Layout[], child: unknown, key: Key) => unknown,
): unknown {
  const converted = (child: unknown, key: Key): unknown => {
    const parts = [];
    for (const layout of layouts) {
      const part = layoutAt(layout, key);
      if (part !== undefined) parts.push(part);
    }
    return parts.length === 0 ? child : convert(parts, child, key);
  };
  if (Array.isArray(value)) return value.map(converted);
  if (!isContainer(value) || !isPlain(value)) return value;
  const copy = {};
  for (const key of keysOf(value)) setMember(copy, key, converted(value[key], key));
  return copy;
}

function layoutAt({ items, rest, fields, others }: Layout, key: Key): Layout | undefined {
  if (typeof key === "number") return items !== undefined && key < items.length ? items[key] : rest;
  return fields !== undefined && Object.hasOwn(fields, key) ? fields[key] : others;
}
