import { expect, test } from "vitest";
import { tryChain } from "./chains.js";

test("any two releases of a chain of minor ones exchange messages with the same meaning", () => {
  const chains = Array.from({ length: 60 }, (_, seed) => tryChain(seed));
  const edits = chains.flatMap((chain) => chain.edits);

  expect(chains.flatMap(({ failures }) => failures)).toEqual([]);
  // A gate that passed nothing would have no failures either.
  expect(edits).toEqual(expect.arrayContaining(["optional field", "member", "branch", "length", "required field"]));
  expect(chains.reduce((sum, { crossed }) => sum + crossed, 0)).toBeGreaterThan(10_000);
});
