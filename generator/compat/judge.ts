import type { Json } from "../load/json.js";
import { readableVersions } from "../load/version.js";
import type { NamedType } from "../model/model.js";
import { candidatesFor } from "../solver/candidates.js";
import type { Reading } from "../solver/meaning/reading.js";
import type { Term } from "../solver/term.js";
import type { Finding, Focus, Lens, Question } from "./changes/finding.js";
import type { Context } from "./context.js";
import type { TypePair } from "./pairing.js";
import type { Verdict } from "./report.js";
import { both, opposite, SIDES, type Side } from "./sides.js";
import { findWitness, witnessAmong, type Witness } from "./witness.js";

export interface Judgement {
  verdict: Verdict;
  witness?: Witness;
  /** A value that the reader accepts without declaring it. */
  example?: Json;
}

export const COMPATIBLE: Judgement = { verdict: "compatible" };

type Subject = Pick<NamedType, "schemas" | "message">;

export interface Judge {
  /**
   * Is there a value in focus that the writer may send and the reader doesn't take? If the focus is that of one `finding`,
   * a value can show it without regard to most of the type.
   */
  judge(type: TypePair, question: Question, focus: Focus, finding?: Finding): Judgement;
  /** A value in focus that only the new edition accepts, whether or not a writer would send it. */
  illustrate(type: TypePair, focus: Focus, path: string[]): Witness | undefined;
  /** Whether it is proved that no value in focus tells the editions apart, whoever might send it. */
  isSame(type: TypePair, focus: Focus): boolean;
  /** The values that the writer may send as a whole document of a type, or else under some schemas. */
  sent(subject: Subject, lens: Lens): Term;
  /** The values that the reader doesn't take. */
  missed(subject: Subject, lens: Lens): Term;
}

export function createJudge(context: Context): Judge {
  const { editions, reading: plain, solver, rough, literal } = context;
  const { terms } = plain;
  const readings = readingsOf(context);
  const lensOf = (question: Question, reading: Reading): Lens => ({
    ...question,
    reading,
    reader: opposite(question.writer),
    ignoresWhole: question.mustDeclare,
  });

  function declared({ schemas, message }: Subject, side: Side, reading: Reading): Term {
    const envelope = message && editions[side].model.envelope;
    return reading.declared(schemas, envelope && [envelope.tag, envelope.versionField]);
  }

  function sendable(subject: Subject, { reading, writer, sendsAll }: Lens): Term {
    const keys = literal || sendsAll ? terms.always : declared(subject, writer, reading);
    return terms.and([enveloped(subject, writer, reading), keys]);
  }

  function sent(subject: Subject, lens: Lens): Term {
    return terms.and([lens.reading.accepts(subject.schemas), sendable(subject, lens)]);
  }

  function missed(subject: Subject, { reading, reader, mustDeclare }: Lens): Term {
    const accepted = reading.accepts(subject.schemas);
    return mustDeclare ? terms.and([accepted, terms.not(declared(subject, reader, reading))]) : terms.not(accepted);
  }

  /** A whole message has its tag, and a version that its writer speaks. */
  function enveloped(type: Subject, side: Side, { inForce }: Reading): Term {
    if (!type.message) return terms.always;
    const { tag, versionField } = editions[side].model.envelope!;
    const versions = inForce ? [inForce.version] : readableVersions(editions[side].contract.settings).toReversed();
    return terms.and([terms.has(tag), terms.member(versionField, terms.among(versions))]);
  }

  function goalOf(type: TypePair, focus: Focus, lens: Lens): Term {
    return terms.and([focus(lens), sent(type[lens.writer], lens), missed(type[lens.reader], lens)]);
  }

  return {
    sent,
    missed,
    judge(type, question, focus, finding) {
      let judgement = COMPATIBLE;
      for (const reading of readings) {
        const lens = lensOf(question, reading);
        const goal = goalOf(type, focus, lens);
        if (finding && rough.find(goal).kind === "none") continue;
        const sought = { type, lens, goal, path: finding?.path ?? [], keyword: finding?.keyword };
        const [guess] = finding ? candidatesFor(goal, rough) : [];
        // Running a value shows all but whether its writer would send it.
        const isSent = guess !== undefined && solver.holds(sendable(type[lens.writer], lens), guess);
        const quick = isSent ? witnessAmong([guess], sought, editions) : undefined;
        if (quick !== undefined && quick.refusal.version === undefined) return { verdict: "breaking", witness: quick };
        if (solver.find(goal).kind === "none") continue;
        if (question.mustDeclare) return { verdict: "unproven", example: candidatesFor(goal, solver).next().value };
        const witness = findWitness(sought, editions, solver);
        if (witness !== undefined) return { verdict: "breaking", witness };
        judgement = { verdict: "unproven" };
      }
      return judgement;
    },
    illustrate(type, focus, path) {
      const lens = lensOf({ writer: "new", sendsAll: true }, readings[0]!);
      const goal = goalOf(type, focus, lens);
      return rough.find(goal).kind === "value" ? findWitness({ type, lens, goal, path }, editions, rough) : undefined;
    },
    isSame: (type, focus) =>
      SIDES.every((writer) =>
        [...new Set([plain, ...readings])].every((reading) => {
          const goal = goalOf(type, focus, lensOf({ writer, sendsAll: true }, reading));
          return rough.find(goal).kind === "none" || solver.find(goal).kind === "none";
        }),
      ),
  };
}

/** Under `strict`, one reading for each version that an old peer speaks, newest first. */
function readingsOf({ editions, reading }: Context): Reading[] {
  const { old, new: next } = both((side) => editions[side].contract.settings);
  if (old.envelope?.policy !== "strict" || next.envelope?.policy !== "strict") return [reading];
  const field = old.envelope.versionField;
  const versions = readableVersions(old).toReversed();
  return next.envelope.versionField === field
    ? versions.map((version) => reading.under({ version, field }))
    : [reading];
}
