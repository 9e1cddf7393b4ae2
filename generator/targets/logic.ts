/** Code that is true or false. `joiner` is its loosest operator, if that is the language's "and" or "or". */
export interface Condition {
  code: string;
  joiner?: string;
}

/** One or more conditions, with brackets around those that have the other joiner. */
export function join(joiner: string, parts: Condition[]): Condition {
  if (parts.length === 1) return parts[0]!;
  const codes = parts.map((part) => ((part.joiner ?? joiner) === joiner ? part.code : `(${part.code})`));
  return { code: codes.join(` ${joiner} `), joiner };
}
