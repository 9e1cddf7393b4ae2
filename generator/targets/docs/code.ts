import type { Model } from "../../model/model.js";

/** What the docs show of the code targets. */
export interface Code {
  languages: Language[];
  /** A JavaScript expression: a function of a type's name and a text, that parses as the generated TypeScript does. */
  parser: string;
}

export interface Language {
  title: string;
  /** The code of each type, by its name. */
  declarations: Map<string, string>;
  /** A field with one possible value is left out of its types. */
  omitsFixed: boolean;
}

const DECLARATION = /^(?:export (?:interface|type|const)|pub (?:struct|enum|type)|type) (\p{ID_Continue}+)/u;
const COMMENT = /^\s*(\/\/|\/?\*)/;
const ATTRIBUTE = /^\s*#\[/;

/**
 * The code for each page, from a file of types in which declarations start in the first column. Comments repeat the page,
 * and are left out. A declaration that has no page, such as the interface of a union in Go, stays with the type before
 * it, and keeps its comment.
 */
export function declarationsIn(file: string, { types }: Model): Map<string, string> {
  const declarations = new Map(types.map(({ name }) => [name, [] as string[]]));
  // Go has its own way with initialisms: `OrderId` is `OrderID` there.
  const byLowerCase = new Map([...declarations].map(([name, own]) => [name.toLowerCase(), own]));
  let lines: string[] | undefined;
  let comment: string[] = [];
  for (const line of file.split("\n")) {
    if (COMMENT.test(line)) comment.push(line);
    else if (line.trim() !== "" && !ATTRIBUTE.test(line)) {
      const name = DECLARATION.exec(line)?.[1];
      if (name !== undefined) {
        const own = declarations.get(name) ?? byLowerCase.get(name.toLowerCase());
        const isRespelling = line.toLowerCase().endsWith(`${name} = ${name}`.toLowerCase());
        lines = own ?? (isRespelling ? undefined : lines);
        if (lines?.length) lines.push("", ...(own === undefined ? comment : []));
      }
      lines?.push(line);
      comment = [];
    }
  }
  return new Map([...declarations].map(([name, own]) => [name, own.join("\n")]));
}
