import type { Model } from "../../model/model.js";
import { type Names, stageList } from "./names.js";
import { OUTSIDE, typeOf } from "./shapes.js";
import { stringLiteral } from "./syntax.js";

/** What `functions.hbs` is given; nothing if the contract has no version, lifecycle, hash or sensitive value. */
export function functionsView({ compatible, envelope, hashes, types }: Model, names: Names): object | undefined {
  const transitions = types.flatMap((type) => {
    if (type.transition === undefined) return [];
    const { state, context, refuse, effects } = type.transition;
    return {
      name: names.transition(type),
      type: type.name,
      state: state.kind === "string" ? "&str" : typeOf(state, OUTSIDE),
      to: state.kind === "string" ? "to.to_owned()" : "to",
      context: context?.name,
      refuse: names.check(refuse),
      effects: names.check(effects),
    };
  });
  const redactions = types.flatMap((type) =>
    type.redact === undefined ? [] : { name: names.redact(type), type: type.name, rewrite: names.check(type.redact) },
  );
  if (!hashes && compatible === undefined && envelope === undefined && transitions.length + redactions.length === 0)
    return undefined;
  return {
    compatible: compatible && names.matcher(compatible),
    envelope: envelope && {
      root: envelope.root.name,
      peekable:
        envelope.peekable === undefined ? "None" : `Some(&[${envelope.peekable.map(stringLiteral).join(", ")}])`,
      gates: stageList(envelope.migration.gates, names),
      rewrites: envelope.migration.rewrites.map(names.check).join(", "),
    },
    hashes,
    transitions,
    redactions,
  };
}
