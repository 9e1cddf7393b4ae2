import { countUpTo, type Matcher } from "./patterns.js";

/** `bounds` ascend, and alternate between the first code point inside the set and the first outside it. */
export type Run = [min: number, max: number, bounds: number[]];

/** Each run takes as many code points of its set as it can. */
export function runs(sequence: Run[], toEnd: boolean): Matcher {
  return (text) => {
    let index = 0;
    for (const [min, max, bounds] of sequence) {
      let count = 0;
      for (; count < max && index < text.length; count++) {
        const point = text.codePointAt(index)!;
        if (countUpTo(bounds, point) % 2 === 0) break;
        index += point > 0xffff ? 2 : 1;
      }
      if (count < min) return false;
    }
    return !toEnd || index === text.length;
  };
}
