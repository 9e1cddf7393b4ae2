import type { Conversions, Converted } from "./entry.js";
import { type Input, isContainer, keysOf, MAX_DEPTH, setMember } from "./json.js";
import { isPlain } from "./proof.js";
import { isolate, start } from "./run.js";

// Checks see only JSON. A type that holds something else, such as a `Secret`, is converted on the way in and out.

/** How a JSON value is held as another type. */
export interface Conversion {
  holds(value: unknown): boolean;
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
        result.value = encodePart([self], value, 0, result);
      } catch (thrown) {
        // The checks say what is wrong: that a getter throws, or that a cycle is too deep.
        if (thrown === TOO_DEEP) result.value = cycle();
      }
      return result;
    },
    fromJson(json) {
      const result = { value: json, count: 0 };
      // The checks that choose variants need a run.
      start((value) => (result.value = decodePart(self, value, 0, result)) !== undefined, isolate(json), undefined);
      return result;
    },
  };
  return self;
}

function decodePart(layout: Layout | undefined, json: Input, depth: number, result: Converted): unknown {
  if (layout === undefined || (json === null && layout.nullable)) return json;
  const inner =
    layout.variants === undefined
      ? mapChildren(json, [layout], ([part], child) => decodePart(part, child, depth + 1, result))
      : decodePart(layout.variants[layout.choose?.(json, depth) ?? 0], json, depth, result);
  if (layout.as === undefined) return inner;
  result.count++;
  return layout.as.decode(inner);
}

/** A value doesn't say which variant it is, so the layouts of all of them are followed together. */
function encodePart(given: Layout[], value: Input, depth: number, result: Converted): unknown {
  if (depth > MAX_DEPTH) throw TOO_DEEP;
  const layouts = new Set(given);
  let json = value;
  for (const { as, variants = [] } of layouts) {
    if (as?.holds(json)) {
      json = as.encode(json);
      result.count++;
    }
    for (const variant of variants) if (variant !== undefined) layouts.add(variant);
  }
  return mapChildren(json, [...layouts], (parts, child) => encodePart(parts, child, depth + 1, result));
}

/** A copy of a list or a plain object, in which each child that has a layout is converted. */
function mapChildren(value: Input, layouts: Layout[], convert: (parts: Layout[], child: unknown) => unknown): unknown {
  const converted = (child: unknown, partOf: (layout: Layout) => Layout | undefined): unknown => {
    const parts = layouts.map(partOf).filter((part) => part !== undefined);
    return parts.length === 0 ? child : convert(parts, child);
  };
  if (Array.isArray(value)) {
    return value.map((item, index) =>
      converted(item, ({ items = [], rest }) => (index < items.length ? items[index] : rest)),
    );
  }
  if (!isContainer(value) || !isPlain(value)) return value;
  const copy = {};
  for (const key of keysOf(value)) {
    setMember(
      copy,
      key,
      converted(value[key], ({ fields = {}, others }) => (Object.hasOwn(fields, key) ? fields[key] : others)),
    );
  }
  return copy;
}
