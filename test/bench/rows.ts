/** One side-by-side measurement. */
export interface Row {
  /** What is done, such as "Go parse". */
  work: string;
  /** On what, such as "sync, 20 kB, tag last". */
  input: string;
  /** Against what. */
  peer: string;
  /** Tercet's figure and the peer's, in `unit`. Less is better. */
  ours: number;
  theirs: number;
  unit: "ns" | "ms" | "kB" | "MB";
}

export interface BenchOptions {
  /** The corpus folder, for the real documents. */
  corpus?: string;
  /** A pattern that a data set's name must match. */
  sets?: string;
  /** Fewer and shorter rounds, and only the first data sets. */
  quick: boolean;
}

export function ratioOf({ ours, theirs }: Row): number {
  return theirs / ours;
}

export function geomean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
