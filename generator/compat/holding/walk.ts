import { conjunctionOf, isSynthetic } from "../../checks/conjunction.js";
import { itemOf } from "../../checks/inference.js";
import type { Place } from "../../load/fault.js";
import { canonical, pointerOf } from "../../load/json.js";
import { addIfNew } from "../../load/maps.js";
import type { Schema } from "../../load/schema.js";
import { refTo } from "../../model/catalogue.js";
import type { Field, NamedType } from "../../model/model.js";
import { structureOf } from "../../model/references.js";
import type { Finding } from "../changes/finding.js";
import { quoted } from "../changes/wording.js";
import type { Context } from "../context.js";
import type { Needs } from "../directions.js";
import type { TypePair } from "../pairing.js";
import type { SourceBreak } from "../report.js";
import { both, opposite, SIDES, writerOf, type Pair, type Side } from "../sides.js";
import { heldAs, MASKS, unionOf, type Difference, type Held } from "./held.js";
import { partsOf, type Part } from "./parts.js";
import { compareVariants } from "./variants.js";

/**
 * Compares how the editions hold the values that both accept: defaults, masks, rounding and variants. It follows the
 * shapes and not the schemas, since those are what the generated code does.
 */
export function compareHolding(context: Context): { findings: [NamedType, Finding][]; sourceBreaks: SourceBreak[] } {
  const { types, directions, reading } = context;
  const findings: [NamedType, Finding][] = [];
  const sourceBreaks: SourceBreak[] = [];
  const compared = new Map(types.map((type) => [type.old, type]));
  /** A field is reported at its base type, and not again at each type that inherits it. */
  const said = new Map<Schema, Set<unknown>>();

  function compareType(type: TypePair): void {
    const needs = directions.of(type);
    const entered = MASKS.map(() => new Map<unknown, Set<unknown>>());
    const reported = new Map<string, Set<unknown>>();

    function visit(given: Pair<Held>, path: string[], outer: Place, fields?: Part["fields"], isTop = false): void {
      const place = given.new.schemas.findLast((schema) => !isSynthetic(schema))?.place ?? outer;
      const report = (difference: Difference): void => {
        if (addIfNew(reported, pointerOf(path), difference.message))
          findings.push([type.new, { ...difference, path, place }]);
      };
      const origin = fields?.new?.schemas.at(-1);
      const isUnsaid = (message: string): boolean => origin === undefined || addIfNew(said, origin, message);
      const changed = fields?.old && fields.new && defaultChange({ old: fields.old, new: fields.new });
      if (changed && isUnsaid(changed.message)) report(changed);

      const shared = given.old.types
        .map((old) => compared.get(old))
        .find((pair) => pair && given.new.types.includes(pair.new) && !(isTop && pair === type));
      const masks = both((side) => given[side].mask);
      const [before, after] = [MASKS[masks.old], MASKS[masks.new]];
      const isInherited = shared && SIDES.every((side) => heldAs(refTo(shared[side]), [], 0).mask === masks[side]);
      const message = after ? `it is now ${after}, and was ${before ?? "not sensitive"}` : `it is no longer ${before}`;
      if (before !== after && !isInherited && isUnsaid(message)) {
        if (masks.new < masks.old) report({ kind: "sensitive", message, atBest: "unproven", weakens: true });
        if ([before, after].includes("secret")) {
          const how = `is ${after === "secret" ? "now" : "no longer"} held in a Secret`;
          sourceBreaks.push({ type: type.old.name, message: `${pointerOf(path) || "the value"} ${how}` });
        }
      }
      if (shared) return;

      const mask = Math.max(masks.old, masks.new);
      const held = both((side) => ({ ...given[side], mask }));
      const isNamed = SIDES.some((side) => held[side].types.length > 0);
      if (isNamed && !addIfNew(entered[mask]!, structureOf(held.old.shape), structureOf(held.new.shape))) return;
      if (unionOf(held.old) || unionOf(held.new)) {
        const { pairs, differences } = compareVariants(held, needs, context);
        differences.forEach(report);
        for (const pair of pairs) visit(pair, path, place);
        return;
      }
      roundings(held, needs, context).forEach(report);
      for (const part of partsOf({ old: held.old.shape, new: held.new.shape }, reading.terms)) {
        if (SIDES.some((side) => isExtra(held[side], part, side))) continue;
        const inner = both((side) => {
          const field = part.fields?.[side];
          const items = part.index === undefined ? [] : itemOf(conjunctionOf(held[side].schemas), part.index).roots;
          return heldAs(part.shapes[side], field?.schemas ?? items, Math.max(mask, Number(field?.sensitive ?? false)));
        });
        visit(inner, [...path, part.step], place, part.fields);
      }
    }

    const roots = both((side) => heldAs(refTo(type[side]), type[side].schemas, 0));
    visit(roots, [], type.new.schemas[0]!.place, undefined, true);
  }

  const breadth = (type: TypePair): number => conjunctionOf(type.new.schemas).all.length;
  types.toSorted((a, b) => breadth(a) - breadth(b)).forEach(compareType);
  return { findings, sourceBreaks };
}

/** A key that a record only keeps. No writer of that edition sends it, and no reader looks at it. */
function isExtra({ shape }: Held, { fields, shapes }: Part, side: Side): boolean {
  return structureOf(shape).kind === "record" && fields?.[side] === undefined && shapes[side].kind === "any";
}

/** A message without the field means the default. Where one edition has none, or the field is always sent, that may be harmless. */
function defaultChange(fields: Pair<Field>): Difference | undefined {
  const { old, new: next } = both((side) => {
    const { schemas, notes, initial } = fields[side];
    // Of a key that only conditions describe, a default counts where a constructor fills it in.
    return schemas.length > 0 ? notes.default : initial?.value;
  });
  const detail = [old, next].map((value) => (value === undefined ? "" : canonical(value)));
  if (detail[0] === detail[1]) return undefined;
  const change = { kind: "default", detail: detail.join("\n"), atBest: "unproven" } as const;
  if (old === undefined) return { ...change, message: `new default ${quoted(next!)}` };
  if (next === undefined) return { ...change, message: `the default ${quoted(old)} was dropped` };
  const atBest = fields.old.required && fields.new.required ? "unproven" : "breaking";
  return { ...change, atBest, message: `the default changed from ${quoted(old)} to ${quoted(next)}` };
}

/** A reader that holds a double changes the wide integers of a writer that holds them exactly. */
function roundings(held: Pair<Held>, needs: Needs, { reading, solver }: Context): Difference[] {
  const { and, or, not, above, multiple } = reading.terms;
  return needs.map(writerOf).flatMap((writer) => {
    const { shape } = held[writer];
    const isExact = shape.kind === "any" || (shape.kind === "integer" && /wide|64/.test(shape.width));
    if (!isExact || held[opposite(writer)].shape.kind !== "number") return [];
    const isWide = or([above(2n ** 53n, false), not(above(-(2n ** 53n), true))]);
    const answer = solver.find(and([multiple(1), isWide, ...SIDES.map((side) => reading.accepts(held[side].schemas))]));
    if (answer.kind === "none") return [];
    const message = `integers beyond 2^53 are ${writer === "old" ? "now" : "no longer"} rounded to a double`;
    const example = answer.kind === "value" ? answer.value : undefined;
    return { kind: "rounding", message, example, atBest: example === undefined ? "unproven" : "breaking" };
  });
}
