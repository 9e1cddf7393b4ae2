import { capitalise, identifier, settle, wordsOf, type Claim } from "../../checks/names.js";
import { countsOf } from "../../load/maps.js";
import type { Constant, EnumMember, Mapping, Model, NamedType, Shape, UnionType, Variant } from "../../model/model.js";
import { layersIn, withoutAlias } from "../../model/references.js";
import { RESERVED_TYPE_NAMES } from "../../model/reserved.js";
import { mapTypes, type GoMapping } from "./mappings.js";
import { KEYWORDS } from "./syntax.js";

const INITIALISMS = new Set(
  (
    "acl api ascii cpu css dns eof guid html http https id ip json mime qps ram rpc sdk sha1 sha256 sha512 sla smtp sql " +
    "ssh tcp tls ttl udp ui uid uri url utc utf8 uuid vm xml xmpp xsrf xss"
  ).split(" "),
);
const PLURALS = new Set(["apis", "ids", "ips", "uris", "urls", "uuids"]);

function goWord(word: string): string {
  const lower = word.toLowerCase();
  if (PLURALS.has(lower)) return `${lower.slice(0, -1).toUpperCase()}s`;
  return INITIALISMS.has(lower) ? lower.toUpperCase() : capitalise(word);
}

/** `["node", "id"]` gives `NodeID`. */
export function exported(words: string[]): string {
  return identifier(words.map(goWord).join(""), "X");
}

export function unexported(words: string[]): string {
  return words[0] + words.slice(1).map(goWord).join("");
}

function withInitialisms(pascal: string): string {
  return pascal.replace(/[A-Z][a-z]+[0-9]*/g, goWord);
}

/** From the contract's name, unless the output gives one. */
export function packageName(wanted: string): string {
  const name = /^[A-Za-z][A-Za-z0-9_]*$/.test(wanted) ? wanted : wordsOf(wanted).join("");
  if (/^\d/.test(name)) return `contract${name}`;
  // The go command ignores a package named `documentation`, and nothing can be imported as `init`.
  return [...KEYWORDS, "main", "init", "documentation"].includes(name) ? `${name}contract` : name;
}

/** The generated type that a variant holds as it is. */
export function typeHeldBy({ shape }: Variant): NamedType | undefined {
  return shape.kind === "ref" && !shape.heldAs && !shape.mapped ? withoutAlias(shape.type) : undefined;
}

/** A type switch can tell a variant by the named type that it holds only if no other variant holds that too. */
function variantsWithoutType({ variants }: UnionType): Variant[] {
  const uses = countsOf(variants.map(typeHeldBy));
  return variants.filter((variant) => typeHeldBy(variant) === undefined || uses.get(typeHeldBy(variant))! > 1);
}

const HELPERS = [
  "Ptr",
  "Some",
  "Null",
  "Reveal",
  "Revealed",
  "Column",
  "ColumnOf",
  "IsCompatible",
  "PeekEnvelope",
  "Migrate",
  "ParseDateTime",
  "Canonical",
  "SHA256",
  "CodeInvalidJSON",
  "CodeLimitExceeded",
  "CodeValidationError",
  "CodeIncompatibleVersion",
  "CodeUnknownMessageType",
  "CodeTransitionRefused",
] as const;

/** The package's exported names. */
export interface Names {
  /** The model's types, and after each that is `respelt` an alias under the name that its author gave it. */
  type: Map<NamedType, string>;
  /** The declared types whose names change with Go's initialisms. */
  respelt: Set<NamedType>;
  /** Further aliases, for the interface and the variants of such a union. */
  spellings: { name: string; target: string }[];
  mapped: Map<Mapping, GoMapping>;
  parse: Map<NamedType, string>;
  create: Map<NamedType, string>;
  transition: Map<NamedType, string>;
  redact: Map<NamedType, string>;
  /** The interface that a union's variants implement. */
  sealed: Map<NamedType, string>;
  /** The type that is defined for a variant that no named type stands for. */
  variant: Map<NamedType, Map<Variant, string>>;
  member: Map<NamedType, Map<EnumMember, string>>;
  constant: Map<Constant, string>;
  helper: Map<(typeof HELPERS)[number], string>;
  /** The runtime's wrapper, and its constructor. */
  secret: { type: string; create: string };
}

/** `OrderId` becomes `OrderID`, unless something else has that name. */
function nameTypes({ types, constants }: Model): Pick<Names, "type" | "respelt"> {
  const own = new Set(types.map(({ name }) => name));
  const claims = types.map(({ name }) => {
    const spelt = withInitialisms(name);
    return { names: [own.has(spelt) ? name : spelt, name], rank: 0, identity: name };
  });
  const others = [...RESERVED_TYPE_NAMES, ...HELPERS, ...constants.map(({ name }) => exported(wordsOf(name)))];
  const settled = settle(
    claims,
    others.filter((name) => !own.has(name)),
  );
  const names = { type: new Map<NamedType, string>(), respelt: new Set<NamedType>() };
  types.forEach((type, index) => {
    names.type.set(type, settled[index]!);
    if (settled[index] === type.name || !type.declared) return;
    const notes = { description: `${type.name} is ${settled[index]}, as the contract spells it.` };
    names.respelt.add(type);
    names.type.set(
      { ...type, notes, sensitive: false, definition: { kind: "alias", type: withoutAlias(type) } },
      type.name,
    );
  });
  return names;
}

export function namePackage(model: Model): Names {
  const types = nameTypes(model);
  const typeNames = [...types.type.values()];
  const secret = typeNames.includes("Secret") ? "ContractSecret" : "Secret";
  const newSecret = typeNames.includes(`New${secret}`) ? "ContractNewSecret" : `New${secret}`;
  const names: Names = {
    ...types,
    spellings: [],
    mapped: mapTypes(model, (type) => types.type.get(type)!),
    parse: new Map(),
    create: new Map(),
    transition: new Map(),
    redact: new Map(),
    sealed: new Map(),
    variant: new Map(),
    member: new Map(),
    constant: new Map(),
    helper: new Map(),
    secret: { type: secret, create: newSecret },
  };
  const claims: (Claim & { grant(name: string): void })[] = [];
  const claim = <Key>(into: Map<Key, string>, key: Key, rank: number, identity: string, ...wanted: string[]) =>
    claims.push({ names: wanted, rank, identity: `${rank} ${identity}`, grant: (name) => into.set(key, name) });

  for (const constant of model.constants) {
    const name = exported(wordsOf(constant.name));
    claim(names.constant, constant, 1, constant.name, name, `${name}Constant`, capitalise(constant.name));
  }
  for (const helper of HELPERS) claim(names.helper, helper, 2, helper, helper, `Contract${helper}`);
  for (const [type, name] of names.type) {
    const verb = (into: Map<NamedType, string>, word: string, suffix: string) =>
      claim(into, type, 0, word + name, word + name, word + name + suffix);
    verb(names.parse, "Parse", "JSON");
    if (type.redact !== undefined) verb(names.redact, "Redact", "JSON");
    if (type.transition !== undefined) verb(names.transition, "Transition", "State");
    const target = withoutAlias(type);
    if (hasConstructor(target)) verb(names.create, "New", "Value");
    /** Names that start with the type's. */
    const under = <Key extends { name: string }>(keys: Key[], rank: number, suffix: string): Map<Key, string> => {
      const into = new Map<Key, string>();
      for (const key of keys) {
        const own = withInitialisms(key.name);
        claim(into, key, rank, `${name}.${own}`, name + own, name + own + suffix, `${name}_${own}`);
      }
      return into;
    };
    if (target.definition.kind === "enum") {
      names.member.set(type, under(target.definition.members, target === type ? 3 : 6, "Value"));
    } else if (type.definition.kind === "union") {
      claim(names.sealed, type, 5, name, `${name}Value`, `${name}Variant`);
      names.variant.set(type, under(variantsWithoutType(type.definition), 4, "Variant"));
    }
  }
  const taken = [...typeNames, ...RESERVED_TYPE_NAMES, ...(holdsSecrets(model) ? [secret, newSecret] : [])];
  const settled = settle(claims, taken);
  settled.forEach((name, index) => claims[index]!.grant(name));

  const inUse = new Set([...taken, ...settled]);
  for (const union of [...names.respelt].filter((type) => names.sealed.has(type))) {
    for (const target of [names.sealed.get(union)!, ...names.variant.get(union)!.values()]) {
      const name = target.replace(names.type.get(union)!, union.name);
      if (!inUse.has(name)) names.spellings.push({ name, target });
      inUse.add(name);
    }
  }
  return names;
}

function hasConstructor({ definition }: NamedType): boolean {
  return definition.kind === "wrapper" ? isSecret(definition.shape) : ["record", "tuple"].includes(definition.kind);
}

export function isSecret({ heldAs }: Shape): boolean {
  return heldAs?.kind === "secret";
}

export function holdsSecrets({ types }: Model): boolean {
  return types.flatMap(layersIn).some(isSecret);
}

/** Names within one struct or function, where `taken` are spoken for. */
export function nameLocals(wanted: string[], taken: Iterable<string>, suffix: string): string[] {
  return settle(
    wanted.map((name) => ({ names: [name, name + suffix], rank: 0, identity: name })),
    taken,
  );
}
