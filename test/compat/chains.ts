import { compareEditions } from "../../generator/compat/compare.js";
import type { Edition } from "../../generator/compat/edition.js";
import { FaultError } from "../../generator/load/fault.js";
import { canonical, type JsonObject } from "../../generator/load/json.js";
import { refTo } from "../../generator/model/catalogue.js";
import { createRandom, type Random } from "../../generator/samples/random.js";
import { edition } from "./comparing.js";
import { direct, EDITS, firstRelease, nodesOf, WORDS } from "./edits.js";
import { build, readerOf } from "./peers.js";

const TRIES = 14;
const SAMPLES = 40;

export interface Chain {
  /** The edits of the steps that passed as minor. */
  edits: string[];
  /** How many messages crossed. */
  crossed: number;
  failures: string[];
}

interface Release extends Edition {
  schema: JsonObject;
  read: ReturnType<typeof readerOf>;
}

/** Releases each random edit that the gate passes, and then has every pair of releases talk. */
export function tryChain(seed: number): Chain {
  const random = createRandom(seed);
  const policy = random.pick([undefined, undefined, "tolerant", "strict"] as const);
  const releases: Release[] = [];
  const chain: Chain = { edits: [], crossed: 0, failures: [] };
  let titles = 0;
  const author = () => ({ random, since: policy && `1.${releases.length}`, title: () => `Form${++titles}` });

  function releaseOf(schema: JsonObject): Release {
    const history = Object.fromEntries(releases.map((_, minor) => [`1.${minor}`, "A release."]));
    const envelope = policy && { root: "Subject", versionField: "v", policy };
    const made = edition(schema, envelope && { version: author().since, history, envelope });
    let read: Release["read"] | undefined;
    return { ...made, schema: JSON.parse(JSON.stringify(schema)), read: (value) => (read ??= readerOf(made))(value) };
  }

  releases.push(releaseOf(firstRelease(author())));
  let place = 0;
  for (let tried = 0; tried < TRIES; tried++) {
    const schema = structuredClone(releases.at(-1)!.schema);
    const nodes = nodesOf(schema);
    // A hole often takes two edits of one place.
    if (place >= nodes.length || random.chance(0.55)) place = random.between(0, nodes.length - 1);
    const suited = Object.entries(EDITS).filter(([, { suits }]) => suits(nodes[place]!));
    if (suited.length === 0) continue;
    const [name, { apply }] = random.pick(suited);
    apply(nodes[place]!, author());
    if (random.chance(0.08)) direct(schema, random.pick(["input", "output", undefined]));
    if (canonical(schema) === canonical(releases.at(-1)!.schema)) continue;
    try {
      const next = releaseOf(schema);
      if (compareEditions({ old: releases.at(-1)!, new: next }).problems.length > 0) continue;
      releases.push(next);
      chain.edits.push(name);
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
    }
  }

  releases.forEach((older, index) => {
    for (const newer of releases.slice(index + 1)) {
      // What a release promises is what its own mark says.
      const direction = older.schema["x-direction"];
      const outcomes = [
        ...(direction === "output" ? [] : talk(older, newer, older, random)),
        ...(direction === "input" ? [] : talk(newer, older, older, random)),
      ];
      chain.crossed += outcomes.length;
      const failure = outcomes.find((outcome) => outcome !== undefined);
      const steps = releases.slice(index, releases.indexOf(newer) + 1).map(({ schema }) => JSON.stringify(schema));
      if (failure !== undefined && chain.failures.length === 0)
        chain.failures.push([`Seed ${seed}: ${failure}`, ...steps].join("\n"));
    }
  });
  return chain;
}

/** For each message that is sent, how its meaning differs, if it does. */
function* talk(writer: Release, reader: Release, older: Release, random: Random): Generator<string | undefined> {
  const { envelope, version } = writer.contract.settings;
  const who = writer === older ? "newer" : "older";
  for (let sampled = 0; sampled < SAMPLES; sampled++) {
    const message = build(refTo(writer.model.root!), random, sampled % 4 === 0) as JsonObject;
    if (envelope) message.v = envelope.policy === "strict" ? older.contract.settings.version! : version!;
    const text = canonical(message);
    const [own, read] = [writer, reader].map(({ evaluator, model }) => evaluator().parse(model.root!, text));
    if (!own!.ok || canonical(own!.value) !== text || writer.read(message).hasExtras) continue;
    if (!read!.ok) {
      const isNewType = read!.error.code === "unknown_message_type" && reader === older;
      yield isNewType ? undefined : `the ${who} reader refuses ${text}`;
      continue;
    }
    const [sent, taken] = [writer.read(message), reader.read(read!.value)];
    const [before, after] = writer === older ? [sent, taken] : [taken, sent];
    const moves = ({ evaluator, model: { root } }: Release): string[] =>
      WORDS.filter((to) => root!.transition && evaluator().transition(root!, message, to).ok);
    const differences = [
      ...(reader.evaluator().encode(reader.model.root!, read!.value) === text ? [] : ["the bytes"]),
      ...[...sent.facts].flatMap(([what, fact]) =>
        taken.facts.has(what) && taken.facts.get(what) !== fact ? what : [],
      ),
      ...[...before.masks].flatMap(([path, mask]) =>
        mask > (after.masks.get(path) ?? mask) ? `the mask at ${path}` : [],
      ),
      ...(String(moves(writer)) === String(moves(reader)) ? [] : ["the transitions"]),
    ];
    yield differences.length === 0 ? undefined : `the ${who} reader differs on ${differences[0]} of ${text}`;
  }
}
