import { declaredKeys, itemSchemas, prefixLength } from "../../checks/inference.js";
import type { Schema } from "../../load/schema.js";
import { statedBy } from "../../load/subschemas.js";
import type { Term } from "../../solver/term.js";
import { fingerprintOf } from "../fingerprint.js";
import { both, SIDES, type Pair } from "../sides.js";
import { refusedBy, type Comparison } from "./position.js";
import { quoted } from "./wording.js";

export function compareItems(comparison: Comparison): void {
  const { terms } = comparison.reading;
  const prefix = prefixLength({ parts: [...comparison.own.old, ...comparison.own.new] });
  for (let index = 0; index <= prefix; index++) {
    comparison.descend({
      step: index === prefix ? "*" : String(index),
      ...split(comparison, (parts) => itemSchemas(parts, index)),
      enclose: (term) => (index === prefix ? terms.count(prefix, term, 1) : terms.item(index, term)),
    });
  }
}

/** Compares what the editions say about the keys that neither names. */
export function compareMaps(comparison: Comparison): void {
  const { terms } = comparison.reading;
  const unnamed = terms.not(terms.among(declaredKeys([...comparison.all.old, ...comparison.all.new])));
  const patterns = both((side) =>
    statedBy(comparison.own[side], "patternProperties").flatMap((map) => [...map.keys()]),
  );
  const allPatterns = [...new Set([...patterns.old, ...patterns.new])];

  for (const pattern of allPatterns) {
    const schemas = split(comparison, (parts) => parts.flatMap((part) => part.patternProperties?.get(pattern) ?? []));
    const enclose = (term: Term): Term => terms.some(terms.matches(pattern), term);
    const missing = SIDES.find((side) => !patterns[side].includes(pattern));
    if (missing === undefined) {
      comparison.descend({ step: "*", inCase: `for keys that match ${quoted(pattern)}`, ...schemas, enclose });
      continue;
    }
    const judging = { ...schemas.own, [missing]: restOf(comparison.all[missing]) };
    comparison.report({
      kind: "pattern-keys",
      message: `keys that match ${quoted(pattern)} ${missing === "old" ? "now" : "no longer"} have a schema of their own`,
      detail: fingerprintOf([...schemas.own.old, ...schemas.own.new]),
      focus: (lens) => enclose(refusedBy(judging)(lens)),
      maybeWording: true,
    });
  }

  const others = terms.and([unnamed, terms.not(terms.or(allPatterns.map(terms.matches)))]);
  const rest = split(comparison, restOf);
  const closed = both((side) => rest.own[side].some(({ never }) => never));
  if (!closed.old && !closed.new) {
    comparison.descend({ step: "*", ...rest, enclose: (term) => terms.some(others, term) });
  } else if (closed.old !== closed.new) {
    comparison.report({
      kind: closed.new ? "closed" : "opened",
      message: `keys that aren't declared are ${closed.new ? "now refused" : "no longer refused"}`,
      place: rest.own.new[0]?.place ?? comparison.position.place,
      focus: (lens) => terms.some(others, refusedBy(rest.own)(lens)),
      maybeWording: true,
    });
  }
}

function restOf(parts: Schema[]): Schema[] {
  return parts.flatMap((part) => part.additionalProperties ?? part.unevaluatedProperties ?? []);
}

function split(
  comparison: Comparison,
  select: (parts: Schema[]) => Schema[],
): { own: Pair<Schema[]>; around: Pair<Schema[]> } {
  const own = both((side) => select(comparison.own[side]));
  return { own, around: both((side) => select(comparison.all[side]).filter((schema) => !own[side].includes(schema))) };
}
