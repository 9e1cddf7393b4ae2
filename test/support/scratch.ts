import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** An empty folder that the tests of one file share. */
export function scratchFolder(): string {
  const dir = mkdtempSync(join(tmpdir(), "tercet-test-"));
  afterAll(() => rmSync(dir, { recursive: true }));
  return dir;
}
