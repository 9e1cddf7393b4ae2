import { groupBy } from "../../load/maps.js";
import type { Table } from "./determinise.js";

/** The smallest equal table. States are in breadth-first order, but those that never lead to another come last. */
export function minimise(table: Table): Table & { firstFinal: number } {
  const { width, next, accepting } = table;
  const blockOf = equivalentStates(table);
  const row = (state: number): number[] => next.slice(state * width, (state + 1) * width);

  const members = new Map<number, number>([[blockOf[0]!, 0]]);
  const moving: number[] = [];
  const final: number[] = [];
  for (const [block, state] of members) {
    const targets = row(state);
    for (const target of targets) if (!members.has(blockOf[target]!)) members.set(blockOf[target]!, target);
    (targets.every((target) => blockOf[target] === block) ? final : moving).push(state);
  }

  const states = [...moving, ...final];
  const numbers = new Map(states.map((state, number) => [blockOf[state]!, number]));
  return {
    width,
    next: states.flatMap((state) => row(state).map((target) => numbers.get(blockOf[target]!)!)),
    accepting: states.map((state) => accepting[state]!),
    firstFinal: moving.length,
  };
}

/** Hopcroft's algorithm. Two states accept the same texts when they end in the same block. */
function equivalentStates({ width, next, accepting }: Table): number[] {
  const incoming = accepting.map((): number[] => []);
  next.forEach((target, edge) => incoming[target]!.push(edge));

  const blockOf = accepting.map(() => 0);
  const blocks = [new Set(accepting.keys())];
  const waiting: number[] = [];

  function split(states: number[]): void {
    for (const [block, inside] of groupBy(states, (state) => blockOf[state])) {
      const rest = blocks[block]!;
      if (inside.length === rest.size) continue;
      for (const state of inside) rest.delete(state);
      // The smaller half takes the new number, and only it has to be looked at again.
      const [smaller, larger] = inside.length < rest.size ? [new Set(inside), rest] : [rest, new Set(inside)];
      blocks[block] = larger;
      for (const state of smaller) blockOf[state] = blocks.length;
      waiting.push(blocks.push(smaller) - 1);
    }
  }

  split([...accepting.keys()].filter((state) => accepting[state]));
  for (let block = waiting.pop(); block !== undefined; block = waiting.pop()) {
    const sources: number[][] = [];
    for (const state of blocks[block]!) {
      for (const edge of incoming[state]!) (sources[edge % width] ??= []).push(Math.floor(edge / width));
    }
    sources.forEach(split);
  }
  return blockOf;
}
