const compiled = new Map<string, RegExp>();

/** A pattern under the wire rules: with the `u` flag, or without it if only that parses. Throws a `SyntaxError`. */
export function toRegExp(source: string): RegExp {
  let regex = compiled.get(source);
  if (regex === undefined) {
    try {
      regex = new RegExp(source, "u");
    } catch {
      regex = new RegExp(source);
    }
    compiled.set(source, regex);
  }
  return regex;
}

/** Why `source` is not a pattern, if it isn't. */
export function patternProblem(source: string): string | undefined {
  try {
    toRegExp(source);
    return undefined;
  } catch (error) {
    return (error as Error).message.split(": ").at(-1);
  }
}
