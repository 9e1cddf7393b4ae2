import { pascal, settle } from "../checks/names.js";
import { nameOf, readValues, type DocumentSource } from "../documents/read.js";
import { UsageError } from "../load/fault.js";
import { canonical, isObject, isScalar, valueAt, type Json, type JsonObject, type Scalar } from "../load/json.js";
import { remember } from "../load/maps.js";
import { RESERVED_TYPE_NAMES } from "../model/reserved.js";
import { guessSchema } from "./guess.js";
import { createScalarJudge } from "./scalars.js";
import { tidy } from "./tidy.js";

export interface InferOptions {
  /** The root type's name. */
  name: string;
  /** The key whose value tells the kinds of sample apart. It makes the root a tagged union. */
  tag?: string;
  /** Lets a few strings that repeat often become an `enum`, which copies them into the schema. */
  enums?: boolean;
  /** Overrides what the files' names and content say about being JSON Lines. */
  lines?: boolean;
}

/** More than this, and the key is an ID rather than a tag. */
const MAX_TAGS = 500;

/** A first schema that accepts every document in `sources`. By default, only the values of `tag` are copied into it. */
export async function inferSchema(
  sources: DocumentSource[],
  { name, tag, enums = false, lines }: InferOptions,
): Promise<JsonObject> {
  if (!/^[A-Z][A-Za-z0-9]{0,39}$/.test(name) || new Set<string>(RESERVED_TYPE_NAMES).has(name)) {
    throw new UsageError(
      `${JSON.stringify(name)} can't name a type. Use up to 40 letters and digits, such as OrderLine.`,
    );
  }
  const groups = await groupSamples(sources, tag, lines);
  const judge = createScalarJudge();
  const claims = [...groups.keys()].map((value) => ({
    names: [pascal(String(value)).replace(/^\d/, "V$&") + name],
    rank: 0,
    identity: canonical(value),
  }));
  const names = tag === undefined ? [name] : settle(claims, [name]);
  const taken = new Set([name, ...names]);
  const $defs: JsonObject = {};
  const head = { $schema: "https://json-schema.org/draft/2020-12/schema", title: name };

  for (const [index, [value, samples]] of [...groups].entries()) {
    const owner = names[index]!;
    const nameFor = (title: string): string => {
      const own = pascal(title) === owner ? `${owner}Part` : pascal(title);
      const wanted = tag === undefined ? [own, owner + own] : [owner + own];
      let free = wanted.find((each) => !taken.has(each)) ?? wanted.at(-1)!;
      for (let count = 2; taken.has(free); count++) free = `${wanted.at(-1)}${count}`;
      taken.add(free);
      return free;
    };
    const { schema, definitions } = tidy(await guessSchema(owner, samples, enums), samples, judge, nameFor);
    if (tag === undefined)
      return { ...head, ...schema, ...(definitions.length > 0 && { $defs: Object.fromEntries(definitions) }) };
    Object.assign($defs, Object.fromEntries([[owner, withTag(schema, tag, value)], ...definitions]));
  }
  return { ...head, oneOf: names.map((each) => ({ $ref: `#/$defs/${each}` })), $defs };
}

async function groupSamples(sources: DocumentSource[], tag?: string, lines?: boolean): Promise<Map<Scalar, Json[]>> {
  const groups = new Map<Scalar, Json[]>();
  for (const source of sources) {
    for await (const { value, line } of readValues(source, lines)) {
      const key = tag === undefined ? null : isObject(value) ? valueAt(value, [tag]) : undefined;
      if (!isScalar(key)) {
        const needed = `an object whose ${JSON.stringify(tag)} is a string, a number or a boolean`;
        throw new UsageError(`${nameOf(source)}:${line}: with --tag, every sample must be ${needed}.`);
      }
      remember(groups, key, () => []).push(value);
      if (groups.size > MAX_TAGS)
        throw new UsageError(`${JSON.stringify(tag)} has more than ${MAX_TAGS} values, so it is hardly a tag.`);
    }
  }
  if (groups.size === 0) throw new UsageError("There is no sample to infer from.");
  return groups;
}

function withTag(schema: JsonObject, tag: string, value: Scalar): JsonObject {
  const { properties = {}, required = [], ...rest } = schema;
  const others = Object.entries(properties as JsonObject).filter(([key]) => key !== tag);
  return {
    ...rest,
    properties: Object.fromEntries([[tag, { const: value }], ...others]),
    required: [...new Set([tag, ...(required as string[])])],
  };
}
