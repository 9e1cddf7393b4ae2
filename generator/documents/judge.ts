import { createEvaluator } from "../evaluate/index.js";
import type { JsonObject } from "../load/json.js";
import { remember } from "../load/maps.js";
import { documentsOf, type Piece } from "./read.js";
import { refusalOf, type Refusal } from "./refusal.js";
import { messagesOf, type Choice } from "./select.js";

/** How many valid documents there are of a type, and of a version if they are messages. */
export interface Tally {
  type: string;
  version?: string;
  count: number;
}

/** What a piece of a file holds. Its lines count from the start of the piece. */
export interface Verdicts {
  /** Whether it is JSON Lines. */
  lines: boolean;
  lineCount: number;
  valid: Tally[];
  refusals: Refusal[];
}

export type Judge = (file: string, piece: Piece) => Verdicts;

export function createJudge({ model, type }: Choice): Judge {
  const evaluator = createEvaluator(model);
  const messages = messagesOf(model);
  const envelope = type === model.envelope?.root || [...messages.values()].includes(type) ? model.envelope : undefined;

  return (file, piece) => {
    const { documents, lineCount } = documentsOf(piece, model.maxBytes);
    const byTag = new Map<unknown, Map<unknown, Tally>>();
    const refusals: Refusal[] = [];
    for (const document of documents) {
      const result = evaluator.parse(type, document.input);
      if (!result.ok) {
        refusals.push(refusalOf(file, document, result.error));
        continue;
      }
      const tag = envelope && (result.value as JsonObject)[envelope.tag];
      const version = envelope && ((result.value as JsonObject)[envelope.versionField] as string);
      const byVersion = remember(byTag, tag, () => new Map<unknown, Tally>());
      remember(byVersion, version, () => ({ type: (messages.get(tag) ?? type).name, version, count: 0 })).count++;
    }
    const valid = [...byTag.values()].flatMap((byVersion) => [...byVersion.values()]);
    return { lines: piece.lines, lineCount, valid, refusals };
  };
}
