import { capitalise, identifier, settle, wordsOf, type Claim } from "../../checks/names.js";
import { memoised } from "../../load/memo.js";
import type { Constant, EnumMember, Model, NamedType, Shape, UnionType, Variant } from "../../model/model.js";
import { layersOf, shapesIn, withoutAlias } from "../../model/references.js";
import { RESERVED_TYPE_NAMES } from "../../model/reserved.js";
import { KEYWORDS } from "./syntax.js";

const INITIALISMS = new Set(
  (
    "acl api ascii cpu css dns eof guid html http https id ip json mime qps ram rpc sdk sha1 sha256 sha512 sla smtp sql " +
    "ssh tcp tls ttl udp ui uid uri url utc utf8 uuid vm xml xmpp xsrf xss"
  ).split(" "),
);
const PLURALS = new Set(["apis", "ids", "ips", "uris", "urls", "uuids"]);

const goWord = memoised((word): string => {
  const lower = word.toLowerCase();
  if (PLURALS.has(lower)) return `${lower.slice(0, -1).toUpperCase()}s`;
  return INITIALISMS.has(lower) ? lower.toUpperCase() : capitalise(word);
});

/** `["node", "id"]` gives `NodeID`. */
export function exported(words: string[]): string {
  return identifier(words.map(goWord).join(""), "X");
}

export function unexported(words: string[]): string {
  return words[0] + exported(words.slice(1));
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

/** The variants that a named type can stand for by itself: those whose type no other variant has. */
export function namedVariants({ variants }: UnionType): Map<Variant, NamedType> {
  const typeOf = (shape: Shape) => (shape.kind === "ref" && !shape.heldAs ? withoutAlias(shape.type) : undefined);
  const uses = new Map<NamedType | undefined, number>();
  for (const { shape } of variants) uses.set(typeOf(shape), (uses.get(typeOf(shape)) ?? 0) + 1);
  return new Map(
    variants.flatMap((variant) => {
      const type = typeOf(variant.shape);
      return type !== undefined && uses.get(type) === 1 ? [[variant, type] as const] : [];
    }),
  );
}

const HELPERS = [
  "Ptr",
  "Some",
  "Null",
  "Reveal",
  "Revealed",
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

/** The package's exported names, apart from the types, which keep the model's. */
export interface Names {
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

export function namePackage(model: Model): Names {
  const typeNames = model.types.map(({ name }) => name);
  const secret = typeNames.includes("Secret") ? "ContractSecret" : "Secret";
  const newSecret = typeNames.includes(`New${secret}`) ? "ContractNewSecret" : `New${secret}`;
  const names: Names = {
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
  for (const type of model.types) {
    const { name, definition } = type;
    const verb = (into: Map<NamedType, string>, word: string, suffix: string) =>
      claim(into, type, 0, word + name, word + name, word + name + suffix);
    verb(names.parse, "Parse", "JSON");
    if (type.redact !== undefined) verb(names.redact, "Redact", "JSON");
    if (type.transition !== undefined) verb(names.transition, "Transition", "State");
    if (hasConstructor(withoutAlias(type))) verb(names.create, "New", "Value");
    const target = withoutAlias(type).definition;
    if (target.kind === "enum") {
      const members = new Map<EnumMember, string>();
      names.member.set(type, members);
      for (const member of target.members) {
        const own = withInitialisms(member.name);
        claim(
          members,
          member,
          target === definition ? 3 : 6,
          `${name}.${own}`,
          name + own,
          `${name}${own}Value`,
          `${name}_${own}`,
        );
      }
    } else if (definition.kind === "union") {
      claim(names.sealed, type, 5, name, `${name}Value`, `${name}Variant`);
      const variants = new Map<Variant, string>();
      names.variant.set(type, variants);
      const named = namedVariants(definition);
      for (const variant of definition.variants.filter((each) => !named.has(each))) {
        const own = withInitialisms(variant.name);
        claim(variants, variant, 4, `${name}.${own}`, name + own, `${name}${own}Variant`, `${name}_${own}`);
      }
    }
  }
  const taken = [...typeNames, ...RESERVED_TYPE_NAMES, ...(holdsSecrets(model) ? [secret, newSecret] : [])];
  settle(claims, taken).forEach((name, index) => claims[index]!.grant(name));
  return names;
}

function hasConstructor({ definition }: NamedType): boolean {
  return definition.kind === "wrapper" ? isSecret(definition.shape) : ["record", "tuple"].includes(definition.kind);
}

export function isSecret({ heldAs }: Shape): boolean {
  return heldAs?.kind === "secret";
}

export function holdsSecrets({ types }: Model): boolean {
  const holders = types.filter(({ holdsSensitive }) => holdsSensitive);
  return holders.some(({ definition }) => shapesIn(definition).flatMap(layersOf).some(isSecret));
}

/** Names within one struct or function, where `taken` are spoken for. */
export function nameLocals(wanted: string[], taken: Iterable<string>, suffix: string): string[] {
  return settle(
    wanted.map((name) => ({ names: [name, name + suffix], rank: 0, identity: name })),
    taken,
  );
}
