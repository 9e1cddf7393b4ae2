import { ignoreCase, settle, snake } from "../../checks/names.js";
import type { Constant, EnumMember, Field, Model, NamedType, Variant } from "../../model/model.js";
import { variantsIn, withoutAlias } from "../../model/references.js";
import type { Storage } from "./storage.js";

// prettier-ignore
const KEYWORDS = [
  "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif",
  "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or",
  "pass", "raise", "return", "try", "while", "with", "yield",
];

/** What every record has besides its fields. */
const METHODS = ["from_dict", "to_dict", "mro"];

const FUNCTIONS = ["canonical", "sha256", "is_compatible", "migrate", "peek_envelope"];
const USED_BY_FUNCTIONS = ["bool", "bytes", "dict", "object", "str", "types", "annotations"];

export const ERRORS = ["ContractError", "ContractErrorCode", "ContractIssue"];
const VERBS = ["parse", "validate", "encode", "redact", "transition"] as const;
const HELPERS = ["ABSENT", "Absent", "Secret"] as const;

/** The names at the top of the package. */
export interface Names {
  types: ReadonlyMap<NamedType, string>;
  /** What follows the verb in the names of a type's functions. */
  stems: ReadonlyMap<NamedType, string>;
  wrappers: ReadonlyMap<Variant, string>;
  /** Those of the types and the wrappers, which `types.py` declares. */
  declared: string[];
  constants: ReadonlyMap<Constant, string>;
  /** What the package calls these of the runtime. */
  helpers: ReadonlyMap<(typeof HELPERS)[number], string>;
}

/** Types keep their names. Then come the author's constants, and last the names that we make up. */
export function namePackage(model: Model, { wrapped }: Storage): Names {
  const taken = [...KEYWORDS, ...ERRORS, ...FUNCTIONS, ...USED_BY_FUNCTIONS];
  function give<Key>(claims: [Key, string[]][]): Map<Key, string> {
    const settled = settle(
      claims.map(([, names]) => ({ names, rank: 0, identity: names.join() })),
      taken,
    );
    for (const name of settled) taken.push(name);
    return new Map(claims.map(([key], index) => [key, settled[index]!]));
  }

  const types = give(model.types.map((type) => [type, [type.name, `${type.name}Type`]]));
  // Of names that differ only in case, the one with the fewest capitals has the first claim.
  const stemClaims = model.types.map(({ name }) => ({
    names: [snake(name), `${snake(name)}_type`],
    rank: name.match(/\p{Lu}/gu)?.length ?? 0,
    identity: name,
  }));
  const stems = new Map(
    settle(stemClaims, [], ignoreCase).map((stem, index) => [model.types[index]!, ignoreCase(stem)]),
  );
  for (const stem of stems.values()) taken.push(...VERBS.map((verb) => `${verb}_${stem}`));
  const constants = give(model.constants.map((constant) => [constant, [constant.name, `${constant.name}_CONSTANT`]]));
  const helpers = give(HELPERS.map((name) => [name, [name, `${name === "ABSENT" ? "CONTRACT_" : "Contract"}${name}`]]));
  const wrappers = give(
    model.types.flatMap((type) =>
      variantsIn(type)
        .filter((variant) => wrapped.has(variant))
        .map((variant): [Variant, string[]] => {
          const name = type.name + variant.name;
          return [variant, [name, `${name}Variant`, `${type.name}_${variant.name}`]];
        }),
    ),
  );
  return { types, stems, wrappers, declared: [...types.values(), ...wrappers.values()], constants, helpers };
}

/** The name of something in `_codecs.py`, which an alias shares with its type. */
export function codecName(
  prefix: "entry" | "read" | "write" | "members_of",
  { stems }: Names,
  type: NamedType,
): string {
  return `${prefix}_${stems.get(withoutAlias(type))}`;
}

export function attributeOf({ words }: Field): string {
  const name = words.join("_");
  return KEYWORDS.includes(name) || METHODS.includes(name) ? `${name}_` : name;
}

export function memberName({ name }: EnumMember): string {
  return snake(name).toUpperCase().replace(/^\d/, "VALUE_$&");
}

/** A name for `import`, from the `package` option. */
export function importName(distribution: string): string {
  const name = distribution.replace(/[.-]/g, "_");
  return KEYWORDS.includes(name) ? `${name}_` : name;
}
