import { beforeAll, describe, expect, test } from "vitest";
import type { Limits } from "../../generator/checks/limits.js";
import { createRandom } from "../../generator/samples/random.js";
import { runJobs, withBuilds } from "../../generator/verify/build/index.js";
import { caseSubjects } from "../../generator/verify/cases.js";
import { evaluateJob } from "../../generator/verify/in-process.js";
import type { Job, Operation, Outcome, Subject } from "../../generator/verify/trial.js";
import { hasGo } from "../support/toolchains.js";

const random = createRandom(1);
const many = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));
const ref = (name: string) => ({ $ref: `#/$defs/${name}` });
const string = { type: "string" };
const listOf = (items: object) => ({ type: "array", items });
const record = (properties: object, more: object = {}) => ({ type: "object", properties, ...more });
const rulesOf = (...rules: string[]) => ({ "x-rules": rules.map((rule, at) => ({ id: `r${at}`, rule })) });

/** The limits are lowered, so that their boundaries are quick to find. */
function subjectOf(schema: object, limits: Partial<Limits> = {}, settings: object = {}): Subject {
  const entry = { file: "limits", description: "", schema: JSON.stringify(schema), settings, tests: [] };
  const { subjects, findings } = caseSubjects([entry], { samples: 0, seed: 1 });
  expect(findings).toEqual([]);
  const { model } = subjects[0]!;
  return { ...subjects[0]!, model: { ...model, limits: { ...model.limits, ...limits } } };
}

function jobOf(subject: Subject, text: string, operation: Operation = "parse"): Job {
  return { subject, trial: { origin: text, type: subject.types[0]!, operation, input: Buffer.from(text) } };
}

function keywordOf(outcome: Outcome): string | undefined {
  return "code" in outcome && outcome.code === "limit_exceeded" ? outcome.issues[0]!.keyword : undefined;
}

/** The largest job within the limit, and the next. */
function boundary(limit: string, jobAt: (size: number) => Job): Job[] {
  let [low, high] = [0, 1 << 13];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (keywordOf(evaluateJob(jobAt(middle))) === undefined) low = middle;
    else high = middle;
  }
  const jobs = [jobAt(low), jobAt(high)];
  expect(jobs.map(evaluateJob).map(keywordOf)).toEqual([undefined, limit]);
  return jobs;
}

/** Each four bytes of the text cost one step, so a boundary shows a difference of one step in all else. */
const PAD = record({ text: string, once: listOf(string) }, rulesOf("self.once.all(a, self.text.contains(a))"));
const padOf = (steps: number) => ({ text: "abcd".repeat(steps), once: [""] });

const PATTERNS = [
  "^(?:([a-zé😀])(?!\\1))+$",
  "(a+)+\\1b",
  "^(?:(a)|(b)|é){2,5}?\\1\\2$",
  "(?<=\\1(.{1,2}))é",
  "(?<!(.)\\1)(?=(a*))\\2😀",
  "^(a*)*(b|)+\\1\\2",
];

const LEAVES = ["0", "1", "1.0", "1.5", "1e18", "1000000000000000000", "1000000000000000001", "-1e18", "1e300"];

function textOf(): string {
  return many(random.between(0, 7), () => random.pick(["a", "a", "b", "é", "😀"])).join("");
}

/** Some lists and objects are long enough to be indexed, and many values come twice. */
function valueOf(depth: number): string {
  if (depth > 0 && random.chance(0.4)) return listText(depth);
  if (depth > 0 && random.chance(0.5)) return objectText(depth);
  return random.pick([...LEAVES, "null", "true", '""', '"a"', '"k1"', '"é😀é"', `"${"ab".repeat(40)}"`]);
}

function listText(depth: number): string {
  return `[${many(random.pick([0, 1, 2, 3, 9, 27]), () => valueOf(random.between(0, depth - 1)))}]`;
}

function objectText(depth: number): string {
  const keys = random.shuffled(
    many(random.pick([0, 1, 1, 2, 26]), (at) => (at === 2 ? "😀" : at === 3 ? "～" : `k${at}`)),
  );
  return `{${keys.map((key) => `"${key}":${keys.length > 2 && key !== "k9" ? 0 : valueOf(depth - 1)}`)}}`;
}

const OPERANDS = { l: listOf({}), k: listOf({}), m: { type: "object" }, v: {}, s: string };
const operandsText = () =>
  `{"l":${listText(2)},"k":${listText(2)},"m":${objectText(1)},"v":${valueOf(1)},"s":"${"ab".repeat(random.between(0, 50))}"}`;

const COUNTED_RULES = [
  "self.l.exists(a, self.k.exists(b, a == b))",
  "self.m.exists(a, self.m.exists(b, a < b && self.m[b] != self.m[a]))",
  "self.l.all(a, a in [self.v, self.m, {'key': a}] || size(canonical([self.m, a])) > 9)",
  "self.m.exists(a, a.matches('(.)\\\\1') || self.s.contains(a))",
  "self.l.exists(a, self.k.all(b, b in self.l && !(a in self.m)))",
];

const LINEAR_RULES = [
  "self.l.exists(a, a in self.k)",
  "self.l.exists(a, [a] in self.k || {'k0': a} in self.k)",
  "self.l.exists(a, a == self.m || self.v == a)",
  "self.l.exists(a, a == [0, self.v] || {'k0': self.v} == a)",
  "self.l.exists(a, a < self.v)",
  "self.m.exists(a, a in self.k || self.m[a] == self.v)",
  "self.l[26] == self.k[1]",
  "self.l.exists(a, self.s.contains(a))",
  "canonical([self.v, {'b': 1, 'a': self.m}]) < canonical(self.k)",
];

function stepJobs(): Job[] {
  const wide = { anyOf: many(140, (at) => ({ type: "integer", minimum: at, maximum: at })) };
  const properties = {
    pad: PAD,
    ...Object.fromEntries(PATTERNS.map((pattern, at) => [`p${at}`, { ...string, pattern }])),
    ...Object.fromEntries(COUNTED_RULES.map((rule, at) => [`r${at}`, record(OPERANDS, rulesOf(rule))])),
    keys: { type: "object", propertyNames: { anyOf: [{ pattern: PATTERNS[1] }, { pattern: PATTERNS[0] }] } },
    wide: listOf(wide),
    tree: ref("Tree"),
  };
  const branch = (key: string) => record({ kids: listOf(ref("Tree")), [key]: { pattern: PATTERNS[0] } });
  const subject = subjectOf(record(properties, { $defs: { Tree: { anyOf: ["x", "y"].map(branch) } } }), {
    maxSteps: 8000,
  });
  const tree = (depth: number): object => ({
    kids: many(depth && random.between(0, 2), () => tree(depth - 1)),
    [random.pick(["x", "y"])]: textOf(),
  });
  const members = [
    ...PATTERNS.flatMap((_, at) => many(12, () => `"p${at}":"${textOf()}"`)),
    ...COUNTED_RULES.flatMap((_, at) => many(12, () => `"r${at}":${operandsText()}`)),
    ...many(5, () => `"keys":{${many(3, () => `"${textOf()}":0`)}}`),
    ...many(8, () => `"tree":${JSON.stringify(tree(3))}`),
    '"wide":[1,"a",139]',
  ];
  return members.flatMap((member) => {
    const jobAt = (steps: number) => jobOf(subject, `{"pad":${JSON.stringify(padOf(steps))},${member}}`);
    return keywordOf(evaluateJob(jobAt(0))) === undefined ? boundary("maxSteps", jobAt) : [jobAt(0)];
  });
}

function operationJobs(): Job[] {
  const rule = "self.ids.all(a, self.text.contains(a))";
  const message = (type: string) =>
    record(
      { type: { const: type }, v: string, state: string, text: string, ids: listOf(string), ok: { type: "boolean" } },
      { required: ["type", "v", "state"] },
    );
  const envelope = subjectOf(
    { title: "Message", oneOf: ["Note", "Other"].map(ref), $defs: { Note: message("note"), Other: message("other") } },
    { maxSteps: 3000 },
    {
      version: "2.0",
      history: { "1.0": "First.", "2.0": "Second." },
      envelope: { root: "Message", tag: "type", versionField: "v", policy: "tolerant" },
      migrations: [{ from: "1.0", to: "2.0", steps: [{ type: "Note", set: { ok: rule } }] }],
    },
  );
  const lifecycle = {
    field: "state",
    transitions: { a: ["b", "c"], b: [], c: [] },
    context: ref("Context"),
    guards: [{ id: "g", to: ["b"], message: "No.", rule: rule.replace("self.ids", "context.ids") }],
    effects: [{ to: ["c"], set: { ok: rule, ids: "context.ids" } }],
  };
  const $defs = { Context: record({ ids: listOf(string) }) };
  const job = subjectOf({ ...message("note"), "x-lifecycle": lifecycle, $defs }, { maxSteps: 3000 });
  const textAt = (steps: number) =>
    JSON.stringify({ type: "note", v: "1.0", state: "a", ids: ["a"], text: "abcd".repeat(steps) });
  return [
    ...boundary("maxSteps", (steps) => jobOf(envelope, textAt(steps), "migrate")),
    ...["b", "c"].flatMap((to) =>
      boundary("maxSteps", (steps) => jobOf(job, `${textAt(steps)}\n"${to}"\n{"ids":["b"]}`, "transition")),
    ),
  ];
}

function memoryJobs(): Job[] {
  const large = record(Object.fromEntries(many(40, (at) => [`f${at}`, string])));
  const items = { anyOf: [{ type: "integer" }, ref("Large"), record({ g: ref("Large") })] };
  const schema = record({ pad: listOf({}), items: listOf(items) }, { $defs: { Large: large } });
  const subject = subjectOf(schema, { maxMemory: 100_000, weighedFrom: 0 });
  return ["", "1", '{"f0":""}', '{"g":{}},{"other":{"a":[]}},2'].flatMap((text) =>
    boundary("maxMemory", (count) => jobOf(subject, `{"pad":[${many(count, () => 0)}],"items":[${text}]}`)),
  );
}

function indexJobs(): Job[] {
  const properties = { ...OPERANDS, l: { ...OPERANDS.l, uniqueItems: true } };
  const subject = subjectOf(record(properties, rulesOf(...LINEAR_RULES)));
  const ruled = subjectOf(record(OPERANDS, rulesOf(...LINEAR_RULES)));
  const distinct = () => `[${[...new Set(many(12, () => valueOf(1)))]}]`;
  return [
    ...many(600, () => jobOf(ruled, operandsText())),
    ...many(300, () => jobOf(subject, operandsText().replace(/"l":.*?,"k":/, `"l":${distinct()},"k":`))),
  ];
}

function issueJobs(): Job[] {
  const vault = { type: "object", additionalProperties: ref("Node"), "x-sensitive": "private" };
  const node = {
    type: ["object", "array"],
    properties: { vault },
    required: ["a", "a!", "z/"],
    additionalProperties: ref("Node"),
    items: ref("Node"),
  };
  const subject = subjectOf({ ...ref("Node"), $defs: { Node: node } });
  const keys = ["", "a", "a!", "a!!", "a/", "a~", "a0", "z/", "é", "vault"];
  const grow = (depth: number): unknown => {
    if (depth === 0) return random.pick([0, [], {}]);
    if (random.chance(0.3)) return many(random.between(0, 14), () => grow(depth - 1));
    return Object.fromEntries(keys.filter(() => random.chance(0.6)).map((key) => [key, grow(depth - 1)]));
  };
  const values = [...many(40, () => grow(4)), { ["é".repeat(200_000)]: many(400, () => 0) }];
  return values.map((value) => jobOf(subject, JSON.stringify(value)));
}

describe.runIf(hasGo)("Go and the evaluator agree", () => {
  const groups = {
    "to the step on what a message spends": stepJobs,
    "to the step on what a migration or a transition spends": operationJobs,
    "on the heaviest message": memoryJobs,
    "on equality and searches in long lists and objects": indexJobs,
    "on the first issues of thousands": issueJobs,
  };
  const jobs = new Map<string, Job[]>();
  let outcomes: Map<Job, Outcome>;

  beforeAll(async () => {
    for (const [name, make] of Object.entries(groups)) jobs.set(name, make());
    const all = [...jobs.values()].flat();
    outcomes = await withBuilds([...new Set(all.map(({ subject }) => subject))], { languages: ["go"] }, ([build]) => {
      expect(build!.findings).toEqual([]);
      return runJobs(build!, all);
    });
  });

  test.each(Object.keys(groups))("%s", (name) => {
    for (const job of jobs.get(name)!) {
      const expected = { variants: {}, ...evaluateJob(job) };
      expect({ variants: {}, ...outcomes.get(job) }, job.trial.origin.slice(-1000)).toEqual(expected);
    }
  });
});
