/**
 * The way to a schema, as names in PascalCase with spaces between them: `Order Lines Item`. It starts at the nearest schema
 * that has a name of its own.
 */
export type NamePath = string;

/** A longer name drops steps from its middle. */
const LONGEST = 48;

/** Steps that say little between two others. */
const FILLERS = new Set(["Item", "Value", "Object", "Array"]);

export function isTooLong(name: string): boolean {
  return name.length > LONGEST;
}

export function below(path: NamePath, step: string): NamePath {
  return step === "" ? path : `${path} ${step}`;
}

/** The best name for a path. */
export function spell(path: NamePath): string {
  const steps = path.split(" ");
  const whole = withoutStutter(steps);
  if (!isTooLong(whole) || steps.length === 1) return whole;
  for (const way of shortenings(steps)) if (!isTooLong(withoutStutter(way))) return withoutStutter(way);
  return whole;
}

/** All the names that a path may go by, best first. */
export function spellingsOf(path: NamePath): string[] {
  const steps = path.split(" ");
  if (steps.length === 1) return steps;
  const [best, whole] = [spell(path), withoutStutter(steps)];
  const shorter = isTooLong(whole) ? shortenings(steps).map(withoutStutter) : [];
  // A step that only repeats its parent leaves the parent's name, which may be taken.
  const repeats = whole === withoutStutter(steps.slice(0, -1));
  const apart = repeats ? [best + (best.endsWith("Value") ? "Entry" : "Value")] : [];
  return [...new Set([best, ...apart, ...shorter.filter((name) => !isTooLong(name)), whole, steps.join("")])];
}

function shortenings(steps: string[]): string[][] {
  const [first, last] = [steps[0]!, steps.at(-1)!];
  const middle = steps.slice(1, -1).filter((step) => !FILLERS.has(step));
  // A last step such as `Item` needs the one before it.
  const end = FILLERS.has(last) ? [...middle.splice(-1), last] : [last];
  const tails = [...middle.keys()].map((index) => [...middle.slice(index), ...end]);
  return [
    ...tails.map((tail) => [first, ...tail]),
    ...middle.map((step) => [first, step, ...end]),
    [first, ...end],
    ...fitted(first, [...middle, ...end].map(lastWords)),
    ...fitted(first, end.map(lastWords)),
    ...tails,
    ...middle.map((step) => [step, ...end]),
    end,
  ].filter((way) => way.join("").length > 8 && /^\p{Lu}/u.test(way[0]!));
}

/** Long names differ at their ends, so the first step gives up words from its start until the rest fits. */
function fitted(first: string, rest: string[]): string[][] {
  const words = wordsIn(first);
  const starts = [...words.keys()].slice(0, -1).map((index) => words.slice(index).join(""));
  const room = LONGEST - withoutStutter(rest).length;
  const start = starts.find(({ length }) => length <= room);
  return start === undefined ? [] : [[start, ...rest]];
}

function lastWords(step: string): string {
  const words = wordsIn(step);
  return words.length > 2 ? words.at(-1)! : step;
}

function wordsIn(step: string): string[] {
  // Unicode properties make a search several times slower.
  return step.match(/^\w*$/.test(step) ? /[A-Z]+[^A-Z]*|[^A-Z]+/g : /\p{Lu}+\P{Lu}*|\P{Lu}+/gu) ?? [];
}

/** `Order` and `OrderLines` give `OrderLines`, and `Items` and `Item` give `Item`. */
function withoutStutter(steps: string[]): string {
  if (steps.length === 1) return steps[0]!;
  const words: string[] = [];
  for (const step of steps) {
    const next = wordsIn(step);
    if (words.length > 1 && words.at(-1) === `${step}s`) words.pop();
    let shared = Math.min(words.length, next.length);
    while (shared > 0 && !next.slice(0, shared).every((word, index) => word === words.at(index - shared))) shared--;
    words.push(...next.slice(shared));
  }
  return words.join("");
}
