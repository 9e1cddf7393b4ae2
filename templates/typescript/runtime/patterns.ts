export type Matcher = (text: string) => boolean;

/** An escape or a class, and its count if that is small and fixed. */
const TERM = /(\\u....|\\.|\[(?:\\.|[^\]\\])*\])(?:\{(\d\d?)\})?/g;

/** A pattern that was written to take linear time. Counts are spelt out, which the engine runs twice as fast. */
export function linear({ source }: RegExp, maxLength: number = Infinity): Matcher {
  const pattern = new RegExp(source.replace(TERM, (_, term: string, count = "1") => term.repeat(+count)));
  return (text) => text.length <= maxLength && pattern.test(text);
}

/** A deterministic automaton that starts in state 0. `ascii` and `next` are pairs of a count and a repeated value. */
export interface Automaton {
  /** The class of each code point below 128. */
  ascii: number[];
  /** From `starts[i]` up to the next start, code points are of class `classes[i]`. */
  starts: number[];
  classes: number[];
  classCount: number;
  /** For each state, the state that follows on each class. */
  next: number[];
  accepting: number[];
  /** States from this one up never lead to another. */
  firstFinal: number;
}

export function automaton(tables: Automaton): Matcher {
  const { starts, classes, classCount } = tables;
  const ascii = Uint8Array.from(expand(tables.ascii));
  // A state is held as the offset of its row, which saves a multiplication for each character.
  const next = Int32Array.from(expand(tables.next), (state) => state * classCount);
  const final = tables.firstFinal * classCount;
  const accepting = new Uint8Array(next.length);
  for (const state of tables.accepting) accepting[state * classCount] = 1;

  return (text) => {
    let row = 0;
    for (let index = 0, { length } = text; index < length && row < final; index++) {
      const unit = text.charCodeAt(index);
      if (unit < 128) {
        row = next[row + ascii[unit]!]!;
      } else {
        const point = text.codePointAt(index)!;
        if (point > 0xffff) index++;
        row = next[row + classes[countUpTo(starts, point) - 1]!]!;
      }
    }
    return accepting[row] === 1;
  };
}

function expand(pairs: number[]): number[] {
  const values: number[] = [];
  for (let index = 0; index < pairs.length; index += 2) {
    for (let count = pairs[index]!; count > 0; count--) values.push(pairs[index + 1]!);
  }
  return values;
}

/** How many of the ascending `bounds` are at most `point`. */
export function countUpTo(bounds: number[], point: number): number {
  let low = 0;
  for (let high = bounds.length; low < high;) {
    const middle = (low + high) >> 1;
    if (bounds[middle]! <= point) low = middle + 1;
    else high = middle;
  }
  return low;
}
