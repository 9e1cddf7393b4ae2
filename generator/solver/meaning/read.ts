import { conjunctionOf } from "../../checks/conjunction.js";
import { declaresVersion } from "../../checks/keywords/versions.js";
import { createPlaces } from "../../checks/places.js";
import { createPlanner } from "../../checks/planner.js";
import type { Planner } from "../../checks/planning.js";
import type { Contract } from "../../load/contract.js";
import { remember } from "../../load/maps.js";
import type { Rule, Schema } from "../../load/schema.js";
import { compareVersions } from "../../load/version.js";
import { createTerms, type Term } from "../term.js";
import { applyingTo } from "./applying.js";
import { clausesOf } from "./clauses.js";
import { contentsOf } from "./contents.js";
import { equivalenceOf, classOfAll } from "./equivalence.js";
import type { InForce, Reading, Applying } from "./reading.js";
import { ruleTerm } from "./rules.js";
import { createDeclared } from "./writer.js";

/** The reading of the contracts' schemas with no version in force. */
export function readingOf(contracts: Contract[]): Reading {
  const terms = createTerms();
  const rules = new Map<Rule, Term>();
  let planner: Planner | undefined;
  function passes(schema: Schema, rule: Rule): Term {
    // Compiling an expression takes a planner only for its matchers and faults, so any contract's will do.
    planner ??= createPlanner(contracts[0]!, createPlaces(contracts[0]!, []));
    return remember(rules, rule, () => ruleTerm(schema, rule, planner!, terms));
  }
  return createReading({ terms, passes, classOf: equivalenceOf(contracts.flatMap(({ schemas }) => schemas)) });
}

function createReading(shared: Pick<Reading, "terms" | "classOf" | "passes">, inForce?: InForce): Reading {
  const { terms, classOf } = shared;
  const accepted = new Map<string, Term>();
  const applied = new Map<Schema, Applying>();

  function build(schemas: Schema[]): Term {
    const conjunction = conjunctionOf(schemas);
    const statesVersion = inForce && declaresVersion(conjunction, inForce.field);
    return terms.and([
      ...conjunction.all.flatMap((schema) => clausesOf(schema, conjunction, reading).map(({ term }) => term)),
      ...contentsOf(conjunction, reading),
      // An embedded document of an older version is compared under that version's reading.
      statesVersion ? terms.ifMember(inForce.field, terms.among([inForce.version])) : terms.always,
    ]);
  }

  const reading: Reading = {
    ...shared,
    inForce,
    name: inForce?.version ?? "",
    under: (other) => createReading(shared, other),
    admits: (since) => since === undefined || inForce === undefined || compareVersions(since, inForce.version) <= 0,
    accepts: (schemas) => remember(accepted, classOfAll(schemas, classOf), () => build(schemas)),
    part(schemas) {
      const { all, parts } = conjunctionOf(schemas);
      if (parts.some(({ never }) => never) || !all.every(({ since }) => reading.admits(since))) return terms.never;
      if (parts.length === 0) return terms.always;
      return terms.later(`${reading.name} ${classOfAll(schemas, classOf)}`, () => reading.accepts(schemas));
    },
    applying: (schema) => remember(applied, schema, () => applyingTo(schema, reading)),
    declared: (schemas, alsoDeclared) => declared(schemas, alsoDeclared),
  };
  const declared = createDeclared(reading);
  return reading;
}
