import type { Contract, Output } from "../load/contract.js";
import { faultAt, FaultError, UsageError } from "../load/fault.js";
import type { JsonPath } from "../load/json.js";
import type { Mapping } from "../model/model.js";

export type OutputOwner = Pick<Contract, "name" | "settings" | "settingsFile">;

/** A fault at an output's entry in `contract.json`, or a usage error if the contract has no such file. */
export function outputError(contract: OutputOwner, output: Output, at: JsonPath, message: string, fix: string): Error {
  const file = contract.settingsFile;
  if (file === undefined) return new UsageError(`${contract.name}: ${message} ${fix}`);
  const path = ["outputs", contract.settings.outputs.indexOf(output), ...at];
  return new FaultError([faultAt({ file, path }, message, fix)]);
}

/** `problem` follows the text that the user wrote in the mapping. */
export function refuseSpelling({ place }: Mapping, text: string, problem: string, example: string): never {
  throw new FaultError([faultAt(place, `${JSON.stringify(text)} ${problem}.`, `Write it like "${example}".`)]);
}

export function refuseConversion({ place, from, type }: Mapping, fix: string): never {
  throw new FaultError([faultAt(place, `There is no conversion from ${from} to ${type}.`, fix)]);
}
