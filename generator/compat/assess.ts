import { components } from "../load/graph.js";
import { pathOf } from "../load/json.js";
import type { Finding, Focus, Lens, Question } from "./changes/finding.js";
import { differencesOf, isWrittenAlike, type Link } from "./changes/walk.js";
import type { Context } from "./context.js";
import type { Needs } from "./directions.js";
import { COMPATIBLE, createJudge, type Judgement } from "./judge.js";
import { fingerprintOf } from "./fingerprint.js";
import type { TypePair } from "./pairing.js";
import { VERDICTS, worst, type Verdict } from "./report.js";
import { DIRECTIONS, writerOf, type Direction } from "./sides.js";
import type { Term } from "../solver/term.js";
import type { Witness } from "./witness.js";

/** A difference, and what it does in each direction. */
export interface Assessment {
  /** Empty for the whole contract. */
  name: string;
  finding: Finding;
  judgements: Record<Direction, Judgement>;
  /** The directions that its type needs. */
  needs: Needs;
  witness?: Witness;
}

export const UNJUDGED = { backward: COMPATIBLE, forward: COMPATIBLE };

interface Subject {
  type: TypePair;
  findings: Finding[];
  links: Link[];
  needs: Needs;
  assessments: Assessment[];
  /** The directions in which it, or a type that it uses, is known not to be compatible. */
  broken: Set<Direction>;
  /** Whether it, or a type that it uses, fails a question of `LATER`. */
  isLoose?: boolean;
}

/** Two neighbouring releases may be compatible, and those on either side of them not. These questions rule that out. */
const LATER: Record<Direction, { question: Question; message: string }> = {
  backward: {
    question: { writer: "old", mustDeclare: true },
    message: "it no longer declares all that old writers send, which a later release may then refuse",
  },
  forward: {
    question: { writer: "new", sendsAll: true },
    message: "it now leaves room for values that old readers refuse, which a later release may then send",
  },
};

/**
 * Judges each difference by itself. Then, for each type and direction, it asks the solver for a refused value that no
 * reported change explains. So a type is only ever compatible by proof, however the differences were described.
 */
export function assessTypes(context: Context): Assessment[] {
  const { types, directions, reading, envelope, literal } = context;
  const { terms } = reading;
  const judge = createJudge(context);
  const subjects = new Map<TypePair, Subject>();
  for (const type of types) {
    const { findings, links } = differencesOf(type, context);
    subjects.set(type, { type, findings, links, needs: directions.of(type), assessments: [], broken: new Set() });
  }
  const usedBy = ({ links }: Subject): Subject[] => links.map(({ to }) => subjects.get(to)!);
  // A new message doesn't count forward, since old readers skip one that they don't know.
  const isExcused = ({ kind }: Finding, direction: Direction): boolean =>
    kind === "message-added" && direction === "forward";

  function record(subject: Subject, finding: Finding, judgements: Assessment["judgements"]): void {
    const { type, needs } = subject;
    const { focus, path } = finding;
    const shown = needs.flatMap((direction) => judgements[direction].witness ?? [])[0];
    const witness = shown ?? (focus && atBestOf(finding, needs) ? judge.illustrate(type, focus, path) : undefined);
    subject.assessments.push({ name: type.new.name, finding, judgements, needs, witness });
    for (const direction of DIRECTIONS)
      if (judgements[direction].verdict !== "compatible") subject.broken.add(direction);
  }

  function judgeFindings(subject: Subject): void {
    for (const finding of subject.findings) {
      const { focus, maybeWording, kind } = finding;
      // Peers keep and pass on whatever an open enum, union or object lets through.
      const sendsAll = kind === "opened" || kind === "closed";
      const judged = (direction: Direction): Judgement =>
        focus === undefined || isExcused(finding, direction)
          ? COMPATIBLE
          : judge.judge(subject.type, { writer: writerOf(direction), sendsAll }, focus, finding);
      const judgements = { backward: judged("backward"), forward: judged("forward") };
      const isShown = judgements.backward.witness ?? judgements.forward.witness;
      if (isShown || !(focus && maybeWording && judge.isSame(subject.type, focus)))
        record(subject, finding, judgements);
    }
  }

  /** The values that a reported change, or another type, answers for. */
  function explained({ assessments, links }: Subject, direction: Direction, lens: Lens): Term {
    return terms.or([
      ...assessments.flatMap(({ finding, judgements }) => {
        const counts = judgements[direction].verdict !== "compatible" || isExcused(finding, direction);
        return finding.focus && counts ? finding.focus(lens) : [];
      }),
      ...links.map(({ to, schemas, enclose, isRepeat, whole }) => {
        const used = subjects.get(to)!;
        const missed = judge.missed(isRepeat ? { schemas: schemas[lens.reader] } : to[lens.reader], lens);
        const isLater = lens.mustDeclare || lens.sendsAll;
        if (used.broken.has(direction) || (isLater && used.isLoose)) return enclose(missed, lens);
        const hasExcuse = used.findings.some((finding) => isExcused(finding, direction));
        if (isRepeat && !hasExcuse) return terms.never;
        // An unknown message is skipped only as a whole document, and not inside another.
        if (!whole && to === envelope && hasExcuse) return terms.never;
        // What the other type's writer may send is judged at that type. This is induction on the size of the value.
        const sent = judge.sent(isRepeat ? { schemas: schemas[lens.writer] } : to[lens.writer], lens);
        return enclose(terms.and([missed, sent]), lens);
      }),
    ]);
  }

  /** A branch of a `oneOf` that refuses more lets the union accept more: the values that matched two branches. */
  function narrowed({ findings, links }: Subject, forward: Lens): Term {
    const lens = { ...forward, writer: forward.reader, reader: forward.writer, ignoresWhole: true };
    return terms.or([
      ...findings.flatMap(({ focus }) => focus?.(lens) ?? []),
      ...links.map(({ schemas, enclose }) => enclose(judge.missed({ schemas: schemas.new }, lens), lens)),
    ]);
  }

  function ask(subject: Subject, direction: Direction, question: Question): Judgement {
    const known: Focus = (lens) =>
      terms.or([explained(subject, direction, lens), lens.sendsAll ? narrowed(subject, lens) : terms.never]);
    return judge.judge(subject.type, question, (lens) => terms.not(known(lens)));
  }

  function judgeRest(subject: Subject): void {
    for (const used of usedBy(subject)) for (const direction of used.broken) subject.broken.add(direction);
    for (const direction of DIRECTIONS) {
      const judgement = ask(subject, direction, { writer: writerOf(direction) });
      if (judgement === COMPATIBLE) continue;
      record(subject, otherChange(subject.type, direction, judgement), { ...UNJUDGED, [direction]: judgement });
    }
  }

  function judgeLater(subject: Subject): void {
    // The ID of a change that only the solver found already stands for the whole type.
    if (subject.assessments.some(({ finding }) => ["narrowed", "widened"].includes(finding.kind))) return;
    for (const direction of subject.needs) {
      const { question, message } = LATER[direction];
      const { verdict, witness, example = witness?.value } = ask(subject, direction, question);
      if (verdict === "compatible") continue;
      record(subject, { ...wholeChange(subject.type, "undeclared", message), example, atBest: "unproven" }, UNJUDGED);
      subject.isLoose = true;
      return;
    }
  }

  function inherit(cycle: Subject[]): void {
    const related = [...cycle, ...cycle.flatMap(usedBy)];
    const broken = DIRECTIONS.filter((direction) => related.some((other) => other.broken.has(direction)));
    const isLoose = related.some((other) => other.isLoose);
    for (const subject of cycle) Object.assign(subject, { broken: new Set(broken), isLoose });
  }

  const isChanged = ({ type }: Subject): boolean =>
    !isWrittenAlike({ old: type.old.schemas, new: type.new.schemas }, reading);
  function usedFirst(work: (subject: Subject) => void): void {
    for (const cycle of components(subjects.values(), usedBy)) {
      inherit(cycle);
      cycle.filter(isChanged).toReversed().forEach(work);
      inherit(cycle);
    }
  }

  const all = (): Assessment[] => [...subjects.values()].flatMap(({ assessments }) => assessments);
  subjects.forEach(judgeFindings);
  usedFirst(judgeRest);
  // A major release promises nothing to earlier ones. Under `literal`, what is proved above holds across releases.
  if (!literal && !all().some((one) => verdictOf(one) === "breaking")) usedFirst(judgeLater);
  for (const subject of [...subjects.values()].filter(isChanged)) {
    const { type, assessments, links } = subject;
    if (assessments.length + links.length > 0 || judge.isSame(type, () => terms.always)) continue;
    const message = "the values that it accepts changed, but none that a writer sends";
    record(subject, wholeChange(type, "narrowed", message), UNJUDGED);
  }
  return all();
}

export function verdictOn({ finding, judgements }: Assessment, direction: Direction): Verdict {
  return finding.breaks?.includes(direction) ? "breaking" : judgements[direction].verdict;
}

/** Over the directions that its type needs. */
export function verdictOf(assessment: Assessment): Verdict {
  const { finding, needs } = assessment;
  const verdicts = needs.map((direction) => verdictOn(assessment, direction));
  return worst(VERDICTS, [...verdicts, atBestOf(finding, needs) ?? "compatible"]);
}

function atBestOf({ atBest, atBestFor }: Finding, needs: Needs): Verdict | undefined {
  return needs.some((direction) => atBestFor === undefined || direction === atBestFor) ? atBest : undefined;
}

/** A change that no difference describes. Its ID stands for both editions of the whole type. */
function wholeChange(type: TypePair, kind: string, message: string): Finding {
  const detail = [type.old, type.new].map(({ schemas }) => fingerprintOf(schemas)).join();
  return { kind, path: [], message, detail, place: type.new.schemas[0]!.place };
}

/** A change that only the solver found. The reader's own issue is the best description of it. */
function otherChange(type: TypePair, direction: Direction, { witness }: Judgement): Finding {
  const [kind, certain, possible] =
    direction === "backward"
      ? ["narrowed", "it now refuses a value that fails", "it may refuse values that it accepted before"]
      : ["widened", "it now accepts a value that failed", "it may accept values that it refused before"];
  if (witness === undefined) return wholeChange(type, kind, possible);
  return { ...wholeChange(type, kind, `${certain} ${witness.refusal.keyword}`), path: pathOf(witness.refusal.path) };
}
