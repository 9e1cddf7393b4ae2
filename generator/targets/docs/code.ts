/** What the docs show of the code targets. */
export interface Code {
  /** By language, the text of its file of types. */
  types: Record<string, string>;
  /** A JavaScript expression: a function of a type's name and a text, that parses as the generated TypeScript does. */
  parser: string;
}

/** The declarations in a file of types, by name and without comments. Each language starts them in the first column. */
export function declarationsIn(file: string): Map<string, string> {
  const declarations = new Map<string, string>();
  let name: string | undefined;
  for (const line of file.split("\n")) {
    if (/^\s*(\/\/|\/?\*|#\[|$)/.test(line)) continue;
    name = /^(?:export (?:interface|type|const)|pub (?:struct|enum|type)|type) (\w+)/.exec(line)?.[1] ?? name;
    if (name !== undefined)
      declarations.set(name, declarations.has(name) ? `${declarations.get(name)}\n${line}` : line);
  }
  return declarations;
}
