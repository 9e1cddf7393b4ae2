// peer-validate.mjs SCHEMA FILE: checks each line with Ajv, and prints how many are valid and how many aren't.
import { createReadStream, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

const [schema, file] = process.argv.slice(2);
const ajv = addFormats(new Ajv({ strict: false, logger: false, discriminator: true }));
const validate = ajv.compile(JSON.parse(readFileSync(schema, "utf8")));
const counts = { valid: 0, invalid: 0 };

// The event is quicker than iterating with `for await`.
createInterface({ input: createReadStream(file), crlfDelay: Infinity })
  .on("line", (line) => void (validate(JSON.parse(line)) ? counts.valid++ : counts.invalid++))
  .on("close", () => console.log(JSON.stringify(counts)));
