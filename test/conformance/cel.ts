import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../../generator/compile.js";
import { FaultError } from "../../generator/load/fault.js";
import { contractFromText } from "../../generator/load/index.js";
import { canonical, type Json } from "../../generator/load/json.js";
import { integerValue } from "../../generator/load/syntax/parsed.js";
import { withBuilds } from "../../generator/verify/build/index.js";
import type { Case } from "../../generator/verify/case-files.js";
import { caseSubjects } from "../../generator/verify/cases.js";
import { compare } from "../../generator/verify/compare.js";
import { failuresOf, figure, type Part } from "./part.js";
import { readTextproto, type Message } from "./textproto.js";

/** One test of the CEL specification as a schema with a rule, and a value that passes it unless an error is expected. */
interface RuleTest {
  name: string;
  schema: object;
  value: Json;
  valid: boolean;
}

const one = <T = Message>(message: Message | undefined, field: string) => message?.[field]?.[0] as T | undefined;
const each = (message: Message | undefined, field: string) => (message?.[field] ?? []) as Message[];

/** Every test must give its answer in each language, or be refused when generating. */
export const cel: Part = async ({ corpus, languages }) => {
  const folder = join(corpus, "cel");
  const files = readdirSync(folder).map((file) => {
    const sections = each(readTextproto(readFileSync(join(folder, file), "utf8")), "section");
    const tests = sections.flatMap((section) => each(section, "test").map((test) => ruleTest(section, test)));
    return { file, total: tests.length, tests: tests.filter(generates) };
  });
  const cases = files.map(({ file, tests }): Case => ({
    file,
    description: "rules",
    schema: JSON.stringify({
      type: "object",
      properties: Object.fromEntries(tests.map(({ schema }, at) => [`t${at}`, schema])),
    }),
    settings: {},
    tests: tests.map(({ name, value, valid }, at) => ({
      description: name,
      input: Buffer.from(canonical({ [`t${at}`]: value })),
      expected: valid ? { valid } : { valid, issues: [{ path: `/t${at}`, keyword: "rule:cel" }] },
    })),
  }));
  const { subjects, findings: refused } = caseSubjects(cases, { samples: 0, seed: 1 });
  return withBuilds(subjects, { languages }, async (builds) => {
    const { inputs, findings } = await compare(subjects, builds);
    const total = files.reduce((sum, file) => sum + file.total, 0);
    return {
      lines: [
        `Of ${figure(total)} tests, ${figure(inputs - findings.length)} pass, ${figure(total - inputs)} are refused when generating, and ${findings.length} give another answer`,
        ...files.map(({ file, total: all, tests }) => `${file}: ${tests.length} of ${all} generate`),
      ],
      failures: failuresOf([...refused, ...builds.flatMap((built) => built.findings), ...findings]),
    };
  });
};

function generates({ schema }: RuleTest): boolean {
  try {
    compile(contractFromText("test", JSON.stringify(schema)));
    return true;
  } catch (error) {
    if (error instanceof FaultError) return false;
    throw error;
  }
}

/** The result is compared as canonical text, so that the test doesn't rest on the `==` that it tests. */
function ruleTest(section: Message, test: Message): RuleTest {
  const bindings = each(test, "bindings")
    .map((binding) => [one<string>(binding, "key")!, jsonOf(one(one(binding, "value"), "value"))] as const)
    .filter(([name, value]) => /^\w+$/.test(name) && value !== undefined);
  // A loop over one item gives it a name.
  const result = bindings.reduce(
    (inner, [name]) => `[self.${name}].map(${name}, ${inner})[0]`,
    `(${one<string>(test, "expr")}\n)`,
  );
  const expected = one(test, "value") ?? { bool_value: ["true"] };
  const double = one<string>(expected, "double_value") ?? "";
  const valid = test.eval_error === undefined;
  const rule = !valid
    ? `size([${result}]) == 1`
    : /inf/i.test(double)
      ? `${result} ${double.startsWith("-") ? "< -" : "> "}1.7976931348623157e308`
      : `canonical(${expected.bytes_value ? `string(${result})` : result}) == self.expected`;
  const json = jsonOf(expected);
  const properties = Object.fromEntries([...bindings.map(([name]) => [name, {}]), ["expected", { type: "string" }]]);
  return {
    name: `${one<string>(section, "name")}/${one<string>(test, "name")}`,
    schema: { type: "object", properties, "x-rules": [{ id: "cel", rule }] },
    value: { ...Object.fromEntries(bindings), expected: json === undefined ? "no JSON" : canonical(json) },
    valid,
  };
}

function jsonOf(value: Message | undefined): Json | undefined {
  const [[kind, [content] = []] = []] = Object.entries(value ?? {});
  const whole = (parts: (Json | undefined)[], json: () => Json) => (parts.includes(undefined) ? undefined : json());
  switch (kind) {
    case "null_value":
      return null;
    case "bool_value":
      return content === "true";
    case "int64_value":
    case "uint64_value":
      return integerValue(BigInt(content as string));
    case "double_value":
      return Number.isFinite(Number(content)) ? Number(content) : undefined;
    case "string_value":
    case "bytes_value":
      return content as string;
    case "list_value": {
      const items = each(content as Message, "values").map(jsonOf);
      return whole(items, () => items as Json[]);
    }
    case "map_value": {
      const entries = each(content as Message, "entries").map((entry) => [
        one<string>(one(entry, "key"), "string_value"),
        jsonOf(one(entry, "value")),
      ]);
      return whole(entries.flat(1), () => Object.fromEntries(entries));
    }
    default:
      return undefined;
  }
}
