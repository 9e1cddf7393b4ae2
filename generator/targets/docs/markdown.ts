import type { Output } from "../../load/contract.js";
import { header } from "../header.js";
import type { GeneratedFile } from "../target.js";
import { render } from "../templates.js";
import {
  type Catalogue,
  FIRST_COLUMNS,
  mentionsText,
  type Page,
  type Phrase,
  type Remarks,
  type Row,
} from "./catalogue.js";
import { diagramOf, mermaidLines } from "./lifecycle.js";
import { code, proseBlocks, proseLine, table, text } from "./markdown-syntax.js";
import { createProse } from "./prose.js";

export function markdownFiles(catalogue: Catalogue, output: Output): GeneratedFile[] {
  const fileOf = ({ kind }: Page): string => (kind === "enum" ? "enums.md" : "types.md");
  const seen = new Map<string, number>();
  // Hosts number the anchors of headings that differ only in letter case.
  const addresses = new Map(
    catalogue.types.map((page) => {
      const address = `${fileOf(page)}#${page.name.toLowerCase()}`;
      const count = seen.get(address) ?? 0;
      seen.set(address, count + 1);
      return [page.name, count === 0 ? address : `${address}-${count}`];
    }),
  );
  const link = (name: string): string => `[${name}](${addresses.get(name)})`;
  const prose = createProse(addresses);
  const cell = (description: string): string => proseLine(prose.tokens(description));
  const phrase = (parts: Phrase): string =>
    parts.map((part) => (typeof part === "string" ? part.replace(/\S(.*\S)?/s, text) : link(part.type))).join("");

  const facts = (remarks: Remarks): string[] => [
    ...(remarks.deprecated === undefined ? [] : [`**Deprecated.** ${text(remarks.deprecated)}`]),
    ...(remarks.default === undefined ? [] : [`Default: ${code(remarks.default)}.`]),
  ];
  const rowsTable = (first: string, rows: Row[]): string =>
    table(
      [first, "Type", "Required", "Constraints", "Since", "Description"],
      rows.map((row) => [
        code(row.label),
        phrase(row.shape),
        row.required === undefined ? "" : row.required ? "yes" : "no",
        row.constraints.map(code).join(", "),
        row.since ?? "",
        [cell(row.description), ...facts(row), ...row.examples.map((example) => `Example: ${code(example)}.`)]
          .join(" ")
          .trim(),
      ]),
    );
  const rulesTable = (first: string, rules: Page["rules"]): string =>
    table(
      [first, "Expression", "Message"],
      rules.map(({ id, rule, message }) => [code(id), code(rule), text(message ?? "")]),
    );

  const section = (page: Page): object => ({
    name: page.name,
    blocks: [
      proseBlocks(prose.tokens(page.description)),
      [phrase(page.summary), ...(page.since === undefined ? [] : [`Since ${page.since}.`]), ...facts(page)].join(" "),
      page.constraints.length === 0 ? "" : `Constraints: ${page.constraints.map(code).join(", ")}.`,
      rowsTable(FIRST_COLUMNS[page.kind], page.rows),
      page.conditions.map((condition) => `- ${text(condition)}`).join("\n"),
      rulesTable("Rule", page.rules),
    ].filter((block) => block !== ""),
    lifecycle: page.lifecycle && {
      field: code(page.lifecycle.field),
      context: page.lifecycle.context && link(page.lifecycle.context),
      diagram: mermaidLines(diagramOf(page.lifecycle)).join("\n"),
      guards: rulesTable("Guard", page.lifecycle.guards),
      effects: table(
        ["From", "To", "When", "Removes", "Sets"],
        page.lifecycle.effects.map(({ from, to, when, remove = [], set = {} }) => [
          from?.map(code).join(", ") ?? "any",
          to?.map(code).join(", ") ?? "any",
          when === undefined ? "" : code(when),
          remove.map(code).join(", "),
          Object.entries(set)
            .map(([key, value]) => code(`${key} = ${value}`))
            .join(", "),
        ]),
      ),
    },
    // Canonical JSON is one line that starts with no backtick, so it can't close its fence.
    examples: page.examples,
  });

  const { envelope, versions, constants, types } = catalogue;
  const common = { header: header(catalogue.name), contract: text(catalogue.name) };
  const listing = (path: string, title: string): GeneratedFile[] => {
    const sections = types.filter((page) => fileOf(page) === path).map(section);
    return sections.length === 0 ? [] : [{ path, text: render(output, "types", { ...common, title, sections }) }];
  };
  const overview = render(output, "overview", {
    ...common,
    version: catalogue.version,
    envelope: envelope && {
      root: link(envelope.root),
      tag: code(envelope.tag),
      versionField: code(envelope.versionField),
      isStrict: envelope.policy === "strict",
    },
    messages: envelope && rowsTable(code(envelope.tag), catalogue.messages),
    versions: table(
      ["Version", "Summary", "Added"],
      versions.map(({ version, summary, additions }) => [version, cell(summary), mentionsText(additions, link, code)]),
    ),
    constants: table(
      ["Constant", "Value"],
      constants.map(({ name, value }) => [code(name), code(value)]),
    ),
    types: table(
      ["Type", "Description"],
      types.map(({ name, description }) => [link(name), cell(description.split(/(?<=\.)\s|\n\s*\n/)[0]!)]),
    ),
  });
  return [{ path: "README.md", text: overview }, ...listing("types.md", "types"), ...listing("enums.md", "enums")];
}
