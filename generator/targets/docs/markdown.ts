import type { NamedType } from "../../model/model.js";
import { header } from "../header.js";
import type { GeneratedFile, Request } from "../target.js";
import { render } from "../templates.js";
import { catalogueOf, type Page, type Remarks, type Row } from "./catalogue.js";
import { mermaidLines, type RuleView } from "./lifecycle.js";
import { code, proseBlocks, proseLine, table, text } from "./markdown-syntax.js";
import type { Markup } from "./markup.js";
import { createProse } from "./prose.js";

export function markdownFiles(request: Request): GeneratedFile[] {
  const { model, output } = request;
  const markup = markupFor(model.types);
  const { version, envelope, messages, versions, constants, types } = catalogueOf(request, markup);
  const common = { header: header(model.name), contract: text(model.name) };
  const listing = (title: string): GeneratedFile[] => {
    const sections = types.filter((page) => listingOf(page) === title).map(sectionOf);
    if (sections.length === 0) return [];
    return [{ path: `${title}.md`, text: render(output, "types", { ...common, title, sections }) }];
  };
  const firstSentence = (description = ""): string => markup.rowProse(description.split(/(?<=\.)\s|\n\s*\n/)[0]!);
  const overview = render(output, "overview", {
    ...common,
    version,
    envelope: envelope && { ...envelope, isStrict: envelope.policy === "strict" },
    messages: envelope && rowsTable(envelope.tag, messages),
    versions: table(
      ["Version", "Summary", "Added"],
      versions.map(({ version, summary, additions }) => [version, summary, additions]),
    ),
    constants: table(
      ["Constant", "Value"],
      constants.map(({ name, value }) => [name, value]),
    ),
    types: table(
      ["Type", "Description"],
      model.types.map(({ name, notes }) => [markup.link(name), firstSentence(notes.description)]),
    ),
  });
  return [{ path: "README.md", text: overview }, ...listing("types"), ...listing("enums")];
}

function listingOf({ kind }: { kind: string }): string {
  return kind === "enum" ? "enums" : "types";
}

function markupFor(types: NamedType[]): Markup {
  const seen = new Map<string, number>();
  const addresses = new Map<string, string>();
  for (const { name, definition } of types) {
    // Hosts number the anchors of headings that differ only in letter case.
    const address = `${listingOf(definition)}.md#${name.toLowerCase()}`;
    const count = seen.get(address) ?? 0;
    seen.set(address, count + 1);
    addresses.set(name, count === 0 ? address : `${address}-${count}`);
  }
  const { tokens } = createProse(addresses);
  return {
    // `text` would drop the spaces around them.
    words: (raw) => raw.replace(/\S(.*\S)?/s, text),
    text,
    code,
    limit: code,
    link: (type) => `[${type}](${addresses.get(type)})`,
    prose: (markdown) => proseBlocks(tokens(markdown)),
    rowProse: (markdown) => proseLine(tokens(markdown)),
  };
}

function sectionOf(page: Page): object {
  const { lifecycle } = page;
  return {
    name: page.name,
    blocks: [
      page.description,
      [page.summary, ...(page.since === undefined ? [] : [`Since ${page.since}.`]), ...facts(page)].join(" "),
      page.constraints.length === 0 ? "" : `Constraints: ${page.constraints.join(", ")}.`,
      rowsTable(page.rowsTitle, page.rows),
      page.conditions.map((condition) => `- ${condition}`).join("\n"),
      rulesTable("Rule", page.rules),
    ].filter((block) => block !== ""),
    lifecycle: lifecycle && {
      ...lifecycle,
      diagram: mermaidLines(lifecycle.diagram).join("\n"),
      guards: rulesTable("Guard", lifecycle.guards),
      effects: table(
        ["From", "To", "When", "Removes", "Sets"],
        lifecycle.effects.map(({ from, to, when, removes, sets }) => [from, to, when, removes, sets.join(", ")]),
      ),
    },
    // Canonical JSON is one line that starts with no backtick, so it can't close its fence.
    examples: page.examples,
  };
}

function facts(remarks: Remarks): string[] {
  return [
    ...(remarks.deprecated === undefined ? [] : [`**Deprecated.** ${remarks.deprecated}`]),
    ...(remarks.default === undefined ? [] : [`Default: ${code(remarks.default)}.`]),
  ];
}

function rowsTable(first: string, rows: Row[]): string {
  return table(
    [first, "Type", "Required", "Constraints", "Since", "Description"],
    rows.map((row) => [
      row.label,
      row.shape,
      row.required === undefined ? "" : row.required ? "yes" : "no",
      row.constraints.join(", "),
      row.since ?? "",
      [row.description, ...facts(row), ...row.examples.map((example) => `Example: ${code(example)}.`)].join(" ").trim(),
    ]),
  );
}

function rulesTable(first: string, rules: RuleView[]): string {
  return table(
    [first, "Expression", "Message"],
    rules.map(({ id, rule, message }) => [code(id), rule, message]),
  );
}
