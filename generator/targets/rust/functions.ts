import type { Model } from "../../model/model.js";
import { checkName, matcherName, namesOf, stageList } from "./names.js";
import { OUTSIDE, typeOf } from "./shapes.js";
import { stringSlice } from "./syntax.js";

/** What `functions.hbs` is given; nothing if the contract has no version, lifecycle, hash or sensitive value. */
export function functionsView(model: Model): object | undefined {
  const { compatible, envelope, hashes, types } = model;
  const names = namesOf(model);
  const transitions = types.flatMap((type) => {
    if (type.transition === undefined) return [];
    const { state, context, refuse, effects } = type.transition;
    return {
      name: names.transition(type),
      type: type.name,
      state: state.kind === "string" ? "&str" : typeOf(state, OUTSIDE),
      to: state.kind === "string" ? "to.to_owned()" : "to",
      context: context?.name,
      refuse: checkName(refuse),
      effects: checkName(effects),
    };
  });
  const redactions = types.flatMap((type) =>
    type.redact === undefined ? [] : { name: names.redact(type), type: type.name, rewrite: checkName(type.redact) },
  );
  if (!hashes && compatible === undefined && envelope === undefined && transitions.length + redactions.length === 0)
    return undefined;
  return {
    compatible: compatible && matcherName(compatible),
    envelope: envelope && {
      root: envelope.root.name,
      peekable: envelope.peekable === undefined ? "None" : `Some(${stringSlice(envelope.peekable)})`,
      gates: stageList(envelope.migration.gates),
      rewrites: envelope.migration.rewrites.map(checkName).join(", "),
    },
    hashes,
    transitions,
    redactions,
  };
}
