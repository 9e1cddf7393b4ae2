export type Side = "old" | "new";

export type Pair<T> = Record<Side, T>;

export const SIDES = ["old", "new"] as const;

export function both<T>(make: (side: Side) => T): Pair<T> {
  return { old: make("old"), new: make("new") };
}

export function opposite(side: Side): Side {
  return side === "old" ? "new" : "old";
}

/** `backward`: the new reader takes what an old writer sends. `forward`: the old reader takes what a new writer sends. */
export type Direction = "backward" | "forward";

export const DIRECTIONS = ["backward", "forward"] as const;

export function writerOf(direction: Direction): Side {
  return direction === "backward" ? "old" : "new";
}
