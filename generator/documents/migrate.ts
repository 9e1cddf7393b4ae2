import { DEFAULT_PATH } from "../contracts.js";
import { ContractError, createEvaluator, type Evaluator } from "../evaluate/index.js";
import { UsageError } from "../load/fault.js";
import { remember } from "../load/maps.js";
import type { Model } from "../model/model.js";
import { nameOf, readDocuments, type DocumentSource, type ReadOptions } from "./read.js";
import { refusalOf, type Refusal } from "./refusal.js";
import { chooseFor, envelopesAt, type Choice } from "./select.js";

/** The outcome of some consecutive documents. */
export interface MigratedBatch {
  /** Valid canonical JSON texts at the current version. */
  documents: string[];
  unmapped: Refusal[];
  /** Whether the file is read as JSON Lines. */
  lines: boolean;
}

export type Migrator = (
  source: DocumentSource,
  options?: Omit<ReadOptions, "maxBytes">,
) => AsyncGenerator<MigratedBatch>;

/** Brings files up to the current version of the contract at `schemas`. Among several, the first tag decides. */
export function createMigrator({ schemas = DEFAULT_PATH }: { schemas?: string } = {}): Migrator {
  const choices = envelopesAt(schemas);
  if (choices.length === 0) {
    throw new UsageError(`No contract in ${schemas} has versioned documents. Set "envelope" in its contract.json.`);
  }
  const maxBytes = Math.max(...choices.map(({ model }) => model.maxBytes));
  const evaluators = new Map<Model, Evaluator>();

  return async function* (source, options) {
    let choice: Choice | undefined;
    for await (const documents of readDocuments(source, { ...options, maxBytes })) {
      if (documents.length === 0) continue;
      choice ??= chooseFor(choices, documents);
      const { model, type } = choice;
      const evaluator = remember(evaluators, model, () => createEvaluator(model));
      const batch: MigratedBatch = { documents: [], unmapped: [], lines: documents[0]!.line !== undefined };
      for (const document of documents) {
        const result = evaluator.migrate(document.input);
        try {
          if (!result.ok) throw result.error;
          batch.documents.push(evaluator.encode(type, result.value));
        } catch (error) {
          // Encoding can still refuse: canonical text may be longer than the contract allows.
          if (!(error instanceof ContractError)) throw error;
          batch.unmapped.push(refusalOf(nameOf(source), document, error));
        }
      }
      yield batch;
    }
  };
}
