import { Console } from "node:console";
import { join } from "node:path";
import { Writable } from "node:stream";
import { inspect } from "node:util";
import pino from "pino";
import { beforeAll, expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { loadContract } from "../../generator/load/index.js";
import { packagePath } from "../../generator/load/package.js";
import { typescript } from "../../generator/targets/typescript/index.js";
import { summary, bundleOf } from "./contracts.js";

const LOGIN = {
  type: "login",
  version: "1.0",
  user: "ann",
  password: "SECRET-password",
  token: "tSECRET",
  spares: ["tSECRET-spare"],
  codes: ["SECRET-code"],
  byHost: { home: { name: "SECRET-name", fallback: { name: "SECRET-fallback" } } },
  byToken: { "tSECRET-key": 1 },
  card: { number: "SECRET-card" },
  proof: { note: "shown", key: "tSECRET-proof" },
  pair: ["shown", "tSECRET-pair"],
  anything: ["SECRET-any"],
  addedLater: "SECRET-undeclared",
};
const MESSAGES = [
  LOGIN,
  { type: "handover", version: "1.0", key: "SECRET-key", more: "SECRET-more" },
  { type: "invented", version: "1.1", key: "SECRET-unknown" },
];

let api;
beforeAll(async () => {
  const contract = loadContract(packagePath(join("test", "verify", "contracts", "secrets")));
  const files = await typescript({ contract, model: compile(contract), output: { target: "typescript" } });
  api = new Function(`${bundleOf(files)}; return api;`)();
});

function captured(write: (stream: Writable) => void): string {
  let text = "";
  write(new Writable({ write: (chunk, _, done) => done(void (text += chunk)) }));
  return text;
}

test.each(MESSAGES)("no way of printing a $type message shows a secret, and encoding keeps it whole", (message) => {
  const { value } = api.parseMessage(JSON.stringify(message));
  const outputs = [
    captured((stream) => new Console(stream).log("%s %o %j", value, value, value, value)),
    captured((stream) => pino(stream).info({ value }, "%j", value)),
    inspect(value, { depth: null, showHidden: true, customInspect: false }),
    JSON.stringify(value),
    JSON.stringify(structuredClone(value)),
    JSON.stringify(api.peekEnvelope(JSON.stringify(message))),
    `${message.type} ${Object.values(value).filter((member) => member instanceof api.Secret)}`,
  ];
  for (const output of outputs) {
    expect(output).toContain(message.type);
    expect(output).not.toContain("SECRET");
  }
  expect(JSON.parse(api.encodeMessage(value))).toEqual(message);
  expect(summary(api.parseMessage(JSON.stringify(value)))).toBe("invalid_json, json");
});

test("reveal gives the value, and what is not secret stays plain", () => {
  const { value } = api.parseLogin(JSON.stringify({ ...LOGIN, email: "ann@example.com", pin: null }));
  expect([value.user, value.email, value.pin, value.proof.note]).toEqual(["ann", "ann@example.com", null, "shown"]);
  expect(value.password.reveal()).toBe("SECRET-password");
  expect(value.byHost.home.reveal().fallback.reveal().name).toBe("SECRET-fallback");
  expect(`${api.parseToken('"tSECRET"').value}`).toBe("[redacted]");
  expect(api.redactLogin(value)).toEqual({
    type: "login",
    version: "1.0",
    user: "ann",
    spares: [],
    codes: [],
    byHost: {},
    proof: { note: "shown" },
    pair: ["shown"],
  });
});

test("peekEnvelope gives only the keys that no message masks", () => {
  const text = JSON.stringify({ ...LOGIN, email: "ann@example.com", id: "7" });
  expect(api.peekEnvelope(text)).toEqual({ type: "login", version: "1.0", user: "ann", id: "7" });
});

test("a value built by hand is checked inside its secrets", () => {
  const login = api.makeLogin({ user: "ann", password: new api.Secret("") });
  expect(login.pin.reveal()).toBe(1234);
  expect(summary(api.validateLogin(login))).toBe("validation_error, /password minLength");
  expect(summary(api.validateLogin({ ...login, password: "p", user: new api.Secret("ann") }))).toBe(
    "validation_error, /user type",
  );
  const cycle = { name: "n" };
  cycle.fallback = new api.Secret(cycle);
  expect(summary(api.validateCredentials(cycle.fallback))).toBe("limit_exceeded, maxDepth");
});

test("validating plain JSON wraps its secrets in a copy, and only that is of the type", () => {
  const body = structuredClone(LOGIN);
  const { value } = api.LoginSchema["~standard"].validate(body);
  expect(body).toEqual(LOGIN);
  expect(value.token.reveal()).toBe("tSECRET");
  expect([api.isLogin(value), api.isLogin(body), api.isLogin({ ...value, token: "tBare" })]).toEqual([
    true,
    false,
    false,
  ]);
});

test("a transition keeps the secrets", () => {
  const { value } = api.transitionLock(api.parseLock('{"state":"open","code":"t1"}').value, "shut");
  expect([value.state.reveal(), value.code.reveal()]).toEqual(["shut", "t1"]);
});
