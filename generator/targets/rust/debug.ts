import type { NamedType, Shape } from "../../model/model.js";
import { layersOf, shapesIn } from "../../model/references.js";
import { fieldName } from "./names.js";
import { storedFields } from "./shapes.js";
import type { Lines } from "./syntax.js";

export const MASK = "[redacted]";

/** The body of its `Debug`, if the derived one would show something sensitive. */
export function maskedDebug({ name, sensitive, definition }: NamedType): Lines | undefined {
  const whole = [`f.write_str("${name}(${MASK})")`];
  if (sensitive) return whole;
  if (definition.kind !== "record") return shapesIn(definition).some(replacesSensitive) ? whole : undefined;

  const members = storedFields(definition).map((field) => ({
    member: fieldName(field),
    label: field.words.join("_"),
    isMasked: field.sensitive || replacesSensitive(field.shape),
  }));
  if (definition.extra !== undefined) {
    const isMasked = definition.sensitiveExtra === true || replacesSensitive(definition.extra);
    members.push({ member: "extra", label: "extra", isMasked });
  }
  if (!members.some(({ isMasked }) => isMasked)) return undefined;
  const fields = members.map(
    ({ member, label, isMasked }) =>
      `    .field("${label}", &${isMasked ? `format_args!("${MASK}")` : `self.${member}`})`,
  );
  return [`f.debug_struct("${name}")`, ...fields, "    .finish()"];
}

/** The contract's type would have masked itself. The user's may not. */
function replacesSensitive(shape: Shape): boolean {
  return layersOf(shape).some(
    (layer) => layer.kind === "ref" && layer.mapped !== undefined && layer.type.holdsSensitive,
  );
}
