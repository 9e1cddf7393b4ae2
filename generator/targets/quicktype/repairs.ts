/** Corrections to what quicktype writes, which none of its options makes. */

/** Jackson no longer has the class that quicktype extends. And in every other language, undeclared keys are dropped. */
export function repairKotlin(lines: string[]): string[] {
  return lines.flatMap((line) =>
    line.startsWith("    propertyNamingStrategy = ")
      ? [
          line.replace("PropertyNamingStrategy.PropertyNamingStrategyBase", "PropertyNamingStrategies.NamingBase"),
          "    disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)",
        ]
      : line,
  );
}

/** Each type gets an overload of `ToJson`, though two may be one type to C#, as `string` and `string?` are. */
export function repairCSharp(lines: string[]): string[] {
  const declared = lines.flatMap((line) => /^\s*public (?:partial struct|enum) (\w+)/.exec(line)?.[1] ?? []);
  const valueTypes = new Set(["bool", "long", "double", ...declared]);
  const overloads = new Set<string>();
  return lines.filter((line) => {
    const parameter = /^\s*public static string ToJson\(this (.+?) self\)/.exec(line)?.[1];
    if (parameter === undefined) return true;
    const type = parameter.replace(/(\w*)\?/g, (nullable, name) => (valueTypes.has(name) ? nullable : name));
    return !overloads.has(type) && overloads.add(type);
  });
}
