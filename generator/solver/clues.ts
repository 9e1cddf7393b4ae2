import { canonical, isScalar, type Json, type JsonObject } from "../load/json.js";
import { countsOf, groupBy, remember } from "../load/maps.js";
import { WIDE, type Term } from "./term.js";

/** A key, or a key with its value, as text. */
export function clueOf(key: string, tag?: Json): string {
  return canonical(tag === undefined ? [key] : [key, tag]);
}

const NO_CLUE = "";

const filings = new WeakMap<Term, Map<string, Term[]>>();

/** Those parts of a conjunction that may be false of an object, or those of a disjunction that may be true. */
export function decisiveParts(term: Term & { terms: Term[] }, object: JsonObject): Term[] {
  const filed = remember(filings, term, () => {
    const needs = new Map(term.terms.map((part) => [part, cluesNeeded(part, term.op === "or")]));
    const counts = countsOf([...needs.values()].flat());
    const byRarity = (a: string, b: string): number => counts.get(a)! - counts.get(b)!;
    return groupBy(term.terms, (part) => needs.get(part)!.sort(byRarity)[0] ?? NO_CLUE);
  });
  const clues = Object.entries(object).flatMap(([key, value]) => [
    clueOf(key),
    ...(isScalar(value) ? [clueOf(key, value)] : []),
  ]);
  return [NO_CLUE, ...clues].flatMap((clue) => filed.get(clue) ?? []);
}

/** What an object must have for the term to be true of it, or false. */
function cluesNeeded(whole: Term, wanted: boolean): string[] {
  const keys: string[] = [];
  const tags = new Map<string, Json | undefined>();
  function visit(term: Term, truth: boolean): void {
    if (term.op === "not") return visit(term.term, !truth);
    if (term.op === "member" && truth) keys.push(term.key);
    else if (term.op === "member" && term.term.op === "not") tags.set(term.key, onlyValue(term.term.term));
    if ((term.op !== "and" && term.op !== "or") || term.terms.length >= WIDE) return;
    // A part that only lets other kinds of value through is no way out for an object.
    const ways = term.terms.filter((part) => !isObjectAtom(truth ? part.dual : part));
    if ((term.op === "and") === truth || ways.length === 1) for (const way of ways) visit(way, truth);
  }
  visit(whole, wanted);
  return keys.map((key) => clueOf(key, isScalar(tags.get(key)) ? tags.get(key) : undefined));
}

function isObjectAtom(term: Term | undefined): boolean {
  return term?.op === "kind" && term.kind === "object";
}

/** The one scalar that the term allows, if it lists just one. */
export function onlyValue(term: Term): Json | undefined {
  if (term.op === "later") return onlyValue(term.force());
  const among = (term.op === "and" ? term.terms : [term]).find(({ op }) => op === "among");
  return among?.op === "among" && among.values.size === 1 ? among.values.values().next().value : undefined;
}
