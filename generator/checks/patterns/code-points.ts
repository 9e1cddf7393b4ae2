import type { CodePoints } from "./matcher.js";

export const LAST_CODE_POINT = 0x10ffff;
export const ANY: CodePoints = [[0, LAST_CODE_POINT]];

/** The set of the ranges, which may overlap and come in any order. */
export function union(ranges: CodePoints): CodePoints {
  const merged: CodePoints = [];
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

export function complement(set: CodePoints): CodePoints {
  const gaps: CodePoints = [];
  let next = 0;
  for (const [first, last] of set) {
    if (first > next) gaps.push([next, first - 1]);
    next = last + 1;
  }
  if (next <= LAST_CODE_POINT) gaps.push([next, LAST_CODE_POINT]);
  return gaps;
}

export function intersection(a: CodePoints, b: CodePoints): CodePoints {
  return complement(union([...complement(a), ...complement(b)]));
}

export function includes(set: CodePoints, point: number): boolean {
  return set.some(([first, last]) => first <= point && point <= last);
}

/** No text holds a surrogate, and Rust can't spell one, so no range may start or end on one. */
export function withScalarEnds(set: CodePoints): CodePoints {
  const surrogates: CodePoints = [[0xd800, 0xdfff]];
  const spans = includes(set, 0xd7ff) && includes(set, 0xe000);
  return spans ? union([...set, ...surrogates]) : intersection(set, complement(surrogates));
}
