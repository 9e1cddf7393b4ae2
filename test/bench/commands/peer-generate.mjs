// peer-generate.mjs SCHEMA OUT: TypeScript types and validators, Rust and Go for every definition, in one process.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "json-schema-to-typescript";
import { InputData, JSONSchemaInput, quicktype } from "quicktype-core";

const [path, out] = process.argv.slice(2);
const text = readFileSync(path, "utf8");
mkdirSync(out, { recursive: true });

const options = { validators: true, validateFormats: true, unreachableDefinitions: true, format: false };
writeFileSync(join(out, "types.ts"), await compile({ type: "object", ...JSON.parse(text) }, "Root", options));

for (const lang of ["rust", "go"]) {
  const input = new JSONSchemaInput(undefined);
  await input.addSource({ name: "schema", uris: ["schema#/$defs/"], schema: text });
  const inputData = new InputData();
  inputData.addInput(input);
  writeFileSync(join(out, `types.${lang}`), (await quicktype({ inputData, lang })).lines.join("\n"));
}
