import { expand, pendingGroups, synthesise } from "../checks/conjunction.js";
import { declaredKeys, kindsOf, objectBranches } from "../checks/inference.js";
import type { Planner } from "../checks/planning.js";
import { groupTagging, tagValuesOf } from "../checks/tags.js";
import { type Settings, settingAt } from "../load/contract.js";
import { reachable } from "../load/graph.js";
import { KINDS, type Scalar } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { didYouMean } from "../load/suggest.js";
import type { NamedType } from "./model.js";
import { withoutAlias } from "./references.js";
import type { Types } from "./types.js";

/** The envelope's root, and how a message of it is told from the others. */
export interface Messages {
  root: NamedType;
  tag: string;
  versionField: string;
  /** The root and its branches, at any depth, with the tags of each. */
  tags: Map<NamedType, Scalar[]>;
}

/**
 * The schema that holds the root's branches. Branches that are also embedded documents may leave their tag optional, and
 * the envelope requires it all the same, so it is added to what that schema requires.
 */
export function prepareRoot({ places, contract }: Planner): Schema | undefined {
  const declared = [...places.declared].find(([, name]) => name === contract.settings.envelope?.root)?.[0];
  const group = declared && pendingGroups(expand(declared)).at(-1);
  // A message is an object, whether or not its schema says so.
  if (group?.branches.some((branch) => kindsOf(expand(branch)).length === KINDS.length))
    group.owner.type ??= ["object"];
  if (group === undefined || groupTagging(group, expand(declared!)) !== undefined) return group?.owner;
  const required = declaredKeys(expand(group.branches[0]!).parts);
  const tagging = groupTagging(group, expand(synthesise(group.owner, { required })));
  if (tagging !== undefined) group.owner.required = [...(group.owner.required ?? []), tagging.key];
  return group.owner;
}

export function findMessages(
  planner: Planner,
  types: Types,
  envelope: NonNullable<Settings["envelope"]>,
): Messages | undefined {
  const refuse = (message: string, fix: string): undefined =>
    planner.refuse(settingAt(planner.contract, "envelope", "root"), message, fix);
  const declared = types.all.filter((type) => type.declared);
  const named = declared.find(({ name }) => name === envelope.root);
  if (named === undefined) {
    const names = declared.map(({ name }) => name);
    return refuse(
      `There is no type ${envelope.root}.`,
      didYouMean(envelope.root, names, "Name a type of this contract."),
    );
  }
  const root = withoutAlias(named);
  if (root.definition.kind !== "union" || root.definition.tag === undefined) {
    return refuse(
      `${envelope.root} is not a tagged union.`,
      'Make it a "oneOf" of objects that all require one property, each with a "const" of its own.',
    );
  }
  const { tag, variants } = root.definition;
  const tags = new Map([[root, variants.flatMap((variant) => variant.tags ?? [])]]);
  for (const [type] of tags) {
    if (type.definition.kind !== "union") continue;
    for (const variant of type.definition.variants) {
      const own = type.definition.tag === tag ? (variant.tags ?? []) : tags.get(type)!;
      if (variant.shape.kind === "ref") tags.set(withoutAlias(variant.shape.type), own);
    }
  }
  // A declared branch is a message too where the root's own keywords gave its variant a type of its own.
  const branches = reachable([types.conjunctions.get(root)!], (conjunction) =>
    pendingGroups(conjunction).flatMap((group) => objectBranches(group.branches)),
  );
  const branchKeys = new Set([...branches].map(({ key }) => key));
  for (const type of declared.map(withoutAlias))
    if (!tags.has(type) && branchKeys.has(expand(type.schemas[0]!).key))
      tags.set(type, tagValuesOf(expand(type.schemas[0]!), tag) ?? []);
  return { root: named, tag, versionField: envelope.versionField, tags };
}
