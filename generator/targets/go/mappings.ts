import { readdirSync } from "node:fs";
import { rangeOfFormat } from "../../checks/keywords/numbers.js";
import { pascal, settle } from "../../checks/names.js";
import { groupBy } from "../../load/maps.js";
import { packagePath } from "../../load/package.js";
import type { Mapping, Model, NamedType, Shape } from "../../model/model.js";
import { layersIn, withoutAlias } from "../../model/references.js";
import { refuseSpelling, refuseConversion } from "../refusal.js";
import { readTemplateFile } from "../templates.js";
import { KEYWORDS, PREDECLARED, quote } from "./syntax.js";

/** An entry of `types`, as Go code. */
export interface GoMapping {
  type: string;
  /** The import that the type needs, and those of the conversion. Each is a line of an import block. */
  typeImports: string[];
  imports: string[];
  /** The variable that holds the runtime's conversion, and its value. */
  variable: string;
  conversion: string;
}

/** A package's path, then an exported name and perhaps a method. Without a path, a name in the generated package. */
const QUALIFIED = /^(\w[\w.~-]*?(?:\/[\w.~-]+?)*?)\.([A-Z]\w*(?:\.[A-Z]\w*)?)$/;
const LOCAL = /^[A-Za-z]\w*(?:\.[A-Za-z]\w*)?$/;
const BUILT_IN = /^(?:u?int(?:8|16|32|64)?|float(?:32|64)|bool|\[\]byte|time\.(?:Time|Duration))$/;

/** What an import can't be called: the runtime's top-level names, and those that stand beside it in `api.go`. */
function namesInPackage(): string[] {
  const files = readdirSync(packagePath("templates", "go/runtime"));
  const runtime = files.map((file) => readTemplateFile(`go/runtime/${file}`)).join("");
  const single = runtime.match(/(?<=^(?:func|type|var|const) )\w+(?:, \w+)*/gm)!;
  const grouped = runtime
    .match(/^(?:var|const) \([^]*?^\)/gm)!
    .join("")
    .match(/(?<=^\t)\w+(?:, \w+)*/gm)!;
  return ["init", "fmt", "slog", "v", ...[...single, ...grouped].flatMap((names) => names.split(", "))];
}

/** The runtime's functions for the types that work by name alone, from a string of some format. */
function usualFunctions(type: string, format: string | undefined, spell: (name: string) => string): string | undefined {
  if (type === "time.Time" && format === "date-time") return "instantOf, instantText";
  if (type === "time.Time" && format === "date") return "dateOf, dateText";
  if (type === "[]byte" && format === "byte") return "bytesOf, bytesText";
  if (/^u?int\d*$/.test(type) && rangeOfFormat(format)) return `digitsOf[${type}], digitsText[${type}]`;
  if (type === "github.com/google/uuid.UUID") return `${spell("github.com/google/uuid.Parse")}, ${spell(type)}.String`;
  if (type !== "github.com/shopspring/decimal.Decimal") return undefined;
  return `decimalsBy(${spell("github.com/shopspring/decimal.NewFromString")}), decimalText[${spell(type)}]`;
}

export function mapTypes(model: Model, nameOf: (type: NamedType) => string): Map<Mapping, GoMapping> {
  const used = groupBy(model.types.flatMap(layersIn), ({ mapped }) => mapped);
  if (used.size === 0) return new Map();
  const references = [...used.keys()].flatMap(({ type, decode = "", encode = "" }) => [type, decode, encode]);
  const paths = [...new Set(references.flatMap((text) => QUALIFIED.exec(text.replace(/^\*/, ""))?.[1] ?? []))];
  const claims = paths.map((path) => {
    const name = packageNameAt(path);
    return { names: [name, `${name}pkg`], rank: Number(path.includes(".")), identity: path };
  });
  const aliases = settle(claims, [...KEYWORDS, ...PREDECLARED, ...namesInPackage()]);
  const variables = settle([...used.keys()].map(({ from }) => ({ names: [pascal(from)], rank: 0, identity: from })));

  const printed = [...used].map(([mapping, shapes], index): [Mapping, GoMapping] => {
    const imports = new Set<string>();
    const spell = (reference: string): string => {
      const [, path, name] = QUALIFIED.exec(reference) ?? [];
      if (path === undefined) {
        if (LOCAL.test(reference) && !KEYWORDS.includes(reference) && !/^[a-z]\w*\./.test(reference)) return reference;
        refuseSpelling(mapping, reference, "is not a Go name", "example.com/shop/money.Money");
      }
      const alias = aliases[paths.indexOf(path)]!;
      imports.add(`${alias === path.split("/").at(-1) ? "" : `${alias} `}${quote(path)}`);
      return `${alias}.${name}`;
    };
    const [, star, bare] = /^(\*?)(.*)$/s.exec(mapping.type)!;
    const type = mapping.type === "[]byte" ? mapping.type : star + spell(bare!);
    const typeImports = [...imports];
    const conversion = conversionOf(mapping, shapes.at(-1)!, type, spell, nameOf);
    const variable = `conversion${variables[index]}`;
    return [mapping, { type, typeImports, imports: [...imports], variable, conversion }];
  });
  return new Map(printed);
}

function conversionOf(
  mapping: Mapping,
  shape: Shape,
  type: string,
  spell: (name: string) => string,
  nameOf: (type: NamedType) => string,
): string {
  const named = shape.kind === "ref" ? withoutAlias(shape.type) : undefined;
  const start = `${quote(type)}, ${named?.holdsSensitive ?? false}`;
  const { decode, encode } = mapping;
  if (decode !== undefined && encode !== undefined)
    return `byFunctions[${named ? nameOf(named) : "string"}, ${type}](${start}, ${spell(decode)}, ${spell(encode)})`;
  const json = named?.definition.kind === "wrapper" ? named.definition.shape : shape;
  const usual = json.kind === "string" ? usualFunctions(mapping.type, json.format, spell) : undefined;
  if (usual !== undefined) return `byFunctions[string, ${type}](${start}, ${usual})`;
  if (json.kind === "string" && BUILT_IN.test(mapping.type)) {
    const fix =
      'Use time.Time for "date-time" or "date", []byte for "byte" or int64 for "int64", or name "decode" and "encode".';
    refuseConversion(mapping, fix);
  }
  return `byHooks[${type}](${start})`;
}

/** `gopkg.in/yaml.v3` gives `yaml`, and `example.com/go-money/v2` gives `money`. */
function packageNameAt(path: string): string {
  const last = path
    .replace(/[./]v\d+$/, "")
    .split("/")
    .at(-1)!;
  const name = last.toLowerCase().replace(/^go-|[^a-z0-9]/g, "");
  return /^[a-z]/.test(name) ? name : `pkg${name}`;
}

/** The lines of an import block, in gofmt's order. */
export function importLines(imports: string[]): string[] {
  const pathOf = (line: string): string => line.slice(line.indexOf('"') + 1, -1);
  return [...new Set(imports)].sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
}
