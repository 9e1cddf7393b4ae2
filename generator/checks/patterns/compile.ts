import { automatonOf } from "./automaton.js";
import { engineOf } from "./engine.js";
import type { Program } from "./matcher.js";
import { runsOf } from "./runs.js";
import { parsePattern } from "./regex.js";

const MAX_STATES = 1024;

/** The fastest program that finds the pattern in a text. The pattern must parse, with the `u` flag or without. */
export function compilePattern(source: string): Program {
  const regex = parsePattern(source);
  return runsOf(regex) ?? automatonOf(regex, MAX_STATES) ?? engineOf(regex);
}
