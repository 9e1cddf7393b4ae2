import type { Output } from "../../load/contract.js";
import type { Effect } from "../../load/schema.js";
import { header } from "../header.js";
import type { GeneratedFile } from "../target.js";
import { readTemplateFile, render } from "../templates.js";
import {
  type Catalogue,
  FIRST_COLUMNS,
  mentionsText,
  type Page,
  type Phrase,
  type Remarks,
  type Row,
  splitCode,
} from "./catalogue.js";
import { type Code, declarationsIn } from "./code.js";
import { drawingOf } from "./drawing.js";
import { diagramOf } from "./lifecycle.js";

function escape(raw: string): string {
  return raw.toWellFormed().replace(/[&<>"\r\0]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function code(raw: string): string {
  return `<code>${escape(raw)}</code>`;
}

function text(raw: string): string {
  return splitCode(raw)
    .map((piece, index) => (index % 2 === 1 ? code(piece) : escape(piece)))
    .join("");
}

function link(type: string): string {
  return `<a href="#${type}">${type}</a>`;
}

function phrase(parts: Phrase): string {
  return parts.map((part) => (typeof part === "string" ? escape(part) : link(part.type))).join("");
}

/** A `<` can only start these in a string or a pattern, where the escape means the same. */
function inScript(source: string): string {
  return source.replace(/<(?=\/?script|!--)/gi, "\\x3c");
}

function remarksView({ description, since, deprecated, constraints, default: initial, examples }: Remarks): object {
  return {
    paragraphs: description
      .split(/\n\s*\n/)
      .filter((paragraph) => paragraph.trim() !== "")
      .map(text),
    since,
    deprecated: deprecated && text(deprecated),
    constraints: [...constraints, ...(initial === undefined ? [] : [`default: ${initial}`])].map(escape),
    examples: examples.map(escape),
  };
}

function rowView(row: Row): object {
  return {
    ...remarksView(row),
    label: escape(row.label),
    shape: phrase(row.shape),
    isOptional: row.required === false,
  };
}

function ruleView({ id, rule, message = "" }: Page["rules"][number]): object {
  return { id: escape(id), rule: escape(rule), message: text(message) };
}

function effectView({ from, to, when, remove = [], set = {} }: Effect): object {
  const states = (some: string[] | undefined): string => some?.map(code).join(", ") ?? "any";
  return {
    from: states(from),
    to: states(to),
    when: when && code(when),
    removes: remove.map(code).join(", "),
    sets: Object.entries(set).map(([key, value]) => escape(`${key} = ${value}`)),
  };
}

function lifecycleView(lifecycle: NonNullable<Page["lifecycle"]>): object {
  const diagram = diagramOf(lifecycle);
  const drawing = drawingOf(diagram);
  return {
    ...drawing,
    field: code(lifecycle.field),
    context: lifecycle.context && link(lifecycle.context),
    boxes: drawing.boxes.map((box) => ({ ...box, state: escape(box.state) })),
    arrows: drawing.arrows.map((arrow) => ({ ...arrow, title: escape(arrow.title) })),
    edges: diagram.edges.map(({ from, to, guards }) => ({
      from: code(from),
      to: code(to),
      guards: guards.map(escape).join(", "),
    })),
    guards: lifecycle.guards.map(ruleView),
    effects: lifecycle.effects.map(effectView),
  };
}

/** One file that needs no network. Everything in the view is already HTML. */
export function pageFile(catalogue: Catalogue, { types: files, parser }: Code, output: Output): GeneratedFile {
  const languages = Object.entries(files).map(([language, file]) => ({ language, declarations: declarationsIn(file) }));
  const { envelope } = catalogue;
  const types = catalogue.types.map((page) => ({
    ...remarksView(page),
    name: page.name,
    kind: page.kind === "wrapper" ? "value" : page.kind,
    isRoot: page.name === catalogue.root,
    summary: phrase(page.summary),
    rowsTitle: FIRST_COLUMNS[page.kind],
    rows: page.rows.map(rowView),
    conditions: page.conditions.map(text),
    rules: page.rules.map(ruleView),
    lifecycle: page.lifecycle && lifecycleView(page.lifecycle),
    languages: languages.map(({ language, declarations }) => ({
      language,
      declaration: escape(declarations.get(page.name) ?? ""),
    })),
  }));
  const view = {
    header: header(catalogue.name),
    contract: escape(catalogue.name),
    version: catalogue.version,
    envelope: envelope && {
      root: link(envelope.root),
      tag: code(envelope.tag),
      versionField: code(envelope.versionField),
      policy: envelope.policy,
    },
    messages: catalogue.messages.map(rowView),
    versions: catalogue.versions.map(({ version, summary, additions }) => ({
      version,
      summary: text(summary),
      additions: mentionsText(additions, link, code),
    })),
    constants: catalogue.constants.map(({ name, value }) => ({ name, value: escape(value) })),
    types,
    style: readTemplateFile("docs/page.css"),
    parser: inScript(parser),
    script: readTemplateFile("docs/page.js"),
  };
  return { path: "index.html", text: render(output, "page", view) };
}
