import { remember } from "../../load/maps.js";
import type { Node } from "./graph.js";

/** A condition on the rest of a text. Equal formulas are one object. */
export type Formula = { id: number; holdsAtEnd: boolean } & (
  | { op: "true" | "false" | "atEnd" }
  /** The next letter is one of `letters`, and `next` matches after it. */
  | { op: "letter"; letters: number[]; next: Node }
  | { op: "not"; part: Formula }
  | { op: "all" | "any"; parts: Formula[] }
);

export const FALSE: Formula = { id: 0, op: "false", holdsAtEnd: false };
export const TRUE: Formula = { id: 1, op: "true", holdsAtEnd: true };
export const AT_END: Formula = { id: 2, op: "atEnd", holdsAtEnd: true };

export interface Formulas {
  letter(node: Node & { op: "letter" }): Formula;
  not(part: Formula): Formula;
  join(op: "all" | "any", parts: Formula[]): Formula;
}

export function createFormulas(spend: (cost: number) => void): Formulas {
  let count = 3;
  const letters = new Map<Node, Formula>();
  const negations = new Map<Formula, Formula>([
    [TRUE, FALSE],
    [FALSE, TRUE],
  ]);
  const joins = new Map<string, Formula>();

  return {
    letter: (node) =>
      remember(letters, node, () => ({
        id: count++,
        op: "letter",
        holdsAtEnd: false,
        letters: node.letters,
        next: node.next,
      })),

    not(part) {
      if (part.op === "not") return part.part;
      return remember(negations, part, () => ({ id: count++, op: "not", holdsAtEnd: !part.holdsAtEnd, part }));
    },

    join(op, given) {
      if (given.length === 1) return given[0]!;
      const neutral = op === "all" ? TRUE : FALSE;
      const decisive = op === "all" ? FALSE : TRUE;
      const distinct = new Set<Formula>();
      for (const part of given) {
        if (part === decisive) return decisive;
        const inner = part.op === op ? part.parts : [part];
        spend(inner.length);
        for (const member of inner) if (member !== neutral) distinct.add(member);
      }
      const parts = [...distinct].sort((a, b) => a.id - b.id);
      if (parts.length < 2) return parts[0] ?? neutral;
      return remember(joins, op + parts.map(({ id }) => id).join(), () => {
        const holdsAtEnd =
          op === "all" ? parts.every((part) => part.holdsAtEnd) : parts.some((part) => part.holdsAtEnd);
        return { id: count++, op, holdsAtEnd, parts };
      });
    },
  };
}
