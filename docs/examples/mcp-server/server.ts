import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import {
  fromJsonSchema,
  McpServer,
  type CallToolResult,
  type StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as assistant from "../../../generated/assistant/typescript/index.js";

const APPROVAL_MS = 120_000;

/** Stands in for a provider. */
const inbox = [
  { id: "message-1", sender: "billing@example.com", subject: "Your invoice" },
  { id: "message-2", sender: "team@example.com", subject: "Quarterly plan" },
].map((message) => ({ ...message, id: message.id as assistant.MessageId }));

const pending = new Map<string, { messageId: assistant.MessageId; expires: number }>();

function searchMail({ query = "" }: assistant.MailSearchInput): assistant.MessagePage {
  const messages = inbox.filter(({ subject }) => subject.toLowerCase().includes(query.toLowerCase()));
  return { messages, totalItemsInView: messages.length, includesLastItem: true };
}

function previewDeletion({ messageId }: assistant.MailDeleteInput): assistant.MailDeleteAccess {
  const message = inbox.find(({ id }) => id === messageId);
  if (message === undefined) throw new Error("There is no such message.");
  const token = randomUUID();
  const expires = Date.now() + APPROVAL_MS;
  pending.set(token, { messageId, expires });
  const preview = assistant.makeMailDeletePreview({
    review: { messageId, subject: message.subject },
    approval: {
      token: new assistant.Secret(token) as assistant.ApprovalToken,
      expiresAt: new Date(expires).toISOString(),
    },
  });
  // The redacted copy has neither the token nor the subject.
  console.error(JSON.stringify(assistant.redactMailDeleteAccess(preview)));
  return preview;
}

function commitDeletion({ token }: assistant.CommitInput): assistant.MailDeleteAccess {
  const approved = pending.get(token.reveal());
  pending.delete(token.reveal());
  const index = inbox.findIndex(({ id }) => id === approved?.messageId);
  if (approved === undefined || approved.expires <= Date.now() || index < 0)
    throw new Error("The approval no longer holds.");
  inbox.splice(index, 1);
  return assistant.makeMailDeleteOutcome({ deleted: { id: approved.messageId } });
}

/** A file of the `jsonschema` output, as it is. */
function schemaOf<T>(type: string): StandardSchemaWithJSON<T, T> {
  const file = new URL(`../../../generated/assistant/jsonschema/${type}.schema.json`, import.meta.url);
  return fromJsonSchema<T>(JSON.parse(readFileSync(file, "utf8")));
}

function resultOf(text: string): CallToolResult {
  return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
}

serveStdio(() => {
  const server = new McpServer({ name: "assistant", version: "1.0.0" });
  server.registerTool(
    "search_mail",
    {
      description: "Finds messages by subject.",
      inputSchema: schemaOf<assistant.MailSearchInput>("MailSearchInput"),
      outputSchema: schemaOf("MessagePage"),
    },
    (input) => resultOf(assistant.encodeMessagePage(searchMail(input))),
  );
  server.registerTool(
    "delete_mail",
    {
      description: "Previews the deletion of a message. Nothing changes until it is committed.",
      inputSchema: schemaOf<assistant.MailDeleteInput>("MailDeleteInput"),
      outputSchema: schemaOf("MailDeleteAccess"),
    },
    (input) => resultOf(assistant.encodeMailDeleteAccess(previewDeletion(input))),
  );
  server.registerTool(
    "commit_delete_mail",
    {
      description: "Deletes the message of a preview that the user has approved.",
      inputSchema: schemaOf("CommitInput"),
      outputSchema: schemaOf("MailDeleteAccess"),
    },
    (input) => {
      // Validating wraps the token as a secret.
      const checked = assistant.validateCommitInput(input);
      if (!checked.ok) throw checked.error;
      return resultOf(assistant.encodeMailDeleteAccess(commitDeletion(checked.value)));
    },
  );
  return server;
});
