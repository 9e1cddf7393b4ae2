import { compile } from "../../generator/compile.js";
import type { Contract } from "../../generator/load/contract.js";
import { createSampler } from "../../generator/samples/index.js";
import { namePackage } from "../../generator/targets/go/names.js";
import type { GeneratedFile } from "../../generator/targets/target.js";
import { bytesOf } from "../../generator/verify/samples.js";

/** What `consumer/spoiling_test.go` needs: valid samples of each type of some packages, and a way to parse them. */
export function sampleFiles(packages: { name: string; contract: Contract }[], count: number): GeneratedFile[] {
  const subjects = packages.flatMap(({ name, contract }) => {
    const model = compile(contract);
    const [sampler, { parse }] = [createSampler(contract, model, 1), namePackage(model)];
    return model.types.map((type) => ({
      parse: `${name}.${parse.get(type)}`,
      values: Array.from({ length: count }, () => sampler.valid(type)).filter((value) => value !== undefined),
    }));
  });
  const samples = subjects.flatMap(({ parse, values }) =>
    values.map((value) => ({ type: parse, text: Buffer.from(bytesOf(value)).toString() })),
  );
  const source = [
    "package consumer\n",
    ...packages.map(({ name }) => `import "example.com/consumer/internal/${name}"`),
    "\nvar subjects = map[string]subject{}\n\nfunc init() {",
    ...subjects.map(({ parse }) => `\tsubjects["${parse}"] = subjectOf(${parse})`),
    "}\n",
  ];
  return [
    { path: "samples.json", text: JSON.stringify(samples) },
    { path: "subjects_test.go", text: source.join("\n") },
  ];
}
