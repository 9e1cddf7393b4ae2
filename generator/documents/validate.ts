import { DEFAULT_PATH } from "../contracts.js";
import { remember } from "../load/maps.js";
import { compareVersions } from "../load/version.js";
import { createJudge, type Judge, type Tally, type Verdicts } from "./judge.js";
import { documentsOf, nameOf, readPieces, type DocumentSource, type Piece, type ReadOptions } from "./read.js";
import type { Refusal } from "./refusal.js";
import { chooseFor, choicesAt, type Choice } from "./select.js";
import { startThread, type Thread } from "./start-thread.js";

export interface ValidateOptions extends Omit<ReadOptions, "maxBytes"> {
  /** Receives the failing documents, in order, as they are found. Reading waits for it. */
  onRefusals?: (refusals: Refusal[]) => void | Promise<void>;
}

/** What one file held. */
export interface Validation {
  file: string;
  /** Whether it was read as JSON Lines. */
  lines: boolean;
  invalid: number;
  valid: Tally[];
}

export type Validator = (source: DocumentSource, options?: ValidateOptions) => Promise<Validation>;

/** A tolerant contract accepts any number of versions, and memory has to stay bounded. Later ones aren't named. */
const MAX_TALLIES = 1000;
/** A shorter file is done before a thread would be ready. */
const BYTES_BEFORE_THREAD = 8 * 1024 * 1024;
/** How many pieces may be judged ahead of the oldest one that the thread still has. */
const MAX_AHEAD = 12;

/**
 * Checks files against the type called `type` among the contracts at `schemas`, or against the root. If that leaves
 * several contracts, the first known tag in each file decides.
 */
export function createValidator({ schemas = DEFAULT_PATH, type }: { schemas?: string; type?: string } = {}): Validator {
  const choices = choicesAt(schemas, type);
  const maxBytes = Math.max(...choices.map(({ model }) => model.maxBytes));
  const judges = new Map<Choice, Judge>();

  /** Nothing, while there are only blank lines. */
  function chooseBy(piece: Piece): Choice | undefined {
    const { documents } = documentsOf(piece, maxBytes);
    return documents.length === 0 ? undefined : chooseFor(choices, documents);
  }

  /** The verdicts on the pieces of a file, in order, whichever thread gives them. */
  async function* verdictsOn(source: DocumentSource, options: ValidateOptions): AsyncGenerator<Verdicts> {
    const file = nameOf(source);
    let choice: Choice | undefined;
    let thread: Thread | undefined;
    let bytes = 0;
    const pending: (() => Promise<Verdicts>)[] = [];
    try {
      for await (const piece of readPieces(source, { ...options, maxBytes })) {
        choice ??= choices.length === 1 ? choices[0] : chooseBy(piece);
        const judged = choice ?? choices[0]!;
        const judge = remember(judges, judged, () => createJudge(judged));
        bytes += piece.bytes.length;
        if (piece.lines && choice !== undefined && bytes > BYTES_BEFORE_THREAD) thread ??= startThread(choice, file);
        const verdicts = thread?.offer(piece) ?? judge(file, piece);
        // A thread that fails gives nothing, and its piece is judged here.
        pending.push(async () => (await verdicts) ?? judge(file, piece));
        while (pending.length > (thread === undefined ? 0 : MAX_AHEAD)) yield pending.shift()!();
      }
      for (const verdicts of pending) yield verdicts();
    } finally {
      await thread?.stop();
    }
  }

  return async (source, options = {}) => {
    const result: Validation = { file: nameOf(source), lines: true, invalid: 0, valid: [] };
    const tallies = new Map<string, Tally>();
    let linesBefore = 0;
    for await (const { lines, lineCount, valid, refusals } of verdictsOn(source, options)) {
      for (const { type, version: given, count } of valid) {
        const version = tallies.size < MAX_TALLIES || tallies.has(`${type} ${given}`) ? given : undefined;
        remember(tallies, `${type} ${version}`, () => ({ type, version, count: 0 })).count += count;
      }
      for (const refusal of refusals) for (const located of [refusal, ...refusal.issues]) located.line += linesBefore;
      linesBefore += lineCount;
      result.lines = lines;
      result.invalid += refusals.length;
      if (refusals.length > 0) await options.onRefusals?.(refusals);
    }
    return { ...result, valid: [...tallies.values()].sort(byTypeAndVersion) };
  };
}

function byTypeAndVersion(a: Tally, b: Tally): number {
  return Number(a.type > b.type) - Number(a.type < b.type) || compareVersions(a.version ?? "0.0", b.version ?? "0.0");
}
