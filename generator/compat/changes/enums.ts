import { noteOn } from "../../checks/keywords/listed.js";
import { within } from "../../load/fault.js";
import { type Schema, listedBy } from "../../load/schema.js";
import { knownTo } from "../../solver/meaning/writer.js";
import { both, SIDES } from "../sides.js";
import { membersOf } from "./members.js";
import type { Covered, Comparison } from "./position.js";
import { quoted } from "./wording.js";

export function compareEnums(comparison: Comparison): Covered[] {
  const { own, all } = comparison;
  const { terms } = comparison.reading;
  const members = both((side) => membersOf(own[side]));
  const parts = [...own.old, ...own.new];
  if (members.old === undefined || members.new === undefined || !parts.some((part) => part.enum)) return [];
  const open = both((side) => all[side].some((part) => part.open));
  const list = own.new.find((part) => part.enum);
  const place = list ? within(list.place, "enum") : comparison.position.place;

  for (const [text, value] of members.new) {
    const since = both((side) => all[side].flatMap((part) => noteOn(part, value)?.since ?? []));
    if (members.old.has(text)) {
      if (String(since.old) === String(since.new)) continue;
      const [before, after] = [since.old[0] ?? "none", since.new[0] ?? "none"];
      comparison.report({
        kind: "since",
        message: `the since of the member ${quoted(value)} changed from ${before} to ${after}`,
        place,
        focus: () => terms.among([value]),
        maybeWording: true,
      });
      continue;
    }
    comparison.report({
      kind: "member-added",
      message: `new member ${quoted(value)} of ${open.old ? "an open" : "a closed"} enum`,
      place: list ? within(place, list.enum!.indexOf(value)) : place,
      focus: () => terms.among([value]),
      addition: { what: `member ${quoted(value)}`, since: since.new },
    });
  }
  for (const [text, value] of members.old) {
    if (members.new.has(text)) continue;
    comparison.report({
      kind: "member-removed",
      message: `the enum member ${quoted(value)} was removed`,
      place,
      focus: () => terms.among([value]),
      maybeWording: !open.new,
      ...(open.new && { atBest: "breaking", atBestFor: "backward" }),
    });
  }
  return parts.flatMap((owner) => ["enum", "const"].map((keyword) => ({ owner, keyword })));
}

/** An `x-open` that came or went, on an enum or a union. */
export function compareOpenness(comparison: Comparison): void {
  const marked = both((side) => comparison.all[side].filter(({ open }) => open));
  const parts = [...marked.old, ...marked.new];
  const isOwn = (part: Schema): boolean => SIDES.some((side) => comparison.own[side].includes(part));
  if (marked.old.length > 0 === marked.new.length > 0 || !parts.some(isOwn)) return;
  const isOpen = marked.new.length > 0;
  const list = comparison.own.new.find((part) => part.enum);
  comparison.report({
    kind: isOpen ? "opened" : "closed",
    message: `the ${listedBy(parts[0]!) ? "enum" : "union"} is ${isOpen ? "now" : "no longer"} open`,
    place: list ? within(list.place, "enum") : comparison.position.place,
    focus: ({ reading }) => reading.terms.not(reading.terms.and(parts.map((part) => knownTo(part, reading)))),
    maybeWording: true,
  });
}
