// Answers the requests of `tercet verify`, through the public API of the generated TypeScript.

/** One type's functions, by their roles. */
async function apiOf(id, type) {
  const unit = await import(`./units/${id}/index.js`);
  const { default: names } = await import(`./units/${id}/names.js`);
  const functions = Object.entries(names[type]).map(([role, name]) => [role, unit[name]]);
  return { ...Object.fromEntries(functions), migrate: unit.migrate };
}

function transitioned({ parse, parseContext, transition }, input) {
  const [valueText, to, contextText] = input.toString().split("\n");
  const value = parse(valueText);
  if (!value.ok) return value;
  const context = parseContext?.(contextText);
  return context?.ok === false ? context : transition(value.value, JSON.parse(to), context?.value);
}

function exercise(api, operation, input) {
  const { parse, is, validate, encode, redact, migrate } = api;
  const result =
    operation === "transition" ? transitioned(api, input) : (operation === "migrate" ? migrate : parse)(input);
  if (!result.ok) return result.error;
  if (operation === "read") return { encoded: "" };
  if (operation === "redact") return { encoded: stringify(redact(result.value)) };
  if (!is(result.value) || !validate(result.value).ok) {
    return { broken: "the parsed value is not valid" };
  }
  const encoded = encode(result.value);
  const again = parse(encoded);
  if (!again.ok || encode(again.value) !== encoded)
    return { broken: `the output does not encode to itself: ${encoded}` };
  return { encoded };
}

function stringify(value) {
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map(stringify)}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${stringify(member)}`)}}`;
}

async function reply(id, operation, type, input) {
  try {
    return exercise(await apiOf(id, type), operation, input);
  } catch (error) {
    // Canonical text can be longer than the input, and so too long to encode.
    return error.code === "limit_exceeded" ? error : { broken: String(error.stack) };
  }
}

const requests = Buffer.concat(await process.stdin.toArray());
for (let at = 0; at < requests.length;) {
  const start = requests.indexOf("\n", at) + 1;
  const [id, operation, type, length] = requests.toString("utf8", at, start).split(" ");
  at = start + Number(length);
  const line = `${JSON.stringify(await reply(id, operation, type, requests.subarray(start, at)))}\n`;
  await new Promise((written) => process.stdout.write(line, written));
}
