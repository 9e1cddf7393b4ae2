import { CharSet, DFA } from "refa";
import { remember } from "../../load/memo.js";
import { automatonOf, classSets } from "./automaton.js";
import { complement, intersection, LAST_CODE_POINT } from "./code-points.js";
import type { Automaton } from "./matcher.js";
import { parsePattern } from "./regex.js";

const MAX_STATES = 4096;
const SCALARS = complement([[0xd800, 0xdfff]]);

const automata = new Map<string, Automaton | null>();

/**
 * The whole texts in which the pattern is found, over code points and without surrogates, unless the pattern is not
 * regular or its automaton is too large. The caller may change the result.
 */
export function languageOf(source: string): DFA | undefined {
  const automaton = remember(automata, source, () => automatonOf(parsePattern(source), MAX_STATES) ?? null);
  if (!automaton) return undefined;

  const none = CharSet.empty(LAST_CODE_POINT);
  const sets = classSets(automaton).map((set) =>
    none.union(intersection(set, SCALARS).map(([min, max]) => ({ min, max }))),
  );
  const builder = new DFA.Builder(DFA.nodeFactory);
  const nodes = automaton.accepting.map((_, state) => (state === 0 ? builder.initial : builder.createNode()));
  const isDead = (state: number): boolean => state >= automaton.firstFinal && !automaton.accepting[state];
  nodes.forEach((node, state) => {
    if (automaton.accepting[state]) builder.makeFinal(node);
    sets.forEach((set, owner) => {
      const target = automaton.next[state * automaton.classCount + owner]!;
      if (!set.isEmpty && !isDead(target)) builder.linkNodes(node, nodes[target]!, set);
    });
  });
  const language = DFA.fromBuilder(builder, { maxCharacter: LAST_CODE_POINT });
  language.removeUnreachable();
  return language;
}
