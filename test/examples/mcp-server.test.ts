import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { isMessagePage, validateMailDeleteAccess } from "../../generated/assistant/typescript/index.js";

const client = new Client({ name: "test", version: "1.0.0" });
let log = "";

beforeAll(async () => {
  const args = ["--import", "tsx", "docs/examples/mcp-server/server.ts"];
  const transport = new StdioClientTransport({ command: process.execPath, args, stderr: "pipe" });
  transport.stderr!.on("data", (text) => (log += text));
  await client.connect(transport);
  // From here on, the client checks structured content against the listed output schemas.
  await client.listTools();
});
afterAll(() => client.close());

function call(name: string, input: Record<string, unknown>): ReturnType<Client["callTool"]> {
  return client.callTool({ name, arguments: input });
}

function generated(type: string): unknown {
  return JSON.parse(readFileSync(`generated/assistant/jsonschema/${type}.schema.json`, "utf8"));
}

test("the tools' schemas are the generated files", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, inputSchema, outputSchema }) => [name, inputSchema, outputSchema])).toEqual([
    ["search_mail", generated("MailSearchInput"), generated("MessagePage")],
    ["delete_mail", generated("MailDeleteInput"), generated("MailDeleteAccess")],
    ["commit_delete_mail", generated("CommitInput"), generated("MailDeleteAccess")],
  ]);
});

test("a search gives a page", async () => {
  const { structuredContent } = await call("search_mail", { account: "work", query: "plan" });
  expect(isMessagePage(structuredContent)).toBe(true);
  expect(structuredContent).toMatchObject({ messages: [{ id: "message-2" }], totalItemsInView: 1 });
});

test("an unknown input field is refused", async () => {
  const result = await call("search_mail", { account: "work", sort: "date" });
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(/additional properties/) }] });
});

test("a deletion takes a preview and one commit, and its token stays out of the log", async () => {
  const answer = await call("delete_mail", { account: "work", messageId: "message-1" });
  const preview = validateMailDeleteAccess(answer.structuredContent);
  if (!preview.ok || preview.value.decision !== "preview") throw new Error(JSON.stringify(answer));
  const token = preview.value.approval.token.reveal();
  const invoices = async (): Promise<unknown> =>
    (await call("search_mail", { account: "work", query: "invoice" })).structuredContent;
  expect(await invoices()).toMatchObject({ totalItemsInView: 1 });

  const outcome = await call("commit_delete_mail", { token });
  expect(outcome.structuredContent).toEqual({ decision: "committed", deleted: { id: "message-1" } });
  expect(await invoices()).toMatchObject({ totalItemsInView: 0 });
  expect(await call("commit_delete_mail", { token })).toMatchObject({ isError: true });

  await vi.waitFor(() => expect(log).toContain("message-1"), { timeout: 60_000 });
  expect(log).not.toContain(token);
  expect(log).not.toContain("Your invoice");
});
