import { expect, test } from "vitest";
import { ask, type Driver } from "../../generator/verify/driver.js";
import { shrink } from "../../generator/verify/shrink.js";

const FRAGILE: Driver = [
  process.execPath,
  "-e",
  `for (const [, key] of fs.readFileSync(0, "utf8").matchAll(/(\\w+) 0\\n/g)) {
    if (key === "crash") fs.writeSync(2, "out of luck"), process.exit(3);
    fs.writeSync(1, key === "babble" ? "{}\\n" : JSON.stringify({ encoded: key }) + "\\n");
  }`,
];

test("a crash is laid at its own input, and the later ones still run", async () => {
  const requests = ["first", "crash", "babble", "last"].map((key) => ({ key, input: new Uint8Array() }));
  expect(await ask(FRAGILE, requests)).toEqual([
    { encoded: "first" },
    { broken: "ended with status 3: out of luck" },
    { broken: "replied with {}" },
    { encoded: "last" },
  ]);
});

async function shrunk(input: string, fails: (text: string) => boolean): Promise<string> {
  const textOf = (bytes: Uint8Array): string => Buffer.from(bytes).toString();
  return textOf(await shrink(Buffer.from(input), async (candidates) => candidates.map(textOf).findIndex(fails)));
}

test("shrinking keeps duplicate keys and the spelling of numbers", async () => {
  const input = `{"é":[${"1,".repeat(3000)}2],"a":{"k":1.50,"z":"long text","k":[true,false]}}`;
  expect(await shrunk(input, (text) => /"k":1\.50.*"k"/.test(text))).toBe('{"a":{"k":1.50,"k":0}}');
});

test("text that is not JSON shrinks by bytes", async () => {
  expect(await shrunk(`[${"1,".repeat(100)}?!,2`, (text) => text.includes("?!"))).toBe("?!");
});
