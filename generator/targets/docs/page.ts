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
  withCode,
} from "./catalogue.js";
import { type Code, declarationsIn, type Language } from "./code.js";
import { drawingOf } from "./drawing.js";
import { diagramOf } from "./lifecycle.js";
import { createProse, type Prose } from "./prose.js";

function escape(raw: string): string {
  return raw.toWellFormed().replace(/[&<>"\r\0]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function code(raw: string): string {
  return `<code>${escape(raw)}</code>`;
}

function text(raw: string): string {
  return withCode(raw, escape, code);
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

function remarksView(remarks: Remarks, prose: Prose): object {
  const { description, since, deprecated, constraints, default: initial, examples } = remarks;
  return {
    description: prose.html(description),
    since,
    deprecated: deprecated && text(deprecated),
    constraints: [...constraints, ...(initial === undefined ? [] : [`default: ${initial}`])].map(escape),
    examples: examples.map(escape),
  };
}

function rowView(row: Row, prose: Prose): object {
  return {
    ...remarksView(row, prose),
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

function lifecycleView(type: string, lifecycle: NonNullable<Page["lifecycle"]>): object {
  const guardAnchor = (id: string): string => `${type}.guard.${id}`;
  const edgeAnchor = (index: number): string => `${type}.edge.${index + 1}`;
  const diagram = diagramOf(lifecycle);
  const drawing = drawingOf(diagram);
  return {
    ...drawing,
    field: code(lifecycle.field),
    context: lifecycle.context && link(lifecycle.context),
    boxes: drawing.boxes.map((box) => ({ ...box, state: escape(box.state) })),
    arrows: drawing.arrows.map((arrow, index) => ({ ...arrow, title: escape(arrow.title), anchor: edgeAnchor(index) })),
    edges: diagram.edges.map(({ from, to, guards }, index) => ({
      anchor: edgeAnchor(index),
      from: code(from),
      to: code(to),
      guards: guards.map((id) => `<a href="#${guardAnchor(id)}">${code(id)}</a>`).join(", "),
    })),
    guards: lifecycle.guards.map((guard) => ({ ...ruleView(guard), anchor: guardAnchor(guard.id) })),
    effects: lifecycle.effects.map(effectView),
  };
}

function panelView({ title, omitsFixed }: Language, declaration: string, { rows }: Page): object {
  return {
    language: title,
    declaration: escape(declaration),
    omitted: rows.flatMap(({ label, fixed }) =>
      omitsFixed && fixed !== undefined ? { key: code(label), value: code(fixed) } : [],
    ),
  };
}

/** One file that needs no network. Everything in the view is already HTML. */
export function pageFile(catalogue: Catalogue, { languages, parser }: Code, output: Output): GeneratedFile {
  const declarations = languages.map(({ types }) =>
    typeof types === "string" ? declarationsIn(types, catalogue.types) : types,
  );
  const prose = createProse(new Map(catalogue.types.map(({ name }) => [name, `#${name}`])));
  const { envelope } = catalogue;
  const types = catalogue.types.map((page) => ({
    ...remarksView(page, prose),
    name: page.name,
    kind: page.kind === "wrapper" ? "value" : page.kind,
    isRoot: page.name === catalogue.root,
    summary: phrase(page.summary),
    rowsTitle: FIRST_COLUMNS[page.kind],
    rows: page.rows.map((row) => rowView(row, prose)),
    conditions: page.conditions.map(text),
    rules: page.rules.map(ruleView),
    lifecycle: page.lifecycle && lifecycleView(page.name, page.lifecycle),
    languages: languages.map((language, index) => panelView(language, declarations[index]!.get(page.name)!, page)),
  }));
  const view = {
    header: header(catalogue.name),
    contract: escape(catalogue.name),
    version: catalogue.version,
    hasRoot: catalogue.root !== undefined,
    maxBytes: catalogue.maxBytes,
    envelope: envelope && {
      root: link(envelope.root),
      tag: code(envelope.tag),
      versionField: code(envelope.versionField),
      policy: envelope.policy,
    },
    messages: catalogue.messages.map((row) => rowView(row, prose)),
    versions: catalogue.versions.map(({ version, summary, additions }) => ({
      version,
      summary: prose.html(summary),
      additions: mentionsText(additions, link, code),
    })),
    constants: catalogue.constants.map(({ name, value }) => ({ name, value: escape(value) })),
    types,
    style: readTemplateFile("docs/page.css"),
    parser: inScript(parser),
    judge: readTemplateFile("docs/judge.js"),
    scripts: ["navigation", "checker", "copy"].map((name) => readTemplateFile(`docs/${name}.js`)),
  };
  return { path: "index.html", text: render(output, "page", view) };
}
