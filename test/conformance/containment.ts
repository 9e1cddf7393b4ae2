import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compareEditions } from "../../generator/compat/compare.js";
import { editionOf, type Edition } from "../../generator/compat/edition.js";
import type { Change } from "../../generator/compat/report.js";
import { compile } from "../../generator/compile.js";
import { loadContract } from "../../generator/load/index.js";
import { jsonText, type Json, type JsonObject } from "../../generator/load/json.js";
import { parseSource } from "../../generator/load/source.js";
import { generateOutput } from "../../generator/targets/index.js";
import { tryChain } from "../compat/chains.js";
import { accepts, edition } from "../compat/comparing.js";
import { reordered } from "../support/reorder.js";
import { figure, type Part, type PartResult } from "./part.js";

const MAX_TIME_RATIO = 3;
const CHAINS = 1000;

/** Measures `breaking` on the containment pairs, the MCP releases and the SchemaStore schemas. */
export async function runContainment(corpusDir: string): Promise<PartResult> {
  const results = [pairs(corpusDir), await releases(corpusDir), selves(corpusDir)];
  return { lines: results.flatMap(({ lines }) => lines), failures: results.flatMap(({ failures }) => failures) };
}

/** Many more chains of minor releases than `npm test` has time for. */
export const chains: Part = async ({ seed }) => {
  const tried = Array.from({ length: CHAINS }, (_, index) => tryChain(seed * CHAINS + index));
  const steps = tried.flatMap(({ edits }) => edits).length;
  const crossed = tried.reduce((sum, chain) => sum + chain.crossed, 0);
  return {
    lines: [`${figure(CHAINS)} chains, ${figure(steps)} minor releases, ${figure(crossed)} messages between them`],
    failures: tried.flatMap(({ failures }) => failures),
  };
};

function pairs(corpusDir: string): PartResult {
  const lines = readFileSync(join(corpusDir, "containment", "pairs.jsonl"), "utf8")
    .split("\n")
    .filter(Boolean);
  const editions = new Map<string, Edition>();
  const cached = (schema: Json): Edition => {
    const text = jsonText(schema);
    if (!editions.has(text)) editions.set(text, edition(schema));
    return editions.get(text)!;
  };
  const tally = { compatible: 0, breaking: 0, unproven: 0, relabelled: 0, toReview: 0 };
  const failures: string[] = [];

  for (const line of lines) {
    const { a, b, subset } = parseSource("pair.json", line).value as JsonObject;
    const sides = { old: cached(a!), new: cached(b!) };
    const { backward, changes } = compareEditions(sides, { literal: true });
    tally[backward]++;
    if (changes.some(({ verdict }) => verdict === "unproven")) tally.toReview++;
    if (backward === "compatible" && !subset) failures.push(`Called compatible, but not a subset: ${line}`);
    if (backward !== "breaking") continue;
    if (subset) tally.relabelled++;
    const witnesses = changes.filter(({ refusal }) => refusal?.by === "new").map(({ witness }) => witness!);
    if (witnesses.length === 0) failures.push(`Called breaking without a witness: ${line}`);
    // `breaking` ran each witness already. This runs it again, on the root types.
    for (const witness of witnesses) {
      if (!accepts(sides.old, witness) || accepts(sides.new, witness))
        failures.push(`${jsonText(witness)} is no witness for ${line}`);
    }
  }

  const decided = tally.compatible + tally.breaking;
  if (decided < lines.length) failures.push(`Only ${figure(decided)} of ${figure(lines.length)} pairs are decided.`);
  return {
    lines: [
      `${figure(decided)} of ${figure(lines.length)} containment pairs decided: ${figure(tally.compatible)} compatible, ${figure(tally.breaking)} breaking`,
      `${tally.relabelled} of the breaking pairs are labelled as subsets, and have a confirmed counter-example`,
      `${tally.toReview} pairs have an unproven change of any kind`,
    ],
    failures,
  };
}

async function releases(corpusDir: string): Promise<PartResult> {
  const folder = join(corpusDir, "mcp");
  const files = readdirSync(folder)
    .filter((name) => name.endsWith(".schema.json"))
    .sort();
  const load = (name: string) => loadContract(join(folder, name));
  const result: PartResult = { lines: [], failures: [] };
  for (const [index, next] of files.slice(1).entries()) {
    const start = performance.now();
    const contract = load(next);
    const model = compile(contract);
    for (const output of contract.settings.outputs) await generateOutput({ contract, model, output });
    const middle = performance.now();
    const { changes } = compareEditions({ old: editionOf(load(files[index]!)), new: editionOf(load(next)) });
    const ratio = (performance.now() - middle) / (middle - start);
    const count = (verdict: Change["verdict"]): number => changes.filter((change) => change.verdict === verdict).length;
    const step = `MCP ${files[index]!.split(".")[0]} to ${next.split(".")[0]}`;
    result.lines.push(
      `${step}: ${count("breaking")} breaking, ${count("unproven")} unproven and ${count("compatible")} compatible changes, in ${ratio.toFixed(1)} times the time of generating`,
    );
    if (ratio > MAX_TIME_RATIO)
      result.failures.push(`${step} takes more than ${MAX_TIME_RATIO} times as long as generating.`);
  }
  return result;
}

function selves(corpusDir: string): PartResult {
  const folder = join(corpusDir, "schemastore");
  const files = readdirSync(folder).sort();
  let [renaming, moving, unproven] = [0, 0, 0];
  const failures = files.flatMap((name) => {
    const groups = parseSource(name, readFileSync(join(folder, name), "utf8")).value as JsonObject[];
    return groups.flatMap(({ schema }) => {
      const old = edition(schema!);
      return Object.entries({ itself: schema!, "a reordered copy": reordered(old.contract) }).flatMap(
        ([other, copy]) => {
          const { changes, sourceBreaks } = compareEditions({ old, new: edition(copy) }, { literal: true });
          if (sourceBreaks.length > 0) renaming++;
          // The order of branches that share a value decides its variant.
          const moved = other === "itself" ? [] : changes.filter(({ id }) => id.startsWith("variant-"));
          if (moved.length > 0) moving++;
          unproven += moved.filter(({ verdict }) => verdict === "unproven").length;
          const found = changes.flatMap((change) =>
            moved.includes(change) ? [] : `${change.type}: ${change.message}`,
          );
          return found.length === 0 ? [] : [`${name} differs from ${other}: ${found.slice(0, 3).join("; ")}`];
        },
      );
    });
  });
  return {
    lines: [
      `${files.length} SchemaStore schemas, each against itself and a reordered copy: ${failures.length} with a change on the wire, ${renaming} with a renamed identifier`,
      `In ${moving}, reversing the branches changes a variant; ${unproven} of those changes are unproven`,
    ],
    failures,
  };
}
