import { guardText, type Lifecycle, type Rule, covers, type Edge, edgesOf } from "../../load/schema.js";
import type { Transition } from "../../model/model.js";
import type { Markup } from "./markup.js";

export interface LifecycleView {
  field: string;
  context?: string;
  diagram: Diagram;
  guards: RuleView[];
  effects: { from: string; to: string; when: string; removes: string; sets: string[] }[];
}

/** A rule or a guard. Its `id` is only letters, digits and `_.-`. */
export interface RuleView {
  id: string;
  rule: string;
  message: string;
}

/** In raw text, which each way of drawing it escapes. */
export interface Diagram {
  states: string[];
  /** With the IDs of the guards that stand on it. */
  edges: { from: string; to: string; guards: string[] }[];
}

export function lifecycleOf({ lifecycle, context }: Transition, markup: Markup): LifecycleView {
  const { code } = markup;
  return {
    field: code(lifecycle.field),
    context: context && markup.link(context.name),
    diagram: diagramOf(lifecycle),
    guards: lifecycle.guards.map((guard) => ruleOf({ ...guard, rule: guardText(guard) }, markup)),
    effects: lifecycle.effects.map(({ from, to, when, remove = [], set = {} }) => ({
      from: from?.map(code).join(", ") ?? "any",
      to: to?.map(code).join(", ") ?? "any",
      when: when === undefined ? "" : code(when),
      removes: remove.map(code).join(", "),
      sets: Object.entries(set).map(([key, value]) => markup.limit(`${key} = ${value}`)),
    })),
  };
}

export function ruleOf({ id, rule, message = "" }: Rule, markup: Markup): RuleView {
  return { id, rule: markup.limit(rule), message: markup.text(message) };
}

function diagramOf(lifecycle: Lifecycle): Diagram {
  const { transitions, guards } = lifecycle;
  const guardsOn = (edge: Edge): string[] => guards.filter((guard) => covers(guard, edge)).map(({ id }) => id);
  const edges = edgesOf(lifecycle).map(([from, to]) => ({ from, to, guards: guardsOn([from, to]) }));
  return { states: [...new Set([...Object.keys(transitions), ...edges.map(({ to }) => to)])], edges };
}

/** States get numbered IDs, since a state's name may be any text, or one of Mermaid's own words. */
export function mermaidLines({ states, edges }: Diagram): string[] {
  const text = (raw: string): string =>
    raw.replace(/[^\p{L}\p{N}_ ,.-]/gu, (character) => `#${character.codePointAt(0)};`) || "#8203;";
  const id = (state: string): string => `s${states.indexOf(state)}`;
  return [
    "stateDiagram-v2",
    ...states.map((state) => `  state "${text(state)}" as ${id(state)}`),
    ...edges.map(
      ({ from, to, guards }) =>
        `  ${id(from)} --> ${id(to)}${guards.length === 0 ? "" : `: ${text(guards.join(", "))}`}`,
    ),
  ];
}
