import { capitalise } from "../checks/names.js";
import type { Check, Step } from "../checks/plan.js";
import type { Planner } from "../checks/planning.js";
import { call, firstOf, isKind, items, members, soleCallOf, when } from "../checks/steps.js";
import type { Field, NamedType, Shape, UnionType, Variant } from "./model.js";
import { layersIn, typesHolding, withoutAlias } from "./references.js";

/** What a rewrite does as it follows the shapes through a value. Where it gives no steps, the walk goes on inside. */
export interface Rewriting {
  /** Starts the names of its checks. */
  name: string;
  /** The types that hold something to do. */
  visited: ReadonlySet<NamedType>;
  /** In place of visiting a shape or a field. */
  instead?(place: Shape | Field): Step[] | undefined;
  /** After visiting a type. */
  after?(type: NamedType): Step[];
  /** For each key that a record doesn't declare, in place of visiting it. */
  undeclared?: Step[];
}

export interface Rewriter {
  checkOf(type: NamedType): Check;
  /** `path` is unique to the shape's place, and names the check of a list or a map: loops don't nest. */
  stepsAt(shape: Shape, path: string): Step[];
}

/** The rewrite of each type and shape. It is safe on any JSON, valid or not. */
export function rewriter(planner: Planner, rewriting: Rewriting): Rewriter {
  const routine = (path: string, rank: number, steps: () => Step[]): Check =>
    planner.named(`${rewriting.name} ${path}`, rank, steps);

  /** What is done to a member or an item is one call, so that a target can print a table of them. */
  const asCall = (path: string, steps: Step[]): Step[] =>
    steps.length === 0 || soleCallOf(steps) ? steps : call(routine(path, 6, () => steps));

  const stepsAt = (shape: Shape, path: string): Step[] => {
    const instead = rewriting.instead?.(shape);
    if (instead !== undefined) return instead;
    if (shape.kind === "nullable") return stepsAt(shape.inner, path);
    if (shape.kind === "ref") return rewriting.visited.has(shape.type) ? call(checkOf(shape.type)) : [];
    if (shape.kind !== "list" && shape.kind !== "map") return [];
    const inner = stepsAt(shape.kind === "list" ? shape.item : shape.value, `${path} Each`);
    const loop =
      shape.kind === "list"
        ? when(isKind("array"), items([], asCall(`${path} Each`, inner)))
        : when(isKind("object"), members([], asCall(`${path} Each`, inner)));
    return asCall(shape.kind === "list" ? `${path} List` : `${path} Map`, loop);
  };

  const stepsOf = ({ name, definition }: NamedType): Step[] => {
    switch (definition.kind) {
      case "record": {
        const named = definition.fields.map((field) => {
          const path = `${name} ${field.words.map(capitalise).join("")}`;
          return { key: field.key, steps: asCall(path, rewriting.instead?.(field) ?? stepsAt(field.shape, path)) };
        });
        const others =
          definition.extra === undefined ? [] : (rewriting.undeclared ?? stepsAt(definition.extra, `${name} Extra`));
        return when(isKind("object"), members(named, asCall(`${name} Extra`, others)));
      }
      case "tuple": {
        const prefix = definition.items.map(({ shape }, index) => stepsAt(shape, `${name} Item${index}`));
        return when(
          isKind("array"),
          items(prefix, definition.rest === undefined ? [] : stepsAt(definition.rest, `${name} Rest`)),
        );
      }
      case "union":
        return unionSteps(definition, (variant) => stepsAt(variant.shape, `${name} ${variant.name}`));
      case "wrapper":
        return stepsAt(definition.shape, `${name} Value`);
      case "enum":
      case "alias":
        return [];
    }
  };

  const checkOf = (given: NamedType): Check => {
    const type = withoutAlias(given);
    const whole = (): Step[] => [...stepsOf(type), ...(rewriting.after?.(type) ?? [])];
    return routine(type.name, 5, () => rewriting.instead?.({ kind: "ref", type, boxed: false }) ?? whole());
  };
  return { checkOf, stepsAt };
}

/** Runs the steps of the variant that holds the current value. */
function unionSteps({ tag, variants, choice }: UnionType, stepsOf: (variant: Variant) => Step[]): Step[] {
  const bodies = new Map(variants.map((variant) => [variant, stepsOf(variant)]));
  if (choice !== undefined) {
    const otherwise = bodies.get(choice.otherwise)!;
    const options = choice.contest.map(({ variant, ...checks }) => ({ ...checks, steps: bodies.get(variant)! }));
    const matters = options.length > 0 && [...options.map(({ steps }) => steps), otherwise].flat().length > 0;
    return firstOf(
      choice.claims.map(({ test, variant }) => [test, bodies.get(variant)!]),
      matters ? [{ op: "contest", options, otherwise }] : otherwise,
    );
  }
  const otherwise = bodies.get(variants.find(({ unknown }) => unknown)!) ?? [];
  const cases = [...bodies].flatMap(([{ tags }, steps]) =>
    tags !== undefined && steps.length + otherwise.length > 0 ? [{ values: tags, steps }] : [],
  );
  return cases.length === 0 ? [] : when(isKind("object"), [{ op: "switch", key: tag!, cases, otherwise, absent: [] }]);
}

/** A `number` is a double before it is checked, so that what is checked is what the type holds. A decimal may not be rounded. */
export function planNumbers(planner: Planner, types: NamedType[]): void {
  const plan = (op: "round" | "digits", name: string, isMeant: (shape: Shape) => boolean): void => {
    const visited = typesHolding(types, (type) => layersIn(type).some(isMeant));
    const { checkOf } = rewriter(planner, {
      name,
      visited,
      instead: (place) => ("kind" in place && isMeant(place) ? [{ op }] : undefined),
    });
    for (const type of visited) type.entry[op] = checkOf(type);
  };
  plan("round", "Round", ({ kind }) => kind === "number");
  plan("digits", "Digits", (shape) => shape.kind === "number" && shape.decimal === true);
}

/** Leaves out what is sensitive, and the keys that no schema vouches for. */
export function planRedaction(planner: Planner, types: NamedType[]): void {
  if (!types.some(({ holdsSensitive }) => holdsSensitive)) return;
  const drop: Step[] = [{ op: "drop", path: [] }];
  const isSensitive = (place: Shape | Field): boolean =>
    "kind" in place ? place.kind === "ref" && place.type.sensitive : place.sensitive;
  const visited = typesHolding(
    types,
    ({ holdsSensitive, definition }) =>
      holdsSensitive || (definition.kind === "record" && definition.extra !== undefined),
  );
  const { checkOf } = rewriter(planner, {
    name: "Redact",
    visited,
    instead: (place) => (isSensitive(place) ? drop : undefined),
    undeclared: drop,
  });
  for (const type of types) type.redact = checkOf(type);
}
