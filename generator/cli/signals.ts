import { constants } from "node:os";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * From now on, an interruption waits for the synchronous work under way, and then ends the process through its `exit`
 * handlers. So files that are being moved into place all get there, and temporary ones are removed.
 */
export function exitOnSignals(): void {
  for (const signal of STOP_SIGNALS) process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
