import type { Diagram } from "./lifecycle.js";

const ROW = 46;
const HEIGHT = 28;
const CHARACTER = 8.5;
const BULGE = 20;

export interface Drawing {
  width: number;
  height: number;
  /** What the boxes of all states share. */
  box: { x: number; width: number; height: number; middle: number };
  boxes: { state: string; y: number; baseline: number; isFinal: boolean }[];
  /** One for each edge, in the same order. `guard` is where to mark that it has guards. */
  arrows: { path: string; isBack: boolean; guard?: { x: number; y: number } }[];
}

/** The states stand in a column, which fits a phone. Edges that lead on swing to the right, and those that lead back to the left. */
export function drawingOf({ states, edges }: Diagram): Drawing {
  const width = Math.ceil(Math.max(0, ...states.map((state) => [...state].length)) * CHARACTER) + 32;
  const spanOf = ({ from, to }: Diagram["edges"][number]): number => states.indexOf(to) - states.indexOf(from);
  const reach = (span: number): number => BULGE * (Math.abs(span) + 1);
  const spans = edges.map(spanOf);
  const left = Math.max(2, ...spans.filter((span) => span < 0).map(reach));
  const right = Math.max(2, ...spans.filter((span) => span >= 0).map(reach));
  const top = (state: string): number => 2 + states.indexOf(state) * ROW;
  return {
    width: left + width + right,
    height: (states.length - 1) * ROW + HEIGHT + 4,
    box: { x: left, width, height: HEIGHT, middle: left + width / 2 },
    boxes: states.map((state) => ({
      state,
      y: top(state),
      baseline: top(state) + 19,
      isFinal: !edges.some(({ from }) => from === state),
    })),
    arrows: edges.map((edge) => {
      const span = spanOf(edge);
      const isBack = span < 0;
      const [x, swing] = isBack ? [left, left - reach(span)] : [left + width, left + width + reach(span)];
      // An edge leaves from the side that faces where it goes, so that it doesn't cover those that arrive.
      const [start, end] = span > 0 ? [top(edge.from) + 21, top(edge.to) + 9] : [top(edge.from) + 7, top(edge.to) + 19];
      const guard = edge.guards.length === 0 ? undefined : { x: (x + 3 * swing) / 4, y: (start + end) / 2 };
      return { path: `M${x} ${start}C${swing} ${start} ${swing} ${end} ${x} ${end}`, isBack, guard };
    }),
  };
}
