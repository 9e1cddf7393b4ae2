import { remember } from "../load/memo.js";
import { readableVersions } from "../load/version.js";
import type { NamedType } from "../model/model.js";
import type { Focus, Lens } from "./changes/finding.js";
import type { Edition } from "./edition.js";
import { createReading, type Reading } from "./meaning/reading.js";
import { createDeclared, type Declared } from "./meaning/writer.js";
import type { TypePair } from "./pairing.js";
import type { Verdict } from "./report.js";
import { both, opposite, SIDES, writerOf, type Direction, type Pair, type Side } from "./sides.js";
import type { Solver } from "./solver/solver.js";
import type { Term } from "./solver/term.js";
import { findWitness, type Sought, type Witness } from "./witness.js";

export interface Judgement {
  verdict: Verdict;
  witness?: Witness;
}

export const COMPATIBLE: Judgement = { verdict: "compatible" };

export interface Judge {
  /** Is there a value in focus that the writer may send and the reader refuses? */
  judge(type: TypePair, direction: Direction, focus: Focus, hints: Pick<Sought, "path" | "keyword">): Judgement;
  /** A value in focus that only the new edition accepts, whether or not a writer would send it. */
  illustrate(type: TypePair, focus: Focus, path: string[]): Witness | undefined;
  /** Whether it is proved that no value in focus tells the editions apart, whoever might send it. */
  isSame(type: TypePair, focus: Focus): boolean;
  /** The values that the writer may send as a whole document of a type, or else under some schemas. */
  sent(subject: Pick<NamedType, "schemas" | "message">, lens: Lens): Term;
}

/** `plain` is the reading with no version in force. With `literal`, writers may send all that they accept. */
export function createJudge(editions: Pair<Edition>, plain: Reading, solver: Solver, literal: boolean): Judge {
  const { terms } = plain;
  const readings = readingsOf(editions, plain);
  const declared = new Map<Reading, Declared>();

  function sent(subject: Pick<NamedType, "schemas" | "message">, { reading, writer }: Lens): Term {
    const envelope = subject.message && editions[writer].model.envelope;
    const declaredIn = remember(declared, reading, () => createDeclared(reading));
    return terms.and([
      reading.accepts(subject.schemas),
      enveloped(subject, writer, reading),
      literal ? terms.always : declaredIn(subject.schemas, envelope && [envelope.tag, envelope.versionField]),
    ]);
  }

  /** A whole message has its tag, and a version that its writer speaks. */
  function enveloped(type: Pick<NamedType, "message">, side: Side, { inForce }: Reading): Term {
    if (!type.message) return terms.always;
    const { tag, versionField } = editions[side].model.envelope!;
    const versions = inForce ? [inForce.version] : readableVersions(editions[side].contract.settings).toReversed();
    return terms.and([terms.has(tag), terms.member(versionField, terms.among(versions))]);
  }

  function refused(type: TypePair, focus: Focus, lens: Lens): Term {
    const { reading, writer, reader } = lens;
    const [written, read] = [reading.accepts(type[writer].schemas), reading.accepts(type[reader].schemas)];
    return terms.and([focus(lens), written, enveloped(type[writer], writer, reading), terms.not(read)]);
  }

  return {
    sent,
    judge(type, direction, focus, hints) {
      const writer = writerOf(direction);
      let judgement = COMPATIBLE;
      for (const reading of readings) {
        const lens = { reading, writer, reader: opposite(writer) };
        const goal = terms.and([refused(type, focus, lens), sent(type[writer], lens)]);
        if (solver.find(goal).kind === "none") continue;
        const witness = findWitness({ type, lens, goal, ...hints }, editions, solver);
        if (witness !== undefined) return { verdict: "breaking", witness };
        judgement = { verdict: "unproven" };
      }
      return judgement;
    },
    illustrate(type, focus, path) {
      const lens: Lens = { reading: readings[0]!, writer: "new", reader: "old" };
      const goal = refused(type, focus, lens);
      return solver.find(goal).kind === "value" ? findWitness({ type, lens, goal, path }, editions, solver) : undefined;
    },
    isSame: (type, focus) =>
      SIDES.every((writer) =>
        [...new Set([plain, ...readings])].every(
          (reading) => solver.find(refused(type, focus, { reading, writer, reader: opposite(writer) })).kind === "none",
        ),
      ),
  };
}

/** Under `strict`, one reading for each version that an old peer speaks, newest first. */
function readingsOf(editions: Pair<Edition>, plain: Reading): Reading[] {
  const { old, new: next } = both((side) => editions[side].contract.settings);
  const field = old.envelope?.versionField;
  if (old.envelope?.policy !== "strict" || next.envelope?.policy !== "strict" || next.envelope.versionField !== field) {
    return [plain];
  }
  return readableVersions(old)
    .toReversed()
    .map((version) => createReading(plain, { version, field: field! }));
}
