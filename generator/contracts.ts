import type { Contract } from "./load/contract.js";
import { FaultError, type Fault } from "./load/fault.js";
import { findContracts, loadContract } from "./load/index.js";

export const DEFAULT_PATH = "schemas";

/** Loads each contract at `path` and gives it to `work`. The faults of all of them are thrown together. */
export function mapContracts<Result>(path: string, work: (contract: Contract) => Result): Result[] {
  const faults: Fault[][] = [];
  const results = findContracts(path).flatMap((source) => {
    try {
      return [work(loadContract(source))];
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
      faults.push(error.faults);
      return [];
    }
  });
  if (faults.length > 0) throw new FaultError(faults.flat());
  return results;
}
