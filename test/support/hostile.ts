import type { Case, CaseTest } from "../../generator/verify/case-files.js";
import type { Expectation } from "../../generator/verify/trial.js";

const MIB = 1 << 20;
const ref = (name: string) => ({ $ref: `#/$defs/${name}` });
const string = { type: "string" };
const listOf = (items: object) => ({ type: "array", items });
const record = (properties: object, required: string[] = []) => ({ type: "object", properties, required });
const many = (count: number, item: (index: number) => string): string[] =>
  Array.from({ length: count }, (_, index) => item(index));
const fields = (count: number, schema: object, prefix = "f") =>
  Object.fromEntries(many(count, (index) => `${prefix}${index}`).map((key) => [key, schema]));
const rule = (properties: object, text: string) => ({ ...record(properties), "x-rules": [{ id: "r", rule: text }] });
const nonEmptyOrEmpty = (name: string) => [
  { ...listOf(ref(name)), contains: ref(name) },
  { type: "array", maxItems: 0 },
];

const SCHEMA = {
  type: "object",
  properties: {
    tree: ref("Tree"),
    contest: ref("Contest"),
    chain: ref("Chain"),
    set: { type: "array", uniqueItems: true },
    sets: ref("Sets"),
    counts: { type: "object", additionalProperties: { type: "integer" } },
    numbers: listOf({ type: "integer" }),
    grid: ref("Grid"),
    nests: listOf(ref("Nest")),
    echoes: listOf(ref("Echo")),
    word: { type: "string", pattern: "^(a+)+$" },
    letters: { type: "string", pattern: "^(?:([a-z])(?!\\1))+$" },
    doubled: listOf({ type: "string", not: { pattern: "^(a+)+\\1$" } }),
    demanding: listOf(record(fields(30, string), Object.keys(fields(30, string)))),
    sparse: listOf(ref("Sparse")),
    mixed: listOf({ anyOf: [{ type: "integer" }, ref("Sparse")] }),
    choosy: {
      anyOf: many(20, (index) => `b${index}f`).map((prefix, index) => ({
        ...record(fields(5, string, prefix), [`${prefix}0`]),
        additionalProperties: index % 2 === 0,
      })),
    },
    free: listOf({}),
    known: rule({ ids: listOf(string), refs: listOf(string) }, "self.refs.all(r, r in self.ids)"),
    cuts: rule({ text: string, at: listOf({ type: "integer" }) }, "self.at.all(i, i <= size(self.text))"),
    pairs: rule({ all: listOf({ type: "integer" }) }, "self.all.all(a, self.all.exists(b, b >= a))"),
    boxes: rule({ all: listOf({ type: "integer" }) }, "size(self.all.map(a, [a, a, a])) > 0"),
    totals: rule({ all: listOf({ type: "integer" }) }, "self.all.map(a, a * 2).sum() >= 0 && self.all.unique()"),
    firsts: rule({ at: listOf({ type: "integer" }), map: {} }, "self.at.all(i, self.map.exists(k, self.map[k] == i))"),
    signed: ref("Signed"),
  },
  $defs: {
    // Each branch descends before it can fail, so without a memo the work doubles at each level.
    Tree: { anyOf: ["x", "y"].map((last) => record({ next: ref("Tree"), [last]: { type: "integer" } }, [last])) },
    // Both branches are valid at each level, so each level has to count the keys below it.
    Contest: { anyOf: ["x", "y"].map((key) => record({ next: ref("Contest"), [key]: listOf(record({ n: string })) })) },
    Chain: record({ ...fields(30, ref("Dozen")), next: ref("Chain") }),
    Dozen: record(fields(12, string)),
    Sparse: record(fields(100, string)),
    Sets: { type: ["array", "integer"], items: ref("Sets"), uniqueItems: true },
    Grid: listOf(ref("Grid")),
    // Each list is asked about twice, so millions of outcomes are remembered. An `Echo` is also metered, and may forget none.
    Nest: { anyOf: nonEmptyOrEmpty("Nest") },
    Echo: { anyOf: [...nonEmptyOrEmpty("Echo"), { type: "string", pattern: "^(.)\\1$" }] },
    Signed: rule({ text: string, inner: ref("Signed") }, "size(canonical(self)) > 0"),
  },
};

const VALID: Expectation = { valid: true };

function refused(code: string, keyword: string, paths = [""]): Expectation {
  return { valid: false, code, issues: paths.map((path) => ({ path, keyword })) };
}

const TOO_MANY_STEPS = refused("limit_exceeded", "maxSteps");
const TOO_MUCH_MEMORY = refused("limit_exceeded", "maxMemory");

function trial(description: string, text: string, expected: Expectation): CaseTest {
  return { description, input: Buffer.from(text), expected };
}

/** A list of one item, as long as fits in so many bytes with a key and some brackets around it. */
function filled(bytes: number, item: string): string {
  return `[${`${item},`.repeat(Math.floor((bytes - 2000) / (item.length + 1)) - 1)}${item}]`;
}

function nested(levels: number, open: string, innermost: string, close: string): string {
  return open.repeat(levels) + innermost + close.repeat(levels);
}

/** The first hundred issues of a list whose items each fail at `inside`. */
function leastPaths(prefix: string, count: number, inside: string[]): string[] {
  const indexes = many(count, (index) => `${prefix}/${index}`).sort();
  return indexes
    .slice(0, 100)
    .flatMap((item) => inside.map((key) => item + key))
    .sort()
    .slice(0, 100);
}

/**
 * Inputs that are meant to exhaust the stack, the memory or the time of a careless validator. Those that fill a message
 * are of `bytes` each, and only with `full` are there those that need the whole 16 MiB.
 */
export function hostileCase(full = false): Case {
  const bytes = full ? 16 * MIB : MIB / 4;
  const length = (item: string): number => Math.floor((bytes - 2000) / (item.length + 1));
  const tree = (innermost: string): string => `{"tree":${nested(125, '{"next":', innermost, ',"y":1}')}}`;
  const records = many(100_000, (index) => `{"id":${index}}`);
  const ids = JSON.stringify(many(60_000, (index) => `id${index}`));
  const empties = Math.min(length("{}"), 450_000);
  const missing = Object.keys(fields(30, string, "/f"));
  const wide = (known: string[]): string =>
    `{"choosy":{${[...many(Math.floor(bytes / 12), (index) => `"${index.toString(36)}_":0`), ...known]}}}`;
  const chain = nested(100, "[", "", "]");
  const tests = [
    trial("a million nested brackets", nested(1e6, "[", "", "]"), refused("limit_exceeded", "maxDepth")),
    trial("a 17 MiB message", `{"word":"${"a".repeat(17 * MIB)}"}`, refused("limit_exceeded", "maxBytes")),
    trial("127 levels of a recursive anyOf, valid", tree('{"y":1}'), VALID),
    trial(
      "127 levels of a recursive anyOf, invalid",
      tree("{}"),
      refused("validation_error", "anyOf", [`/tree${"/next".repeat(125)}`]),
    ),
    trial(
      "a contest of variants at each of 120 levels, over a long list",
      `{"contest":${nested(120, '{"next":', `{"y":${filled(bytes / 4, '{"n":"a"}')}}`, "}")}}`,
      { valid: true, variants: ["Contest.X", "Contest.Y"] },
    ),
    trial(
      "nested lists under a recursive anyOf with contains",
      `{"nests":${filled(bytes, chain)}}`,
      full ? TOO_MANY_STEPS : VALID,
    ),
    trial("as many of those as are allowed", `{"nests":${filled(bytes / 7, chain)}}`, VALID),
    trial(
      "nested lists under a recursive anyOf, and a wrong item last",
      `{"nests":${filled(bytes / 7, chain).slice(0, -1)},[true]]}`,
      refused("validation_error", "anyOf", [`/nests/${Math.floor((bytes / 7 - 2000) / (chain.length + 1))}`]),
    ),
    trial(
      "nested lists under a metered recursive anyOf",
      `{"echoes":${filled(bytes, chain)}}`,
      full ? TOO_MANY_STEPS : VALID,
    ),
    trial("127 levels of a large record", `{"chain":${nested(125, '{"next":', "{}", "}")}}`, VALID),
    trial("100,000 unique items", `{"set":[${records}]}`, VALID),
    trial(
      "100,000 items and one repeat",
      `{"set":[${records},{"id":5e4}]}`,
      refused("validation_error", "uniqueItems", ["/set"]),
    ),
    trial(
      "unique items at each of 120 levels, over a long list",
      `{"sets":${nested(120, "[", `[${many(bytes / 16, String)}]`, `,${many(20, String)}]`)}}`,
      VALID,
    ),
    trial(
      "unique pairs of lists, 100 levels deep",
      `{"sets":[${many(Math.floor(bytes / 520), (index) => nested(100, "[[],", `[${index}]`, "]"))}]}`,
      VALID,
    ),
    trial("an object of 100,000 keys", `{"counts":{${many(100_000, (index) => `"k${index}":${index}`)}}}`, VALID),
    trial(
      "one wide object against 20 records, fitting none",
      wide([]),
      refused("validation_error", "anyOf", ["/choosy"]),
    ),
    trial("one wide object against 20 records, fitting the last open one", wide(['"b18f0":""']), VALID),
    trial(
      "a list of wrong items",
      `{"numbers":${filled(bytes, '"x"')}}`,
      refused("validation_error", "type", leastPaths("/numbers", length('"x"'), [""])),
    ),
    trial(
      "a list of wrong items, 120 levels down",
      `{"grid":${nested(120, "[", filled(bytes, "0"), "]")}}`,
      refused("validation_error", "type", leastPaths(`/grid${"/0".repeat(120)}`, length("0"), [""])),
    ),
    trial(
      "empty objects against 30 required keys",
      `{"demanding":[${many(empties, () => "{}")}]}`,
      refused("validation_error", "required", leastPaths("/demanding", empties, missing)),
    ),
    trial("100,000 empty objects against 100 optional keys", `{"sparse":[${many(1e5, () => "{}")}]}`, VALID),
    trial("1 MiB of empty objects against 100 optional keys", `{"sparse":${filled(MIB, "{}")}}`, TOO_MUCH_MEMORY),
    trial("numbers in a union with a large record", `{"mixed":${filled(bytes / 2, "0")}}`, VALID),
    trial(
      "^(a+)+$ on a near miss of a million letters",
      `{"word":"${"a".repeat(1e6)}!"}`,
      refused("validation_error", "pattern", ["/word"]),
    ),
    trial("a back-reference on 100,000 letters", `{"letters":"${"ab".repeat(50_000)}"}`, VALID),
    trial("a back-reference on 4 MB", `{"letters":"${"ab".repeat(2e6)}"}`, TOO_MANY_STEPS),
    trial("endless backtracking under not", `{"doubled":["${"a".repeat(60)}!"],"word":1}`, TOO_MANY_STEPS),
    trial("60,000 IDs, each looked up among 60,000", `{"known":{"ids":${ids},"refs":${ids}}}`, VALID),
    trial(
      "the size of a long text, asked 60,000 times",
      `{"cuts":{"text":"${"é".repeat(200_000)}","at":[${many(60_000, String)}]}}`,
      VALID,
    ),
    trial("a rule over all pairs of 500 items", `{"pairs":{"all":[${many(500, String)}]}}`, VALID),
    trial("a rule over all pairs of 60,000 items", `{"pairs":{"all":[${many(60_000, String)}]}}`, TOO_MANY_STEPS),
    trial(
      "a loop over 20,000 keys that ends at the first, 20,000 times",
      `{"firsts":{"at":[${many(20_000, () => "1")}],"map":{${many(20_000, (index) => `"k${index}":1`)}}}}`,
      VALID,
    ),
    trial(
      "a rule that writes out a long text at each of 120 levels",
      `{"signed":${nested(120, '{"inner":', `{"text":"${"a".repeat(MIB)}"}`, "}")}}`,
      TOO_MANY_STEPS,
    ),
  ];
  const largest = (): CaseTest[] => [
    trial("16 MiB of tiny free-form objects", `{"free":${filled(bytes, '{"":0}')}}`, TOO_MUCH_MEMORY),
    trial("as many tiny free-form objects as are allowed", `{"free":[${many(975_000, () => '{"":0}')}]}`, VALID),
    trial("as many sparse records as are allowed", `{"sparse":[${many(195_000, () => '{"":0}')}]}`, VALID),
    trial("16 MiB of empty objects against 30 required keys", `{"demanding":${filled(bytes, "{}")}}`, TOO_MUCH_MEMORY),
    trial(
      "a rule that makes a list of each of 8 million items",
      `{"boxes":{"all":${filled(bytes, "0")}}}`,
      TOO_MANY_STEPS,
    ),
    trial("a sum and a test of uniqueness over a million items", `{"totals":{"all":[${many(1e6, String)}]}}`, VALID),
    trial("16 MiB of free-form zeros", `{"free":${filled(bytes, "0")}}`, VALID),
    trial("16 MiB of nested lists", `{"free":${filled(bytes, chain)}}`, VALID),
  ];
  return {
    file: "hostile",
    description: "sizes",
    schema: JSON.stringify(SCHEMA),
    settings: {},
    tests: full ? [...tests, ...largest()] : tests,
  };
}
