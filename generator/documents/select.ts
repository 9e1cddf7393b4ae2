import { compile } from "../compile.js";
import { mapContracts } from "../contracts.js";
import { readJson } from "../evaluate/index.js";
import type { Contract } from "../load/contract.js";
import { UsageError } from "../load/fault.js";
import { isObject, type Json } from "../load/json.js";
import { didYouMean } from "../load/suggest.js";
import type { Model, NamedType } from "../model/model.js";
import { withoutAlias, variantsIn } from "../model/references.js";
import type { Document } from "./lines.js";

/** A type that documents are read as. */
export interface Choice {
  contract: Contract;
  model: Model;
  type: NamedType;
}

/** The types called `name` in the contracts at `path`, or without a name, their roots. Never none. */
export function choicesAt(path: string, name?: string): Choice[] {
  const compiled = mapContracts(path, (contract) => ({ contract, model: compile(contract) }));
  const choices = compiled.flatMap(({ contract, model }) => {
    const type =
      name === undefined ? model.root : (model.types.find((each) => each.name === name) ?? messagesOf(model).get(name));
    return type === undefined ? [] : [{ contract, model, type }];
  });
  if (choices.length > 0) return choices;
  const types = compiled.flatMap(({ model }) => model.types);
  const declared = types.filter((type) => type.declared).map((type) => type.name);
  const listed = `The types are ${declared.slice(0, 12).join(", ")}${declared.length > 12 ? " and more" : ""}.`;
  if (name === undefined) throw new UsageError(`${path} has no root type, so name one with --type. ${listed}`);
  const fix = didYouMean(
    name,
    types.map((type) => type.name),
    listed,
  );
  throw new UsageError(`There is no type ${JSON.stringify(name)} in ${path}. ${fix}`);
}

/** The roots of the contracts at `path` that have an envelope. */
export function envelopesAt(path: string): Choice[] {
  return mapContracts(path, (contract) => {
    if (contract.settings.envelope === undefined) return [];
    const model = compile(contract);
    return { contract, model, type: model.envelope!.root };
  }).flat();
}

/** The type of each tag of the envelope's root. */
export function messagesOf({ envelope }: Model): Map<unknown, NamedType> {
  const variants = envelope ? variantsIn(withoutAlias(envelope.root)) : [];
  return new Map(
    variants.flatMap(({ shape, tags = [] }) => (shape.kind === "ref" ? tags.map((tag) => [tag, shape.type]) : [])),
  );
}

/** The only choice, or else the one whose envelope alone knows the first known tag among `documents`. */
export function chooseFor(choices: Choice[], documents: Document[]): Choice {
  if (choices.length === 1) return choices[0]!;
  const values = documents.map(({ input }) => readJson(input)).flatMap((read) => (read.ok ? [read.value as Json] : []));
  // Every contract says the same about what isn't JSON.
  if (values.length === 0 && documents[0]?.line === undefined) return choices[0]!;
  const tagged = choices.map((choice) => ({ choice, messages: messagesOf(choice.model) }));
  for (const value of values.filter(isObject)) {
    const knowing = tagged.filter(({ choice, messages }) => messages.has(value[choice.model.envelope?.tag ?? ""]));
    if (knowing.length === 1) return knowing[0]!.choice;
  }
  const names = choices.map(({ contract }) => contract.name).join(", ");
  throw new UsageError(`More than one contract could be meant: ${names}. Choose one with --schemas.`);
}
