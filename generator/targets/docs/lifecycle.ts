import type { Page } from "./catalogue.js";

export interface Diagram {
  states: string[];
  /** With the IDs of the guards that stand on it. */
  edges: { from: string; to: string; guards: string[] }[];
}

export function diagramOf({ transitions, guards }: NonNullable<Page["lifecycle"]>): Diagram {
  const edges = Object.entries(transitions).flatMap(([from, next]) =>
    next.map((to) => ({
      from,
      to,
      guards: guards
        .filter((guard) => (guard.from?.includes(from) ?? true) && (guard.to?.includes(to) ?? true))
        .map(({ id }) => id),
    })),
  );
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
