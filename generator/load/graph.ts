import { groupByEach } from "./maps.js";

// These walks keep their own stack, since a contract can chain thousands of types.

export type Edges<T> = (node: T) => Iterable<T>;

/** `roots`, and everything that they lead to. */
export function reachable<T>(roots: Iterable<T>, edges: Edges<T>): Set<T> {
  const found = new Set(roots);
  for (const node of found) for (const next of edges(node)) found.add(next);
  return found;
}

/** `goals`, and those of `nodes` that lead to one. */
export function reaching<T>(nodes: Iterable<T>, edges: Edges<T>, goals: Iterable<T>): Set<T> {
  const found = [...goals];
  if (found.length === 0) return new Set();
  return reachable(found, reversed(nodes, edges));
}

/** From each node to those of `nodes` that lead straight to it. */
export function reversed<T>(nodes: Iterable<T>, edges: Edges<T>): (node: T) => T[] {
  const sources = groupByEach(nodes, edges);
  return (node) => sources.get(node) ?? [];
}

/** The strongly connected components, each listed after all that it leads to. */
export function components<T>(nodes: Iterable<T>, edges: Edges<T>): T[][] {
  const found: T[][] = [];
  const order = new Map<T, number>();
  const unassigned: T[] = [];
  const stack: { node: T; next: Iterator<T>; low: number; start: number }[] = [];
  const enter = (node: T): void => {
    stack.push({ node, next: edges(node)[Symbol.iterator](), low: order.size, start: unassigned.push(node) - 1 });
    order.set(node, order.size);
  };
  for (const root of nodes) {
    if (!order.has(root)) enter(root);
    for (let frame = stack.at(-1); frame !== undefined; frame = stack.at(-1)) {
      const step = frame.next.next();
      if (!step.done) {
        if (order.has(step.value)) frame.low = Math.min(frame.low, order.get(step.value)!);
        else enter(step.value);
        continue;
      }
      stack.pop();
      if (frame.low < order.get(frame.node)!) {
        stack.at(-1)!.low = Math.min(stack.at(-1)!.low, frame.low);
        continue;
      }
      const component = unassigned.splice(frame.start);
      for (const node of component) order.set(node, Infinity);
      found.push(component);
    }
  }
  return found;
}

/** The components that hold a cycle. */
export function cycles<T>(nodes: Iterable<T>, edges: Edges<T>): T[][] {
  return components(nodes, edges).filter((component) => isCycle(component, edges));
}

export function isCycle<T>([first, ...others]: T[], edges: Edges<T>): boolean {
  return others.length > 0 || [...edges(first!)].includes(first!);
}

/** Nodes without which a component has no cycle: whatever its order, each cycle somewhere leads back to an earlier node. */
export function breakersOf<T>(component: T[], edges: Edges<T>): T[] {
  const earlier = new Set<T>();
  return component.flatMap((node) => {
    earlier.add(node);
    return [...edges(node)].filter((next) => earlier.has(next));
  });
}
