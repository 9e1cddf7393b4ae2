import { conjunctionOf } from "../checks/conjunction.js";
import { pathOf } from "../load/json.js";
import type { Finding, Focus } from "./changes/finding.js";
import { differencesOf, isWrittenAlike, type Link, type Walk } from "./changes/walk.js";
import { COMPATIBLE, type Judge, type Judgement } from "./judge.js";
import { fingerprintOf } from "./meaning/fingerprint.js";
import type { TypePair } from "./pairing.js";
import { both, DIRECTIONS, writerOf, type Direction } from "./sides.js";
import type { Witness } from "./witness.js";

/** A difference, and what it does in each direction. */
export interface Assessment {
  type?: TypePair;
  finding: Finding;
  judgements: Record<Direction, Judgement>;
  /** The directions that its type needs. */
  needs: ReadonlySet<Direction>;
  witness?: Witness;
}

interface Subject {
  type: TypePair;
  findings: Finding[];
  links: Link[];
  needs: Set<Direction>;
  /** Those of `needs` that come from the types that hold it. */
  inherited: Set<Direction>;
  assessments: Assessment[];
  /** The directions in which it, or a type that it uses, is known not to be compatible. */
  broken: Set<Direction>;
}

/**
 * Judges each difference by itself. Then, for each type and direction, it asks the solver for a refused value that no
 * reported change explains. So a type is only ever compatible by proof, however the differences were described.
 */
export function assessTypes(types: TypePair[], walk: Walk, judge: Judge, literal: boolean): Assessment[] {
  const { terms } = walk.reading;
  const subjects = new Map<TypePair, Subject>();
  for (const type of types) {
    const { findings, links } = differencesOf(type, walk);
    subjects.set(type, {
      type,
      findings,
      links,
      needs: ownNeeds(type),
      inherited: new Set(),
      assessments: [],
      broken: new Set(),
    });
  }
  spread(subjects, (user, used, link) => {
    // A union or an alias that has no direction leaves that to the types that it offers.
    const isOffered = link.whole && directionOf(user.type.new) === undefined;
    const passed = isOffered ? user.inherited : user.needs;
    addAll(used.needs, passed);
    return addAll(used.inherited, passed);
  });

  const isExcused = ({ excuse }: Finding, direction: Direction): boolean =>
    excuse === "unknownMessage"
      ? direction === "forward"
      : excuse === "undeclaredKey" && direction === "backward" && !literal;

  function record(subject: Subject, finding: Finding, judgements: Assessment["judgements"]): void {
    const { type, needs } = subject;
    const { focus, atBest, path } = finding;
    const shown = DIRECTIONS.flatMap((direction) => (needs.has(direction) && judgements[direction].witness) || [])[0];
    const isLost = focus && atBest?.directions.some((direction) => needs.has(direction));
    const witness = shown ?? (isLost ? judge.illustrate(type, focus, path) : undefined);
    subject.assessments.push({ type, finding, judgements, needs, witness });
    addAll(
      subject.broken,
      DIRECTIONS.filter((direction) => judgements[direction].verdict !== "compatible"),
    );
  }

  for (const subject of subjects.values()) {
    for (const finding of subject.findings) {
      const { focus, maybeWording } = finding;
      if (focus && maybeWording && judge.isSame(subject.type, focus)) continue;
      const judged = (direction: Direction): Judgement =>
        focus === undefined || isExcused(finding, direction)
          ? COMPATIBLE
          : judge.judge(subject.type, direction, focus, finding);
      record(subject, finding, { backward: judged("backward"), forward: judged("forward") });
    }
  }
  spread(subjects, (user, used) => addAll(user.broken, used.broken));

  function explained({ assessments, links }: Subject, direction: Direction): Focus {
    return (lens) =>
      terms.or([
        ...assessments.flatMap(({ finding, judgements }) =>
          finding.focus && (judgements[direction].verdict !== "compatible" || isExcused(finding, direction))
            ? finding.focus(lens)
            : [],
        ),
        ...links.map((link) => {
          const { to, schemas, enclose, isRepeat } = link;
          const refused = terms.not(lens.reading.accepts(schemas[lens.reader]));
          if (subjects.get(to)!.broken.has(direction)) return enclose(refused, lens);
          if (isRepeat && !isExcusedIn(to, direction)) return terms.never;
          // An unknown message is skipped only as a whole document, and not inside another.
          if (!link.whole && to === walk.envelope && isExcusedIn(to, direction)) return terms.never;
          // What the other type's writer may send is judged at that type. This is induction on the size of the value.
          const sent = judge.sent(isRepeat ? { schemas: schemas[lens.writer] } : to[lens.writer], lens);
          return enclose(terms.and([refused, sent]), lens);
        }),
      ]);
  }

  function isExcusedIn(type: TypePair, direction: Direction): boolean {
    return subjects.get(type)!.findings.some((finding) => isExcused(finding, direction));
  }

  for (const subject of usedFirst(subjects)) {
    const { type, links } = subject;
    if (
      isWrittenAlike(
        both((side) => type[side].schemas),
        walk.reading,
      )
    )
      continue;
    for (const { to } of links) addAll(subject.broken, subjects.get(to)!.broken);
    for (const direction of DIRECTIONS) {
      const known = explained(subject, direction);
      const judgement = judge.judge(type, direction, (lens) => terms.not(known(lens)), { path: [] });
      if (judgement.verdict === "compatible") continue;
      record(subject, otherChange(type, direction, judgement), {
        backward: COMPATIBLE,
        forward: COMPATIBLE,
        [direction]: judgement,
      });
    }
    if (subject.assessments.length + links.length === 0 && !judge.isSame(type, () => terms.always)) {
      const message = "the values that it accepts changed, but none that a writer sends";
      record(
        subject,
        { ...otherChange(type, "backward", COMPATIBLE), message },
        { backward: COMPATIBLE, forward: COMPATIBLE },
      );
    }
  }
  return [...subjects.values()].flatMap(({ assessments }) => assessments);
}

/** A change that only the solver found. The reader's own issue is the best description of it. */
function otherChange(type: TypePair, direction: Direction, { witness }: Judgement): Finding {
  const refusal = witness?.refusal;
  const isTighter = writerOf(direction) === "old";
  return {
    kind: isTighter ? "narrowed" : "widened",
    path: pathOf(refusal?.path ?? ""),
    message:
      refusal === undefined
        ? `it may ${isTighter ? "refuse values that it accepted" : "accept values that it refused"} before`
        : `it ${isTighter ? "now refuses" : "now accepts"} a value that ${isTighter ? "fails" : "failed"} ${refusal.keyword}`,
    detail: [type.old, type.new].map(({ schemas }) => fingerprintOf(schemas)).join(),
    place: type.new.schemas[0]!.place,
  };
}

function directionOf({ schemas }: TypePair["old"]): "input" | "output" | undefined {
  return conjunctionOf(schemas).all.findLast(({ direction }) => direction)?.direction;
}

/** Giving a type a direction takes effect at once. Turning it round keeps both, for the peers of the old edition. */
function ownNeeds(type: TypePair): Set<Direction> {
  const marks = both((side) => directionOf(type[side]));
  if (marks.new === undefined || (marks.old ?? marks.new) !== marks.new) return new Set(DIRECTIONS);
  return new Set([marks.new === "input" ? "backward" : "forward"]);
}

/** Whether anything was new. */
function addAll<Item>(set: Set<Item>, items: Iterable<Item>): boolean {
  const before = set.size;
  for (const item of items) set.add(item);
  return set.size > before;
}

/** Applies `pass` along every link until it changes nothing. */
function spread(subjects: Map<TypePair, Subject>, pass: (user: Subject, used: Subject, link: Link) => boolean): void {
  const uses = usedFirst(subjects).flatMap((user) =>
    user.links.map((link) => [user, subjects.get(link.to)!, link] as const),
  );
  while (uses.filter((use) => pass(...use)).length > 0) uses.reverse();
}

function usedFirst(subjects: Map<TypePair, Subject>): Subject[] {
  const seen = new Set<Subject>();
  const order: Subject[] = [];
  const stack = [...subjects.values()].reverse().map((subject) => ({ subject, isDone: false }));
  for (let top = stack.pop(); top !== undefined; top = stack.pop()) {
    const { subject, isDone } = top;
    if (isDone) order.push(subject);
    if (!addAll(seen, [subject])) continue;
    stack.push(
      { subject, isDone: true },
      ...subject.links.map(({ to }) => ({ subject: subjects.get(to)!, isDone: false })),
    );
  }
  return order;
}
