import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { createProject } from "../support/project.js";

test("sync goes to 2.0 with a nested rename, a migration and a green gate", () => {
  const project = createProject();
  for (const folder of ["released", "schemas"])
    cpSync("schemas/sync", project.path(`${folder}/sync`), { recursive: true });
  const settings = JSON.parse(project.read("schemas/sync/contract.json"));
  const heartbeat = (version: string, payload: object) =>
    JSON.stringify({
      message_id: "0b6f0c1e-7a52-4c0e-9d53-0d3c6a1f2b44",
      payload,
      schema_version: version,
      type: "heartbeat",
    });
  const step = {
    type: "heartbeat",
    when: "has(self.payload.sent_at)",
    remove: ["payload.sent_at"],
    set: { "payload.sent": "self.payload.sent_at" },
  };

  project.write({
    "schemas/sync/control.json": project.read("schemas/sync/control.json").replaceAll('"sent_at"', '"sent"'),
  });
  expect(project.run("breaking --against released")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("needs a major bump"),
  });

  project.write({
    "schemas/sync/contract.json": {
      ...settings,
      version: "2.0",
      history: { ...settings.history, "2.0": "A heartbeat's `sent_at` is now `sent`." },
      migrations: [{ from: "1.5", to: "2.0", steps: [step] }],
    },
  });
  expect(project.run("breaking --against released")).toMatchObject({ status: 0 });

  const at = "2026-03-02T09:30:00Z";
  const old = ["1.0", "1.5", "1.9"].map((version) => `${heartbeat(version, { node_id: "n", sent_at: at })}\n`);
  expect(project.run("migrate --lines", old.join(""))).toMatchObject({
    status: 0,
    stdout: `${heartbeat("2.0", { node_id: "n", sent: at })}\n`.repeat(3),
  });
});
