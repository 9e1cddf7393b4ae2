import { createEvaluator } from "../evaluate/index.js";
import type { JsonObject } from "../load/json.js";
import { nameOf, readDocuments, type DocumentSource, type ReadOptions } from "./read.js";
import { refusalOf, type Refusal } from "./refusal.js";
import { chooseFor, choicesAt, messagesOf, type Choice } from "./select.js";

export interface ValidateOptions extends Omit<ReadOptions, "maxBytes"> {
  /** Receives the failing documents as they are found. Reading waits for it. */
  onRefusals?: (refusals: Refusal[]) => void | Promise<void>;
}

/** What one file held. */
export interface Validation {
  file: string;
  /** Whether it was read as JSON Lines. */
  lines: boolean;
  invalid: number;
  /** The valid documents, by type, and by version if they are messages. */
  valid: Tally[];
}

export interface Tally {
  type: string;
  version?: string;
  count: number;
}

export type Validator = (source: DocumentSource, options?: ValidateOptions) => Promise<Validation>;

/** A tolerant contract accepts any number of versions, and memory has to stay bounded. */
const MAX_VERSIONS = 100;

/**
 * Checks files against the type called `type` among the contracts at `schemas`, or against the root. If that leaves
 * several contracts, the tag of each file's first document decides.
 */
export function createValidator({ schemas = "schemas", type }: { schemas?: string; type?: string } = {}): Validator {
  const choices = choicesAt(schemas, type);
  const maxBytes = Math.max(...choices.map(({ model }) => model.maxBytes));
  const evaluators = new Map<Choice, ReturnType<typeof createEvaluator>>();

  return async (source, options = {}) => {
    const file = nameOf(source);
    let [lines, invalid] = [true, 0];
    let choice: Choice | undefined;
    let tally: ReturnType<typeof createTally> | undefined;
    for await (const documents of readDocuments(source, { ...options, maxBytes })) {
      if (documents.length === 0) continue;
      lines = documents[0]!.line !== undefined;
      choice ??= chooseFor(choices, documents);
      tally ??= createTally(choice);
      if (!evaluators.has(choice)) evaluators.set(choice, createEvaluator(choice.model));
      const evaluator = evaluators.get(choice)!;
      const refusals: Refusal[] = [];
      for (const document of documents) {
        const result = evaluator.parse(choice.type, document.input);
        if (result.ok) tally.add(result.value);
        else refusals.push(refusalOf(file, document, result.error));
      }
      invalid += refusals.length;
      if (refusals.length > 0) await options.onRefusals?.(refusals);
    }
    return { file, lines, invalid, valid: tally?.all() ?? [] };
  };
}

function createTally({ model, type }: Choice): { add(value: unknown): void; all(): Tally[] } {
  const { envelope } = model;
  const messages = messagesOf(model);
  if (envelope === undefined || !(type === envelope.root || [...messages.values()].includes(type))) {
    const only: Tally = { type: type.name, count: 0 };
    return { add: () => void only.count++, all: () => (only.count === 0 ? [] : [only]) };
  }
  const byType = new Map<string, Map<string | undefined, Tally>>();
  return {
    add(value) {
      const { name } = messages.get((value as JsonObject)[envelope.tag]) ?? type;
      const versions = byType.get(name) ?? byType.set(name, new Map()).get(name)!;
      let version = (value as JsonObject)[envelope.versionField] as string | undefined;
      if (versions.size >= MAX_VERSIONS && !versions.has(version)) version = undefined;
      (versions.get(version) ?? versions.set(version, { type: name, version, count: 0 }).get(version)!).count++;
    },
    all: () => [...byType.values()].flatMap((versions) => [...versions.values()]),
  };
}
