import type { Json } from "../load/json.js";
import { secretsIn } from "./keys.js";
import { ENTRIES, withoutDataKeys } from "./maps.js";

/** The part of JSON Schema that quicktype writes. The members of an `anyOf` differ in their JSON type. */
export interface Guess {
  $ref?: string;
  anyOf?: Guess[];
  type?: string;
  enum?: string[];
  items?: Guess;
  properties?: Record<string, Guess>;
  required?: string[];
  additionalProperties?: Guess | false;
  /** On what quicktype gave a name. */
  title?: string;
}

/**
 * quicktype's schema for `samples`, as a graph: each reference is replaced by its target. Only with `enums` does it
 * hold any value of theirs.
 */
export async function guessSchema(name: string, samples: Json[], enums: boolean): Promise<Guess> {
  // It takes a quarter of a second to load, which the library's other users shouldn't pay.
  const { InputData, jsonInputForTargetLanguage, quicktype } = await import("quicktype-core");
  const input = jsonInputForTargetLanguage("schema");
  const texts = withoutDataKeys(samples).map((sample) =>
    JSON.stringify(sample, (_key, value) => (typeof value === "bigint" ? Number(value) : value)),
  );
  await input.addSource({ name, samples: texts });
  const inputData = new InputData();
  inputData.addInput(input);
  // quicktype's idea of a format is looser than the contract's, so formats are settled afterwards.
  const { lines } = await quicktype({
    inputData,
    lang: "schema",
    inferEnums: enums,
    inferMaps: false,
    inferUuids: false,
    inferDateTimes: false,
    inferIntegerStrings: false,
    inferBooleanStrings: false,
    ignoreJsonRefs: true,
  });
  const { definitions, ...root } = JSON.parse(lines.join("\n")) as Guess & { definitions: Record<string, Guess> };
  const secrets = enums ? secretsIn(samples) : new Set<string>();
  const link = (guess: Guess): Guess => {
    if (guess.$ref !== undefined) return definitions[guess.$ref.slice("#/definitions/".length)]!;
    guess.anyOf &&= guess.anyOf.map(link);
    guess.items &&= link(guess.items);
    if (guess.enum?.some((member) => secrets.has(member))) delete guess.enum;
    guess.properties &&= Object.fromEntries(Object.entries(guess.properties).map(([key, each]) => [key, link(each)]));
    return withEntriesAsMap(guess);
  };
  Object.values(definitions).forEach(link);
  return link(root);
}

/** Turns the list that stood in for a map's entries back into a map. It changes `guess`, which others refer to. */
function withEntriesAsMap(guess: Guess): Guess {
  const { [ENTRIES]: entries, ...fields } = guess.properties ?? {};
  if (entries === undefined) return guess;
  guess.additionalProperties = entries.items;
  guess.properties = Object.keys(fields).length === 0 ? undefined : fields;
  guess.required = guess.required?.filter((key) => key !== ENTRIES);
  return guess;
}
