import type { Contract } from "./load/contract.js";
import { FaultError, type Fault, collecting } from "./load/fault.js";
import { findContracts, loadContract } from "./load/index.js";

export const DEFAULT_PATH = "schemas";

/** Loads each contract at `path` and gives it to `work`. The faults of all of them are thrown together. */
export function mapContracts<Result>(path: string, work: (contract: Contract) => Result): Result[] {
  const faults: Fault[] = [];
  const results = findContracts(path).flatMap((source) => collecting(faults, () => [work(loadContract(source))]) ?? []);
  if (faults.length > 0) throw new FaultError(faults);
  return results;
}
