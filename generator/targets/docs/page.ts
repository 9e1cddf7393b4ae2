import type { NamedType } from "../../model/model.js";
import { header } from "../header.js";
import type { GeneratedFile, Request } from "../target.js";
import { readTemplateFile, render } from "../templates.js";
import { catalogueOf, type Page, type Remarks, type Row } from "./catalogue.js";
import type { Code, Language } from "./code.js";
import { drawingOf } from "./drawing.js";
import type { LifecycleView } from "./lifecycle.js";
import { type Markup, withCode } from "./markup.js";
import { createProse } from "./prose.js";

/** One file that needs no network. Everything in the view is already HTML. */
export function pageFile(request: Request, { languages, parser }: Code): GeneratedFile {
  const { model, output } = request;
  const catalogue = catalogueOf(request, markupFor(model.types));
  const view = {
    ...catalogue,
    header: header(model.name),
    contract: escape(model.name),
    hasRoot: model.root !== undefined,
    maxBytes: model.maxBytes,
    messages: catalogue.messages.map(rowView),
    types: catalogue.types.map((page) => ({
      ...remarksView(page),
      kind: page.kind === "wrapper" ? "value" : page.kind,
      isRoot: page.name === model.root?.name,
      rows: page.rows.map(rowView),
      lifecycle: page.lifecycle && lifecycleView(page.name, page.lifecycle),
      languages: languages.map((language) => panelView(language, page)),
    })),
    style: readTemplateFile("docs/page.css"),
    parser: inScript(parser),
    judge: readTemplateFile("docs/judge.js"),
    scripts: ["navigation", "checker", "copy"].map((name) => readTemplateFile(`docs/${name}.js`)),
  };
  return { path: "index.html", text: render(output, "page", view) };
}

function markupFor(types: NamedType[]): Markup {
  const { html } = createProse(new Map(types.map(({ name }) => [name, `#${name}`])));
  return {
    words: escape,
    text: (raw) => withCode(raw, escape, code),
    code,
    limit,
    link: (type) => `<a href="#${type}">${type}</a>`,
    prose: html,
    rowProse: html,
  };
}

function escape(raw: string): string {
  return raw.toWellFormed().replace(/[&<>"\r\0]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function code(raw: string): string {
  return `<code>${escape(raw)}</code>`;
}

function limit(raw: string): string {
  return `<code class="limit">${escape(raw)}</code>`;
}

/** A `<` can only start these in a string or a pattern, where the escape means the same. */
function inScript(source: string): string {
  return source.replace(/<(?=\/?script|!--)/gi, "\\x3c");
}

function remarksView(remarks: Remarks): object {
  const initial = remarks.default === undefined ? [] : [limit(`default: ${remarks.default}`)];
  const constraints = [...remarks.constraints, ...initial];
  return { ...remarks, constraints, default: undefined, examples: remarks.examples.map(escape) };
}

function rowView(row: Row): object {
  return { ...remarksView(row), isOptional: row.required === false };
}

function lifecycleView(type: string, { diagram, ...lifecycle }: LifecycleView): object {
  const guardAnchor = (id: string): string => `${type}.guard.${id}`;
  const drawing = drawingOf(diagram);
  return {
    ...lifecycle,
    ...drawing,
    boxes: drawing.boxes.map((box) => ({ ...box, state: escape(box.state) })),
    edges: diagram.edges.map(({ from, to, guards }, index) => ({
      anchor: `${type}.edge.${index + 1}`,
      title: escape(`${from} → ${to}${guards.length === 0 ? "" : `: ${guards.join(", ")}`}`),
      arrow: drawing.arrows[index],
      from: code(from),
      to: code(to),
      guards: guards.map((id) => `<a href="#${guardAnchor(id)}">${code(id)}</a>`).join(", "),
    })),
    guards: lifecycle.guards.map((guard) => ({ ...guard, anchor: guardAnchor(guard.id) })),
  };
}

function panelView({ title, declarations, omitsFixed }: Language, { name, rows }: Page): object {
  return {
    language: title,
    declaration: escape(declarations.get(name)!),
    omitted: rows.flatMap(({ label, fixed }) => (omitsFixed && fixed !== undefined ? { label, fixed } : [])),
  };
}
