import { allowedKinds } from "../../checks/inference.js";
import type { Schema } from "../../load/schema.js";
import { flatten } from "../../load/subschemas.js";
import { classOfAll } from "../../solver/meaning/equivalence.js";
import type { Reading } from "../../solver/meaning/reading.js";
import type { Term } from "../../solver/term.js";
import type { Context } from "../context.js";
import type { TypePair } from "../pairing.js";
import { both, type Pair } from "../sides.js";
import { compareClauses } from "./clauses.js";
import { compareItems, compareMaps } from "./collections.js";
import { compareConditions } from "./conditions.js";
import { compareEnums, compareOpenness } from "./enums.js";
import { compareFields } from "./fields.js";
import type { Finding, Lens } from "./finding.js";
import { refusedBy, type Position, type Comparison } from "./position.js";
import { compareUnions, compareWithUnion } from "./unions.js";

/** A use of schemas whose changes are reported elsewhere: at another type, or at an earlier path of this one. */
export interface Link {
  to: TypePair;
  schemas: Pair<Schema[]>;
  /** It describes the whole value, as a branch or a base. */
  whole: boolean;
  /** It points to an earlier path. */
  isRepeat?: true;
  enclose: Position["enclose"];
}

/** Past this many changed positions in one type, what is left is reported as one change. */
const MAX_POSITIONS = 20_000;

/** Lists how a type's two editions differ. It only describes: the solver decides what matters, and what was missed. */
export function differencesOf(type: TypePair, context: Context): { findings: Finding[]; links: Link[] } {
  const { reading, solver, typesAt, envelope } = context;
  const findings: Finding[] = [];
  const links: Link[] = [];
  const entered = new Set<string>();

  function typesIn(schemas: Schema[]): TypePair[] {
    const parts = flatten(schemas);
    const isAmong = ({ schemas: wanted }: TypePair["old"]): boolean => wanted.every((part) => parts.includes(part));
    return parts.flatMap((part) => typesAt.get(part) ?? []).filter((pair) => isAmong(pair.old) || isAmong(pair.new));
  }

  function visit(position: Position, isTop: boolean): void {
    if (isWrittenAlike(position.own, reading) || entered.size > MAX_POSITIONS) return;
    const enclose = (term: Term, lens: Lens): Term => {
      if (lens.ignoresWhole) return position.enclose(term, lens);
      const refused = refusedBy(both((side) => [...position.own[side], ...position.around[side]]))(lens);
      return position.enclose(reading.terms.and([term, refused]), lens);
    };
    const used = both((side) => typesIn(position.own[side]));
    const shared = used.old.filter((pair) => used.new.includes(pair) && !(isTop && pair === type));
    for (const pair of shared) {
      const schemas = both((side) => pair[side].schemas);
      if (!isWrittenAlike(schemas, reading))
        links.push({ to: pair, schemas, whole: position.path.length === 0, enclose });
    }
    const elsewhere = both(
      (side) => new Set(flatten([...position.around[side], ...shared.flatMap((pair) => pair[side].schemas)])),
    );
    const own = both((side) => flatten(position.own[side]).filter((part) => !elsewhere[side].has(part)));
    if (own.old.length + own.new.length === 0) return;
    const key = `${own.old.map(({ id }) => id)} ${own.new.map(({ id }) => id)}`;
    if (entered.has(key)) {
      links.push({ to: type, schemas: position.own, whole: false, isRepeat: true, enclose });
      return;
    }
    entered.add(key);

    const place = position.own.new[0]?.place ?? position.place;
    const prefix = position.cases.length === 0 ? "" : `${position.cases.join(", ")}: `;
    compareValues({
      position: { ...position, place },
      own,
      all: both((side) => [...own[side], ...elsewhere[side]]),
      reading,
      solver,
      isEnvelope: isTop && type === envelope,
      typesIn,
      report({ path = [], focus, message, ...rest }) {
        findings.push({
          place,
          ...rest,
          path: [...position.path, ...path],
          message: prefix + message,
          focus: focus && ((lens) => enclose(focus(lens), lens)),
        });
      },
      descend({ step, inCase, enclose: wrap, ...schemas }) {
        const path = step === undefined ? position.path : [...position.path, step];
        const cases = inCase === undefined ? position.cases : [...position.cases, inCase];
        visit({ ...schemas, path, cases, place, enclose: (term, lens) => enclose(wrap(term, lens), lens) }, false);
      },
    });
  }

  const own = both((side) => type[side].schemas);
  visit({ path: [], cases: [], own, around: both(() => []), place: own.new[0]!.place, enclose: (term) => term }, true);
  return { findings, links };
}

export function isWrittenAlike(schemas: Pair<Schema[]>, { classOf }: Reading): boolean {
  return classOfAll(schemas.old, classOf) === classOfAll(schemas.new, classOf);
}

function compareValues(comparison: Comparison): void {
  compareOpenness(comparison);
  if (compareWithUnion(comparison)) return;
  const kinds = both((side) => allowedKinds(comparison.all[side]));
  const shared = kinds.old.filter((kind) => kinds.new.includes(kind));
  if (shared.length === 0) return compareClauses(comparison, (keyword) => keyword === "type");
  if (shared.includes("object")) {
    compareFields(comparison);
    compareMaps(comparison);
  }
  if (shared.includes("array")) compareItems(comparison);
  const covered = [...compareEnums(comparison), ...compareUnions(comparison), ...compareConditions(comparison)];
  compareClauses(comparison, (keyword, schema) =>
    covered.every((done) => done.keyword !== keyword || done.owner !== schema),
  );
}
