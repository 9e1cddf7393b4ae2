import { noteOn } from "../../checks/keywords/listed.js";
import { within } from "../../load/fault.js";
import { both } from "../sides.js";
import { membersOf } from "./members.js";
import type { Covered, Site } from "./position.js";
import { quoted } from "./wording.js";

export function compareEnums(site: Site): Covered[] {
  const { own, all } = site;
  const { terms } = site.reading;
  const members = both((side) => membersOf(own[side]));
  const parts = [...own.old, ...own.new];
  if (members.old === undefined || members.new === undefined || !parts.some((part) => part.enum)) return [];
  const open = both((side) => all[side].some((part) => part.open));
  const list = own.new.find((part) => part.enum);
  const place = list ? within(list.place, "enum") : site.position.place;

  for (const [text, value] of members.new) {
    const since = both((side) => all[side].flatMap((part) => noteOn(part, value)?.since ?? []));
    if (members.old.has(text)) {
      if (String(since.old) === String(since.new)) continue;
      const [before, after] = [since.old[0] ?? "none", since.new[0] ?? "none"];
      site.report({
        kind: "since",
        message: `the since of the member ${quoted(value)} changed from ${before} to ${after}`,
        place,
        focus: () => terms.among([value]),
        maybeWording: true,
      });
      continue;
    }
    site.report({
      kind: "member-added",
      message: `new member ${quoted(value)} of ${open.old ? "an open" : "a closed"} enum`,
      place: list ? within(place, list.enum!.indexOf(value)) : place,
      focus: () => terms.among([value]),
      addition: {
        what: `member ${quoted(value)}`,
        since: since.new,
        isMember: true,
      },
    });
  }
  for (const [text, value] of members.old) {
    if (members.new.has(text)) continue;
    site.report({
      kind: "member-removed",
      message: `the enum member ${quoted(value)} was removed`,
      place,
      focus: () => terms.among([value]),
      maybeWording: !open.new,
      atBest: open.new ? { verdict: "breaking", directions: ["backward"] } : undefined,
    });
  }
  if (open.old !== open.new) {
    const known = [...members.old.values(), ...members.new.values()];
    site.report({
      kind: open.new ? "opened" : "closed",
      message: `the enum is ${open.new ? "now" : "no longer"} open`,
      place,
      focus: () => terms.not(terms.among(known)),
      maybeWording: true,
    });
  }
  return parts.flatMap((schema) => ["enum", "const"].map((keyword) => ({ schema, keyword })));
}
