import { InputData, JSONSchemaInput, quicktypeMultiFile, type LanguageName } from "quicktype-core";
import { pascal, wordsOf } from "../../checks/names.js";
import { header } from "../header.js";
import { outputError } from "../refusal.js";
import type { Target } from "../target.js";
import { repairCSharp, repairKotlin } from "./repairs.js";
import { shapesAsSchema } from "./schema.js";

interface Language {
  /** The one file that it writes. Java names its files itself. */
  file: string;
  options(contractName: string, packageName: string | undefined): Record<string, string | boolean>;
  repair?(lines: string[]): string[];
}

const LANGUAGES: Record<string, Language> = {
  kotlin: {
    file: "Types.kt",
    options: (name, given) => ({ package: given ?? jvmPackage(name) }),
    repair: repairKotlin,
  },
  csharp: {
    file: "Types.cs",
    options: (name, given) => ({
      namespace: given ?? `Contracts.${pascal(name).replace(/^\d/, "_$&")}`,
      "csharp-version": "8",
    }),
    repair: repairCSharp,
  },
  java: { file: "Types.java", options: (name, given) => ({ package: given ?? jvmPackage(name) }) },
};

const WARNING =
  "Types only: nothing here checks the contract, and it need not agree with TypeScript, Rust, Go and Python.";

/** Unchecked types for the language that `output.target` names. */
export const typesOnly: Target = async ({ contract, model, output }) => {
  const { file, options, repair } = LANGUAGES[output.target]!;
  const input = new JSONSchemaInput(undefined);
  // The last slash makes each definition a top-level type. With a URI for each, quicktype would copy what they share.
  const uris = ["contract#/definitions/"];
  const inputData = new InputData();
  try {
    await input.addSource({ name: "", uris, schema: JSON.stringify(shapesAsSchema(model)) });
    inputData.addInput(input);
    const results = await quicktypeMultiFile({
      inputData,
      lang: output.target as LanguageName,
      outputFilename: file,
      rendererOptions: options(model.name, output.package),
    });
    return [...results].map(([path, { lines }]) => ({
      path,
      text: `// ${header(model.name)}\n// ${WARNING}\n\n${(repair?.(lines) ?? lines).join("\n").trim()}\n`,
    }));
  } catch (error) {
    const message = `quicktype can't write this contract's types: ${(error as Error).message}`;
    throw outputError(
      contract,
      output,
      ["target"],
      message,
      "Remove this output, or write it from your own templates.",
    );
  }
};

/** The suffix keeps the name from being a keyword. */
function jvmPackage(contractName: string): string {
  return `${wordsOf(contractName).join("").replace(/^\d/, "_$&")}contract`;
}
