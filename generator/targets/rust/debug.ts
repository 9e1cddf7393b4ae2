import type { NamedType, Shape } from "../../model/model.js";
import { layersOf, shapesIn } from "../../model/references.js";
import { replacesSensitive } from "../queries.js";
import { fieldName } from "./names.js";
import { storedFields } from "./shapes.js";
import type { Lines } from "./syntax.js";

export const MASK = "[redacted]";

/** The body of its `Debug`, if the derived one would show something sensitive. */
export function maskedDebug({ name, sensitive, definition }: NamedType): Lines | undefined {
  const mayLeak = (shape: Shape): boolean => layersOf(shape).some(replacesSensitive);
  const whole = [`f.write_str("${name}(${MASK})")`];
  if (sensitive) return whole;
  if (definition.kind !== "record") return shapesIn(definition).some(mayLeak) ? whole : undefined;

  const members = storedFields(definition).map((field) => ({
    member: fieldName(field),
    label: field.words.join("_"),
    isMasked: field.sensitive || mayLeak(field.shape),
  }));
  if (definition.extra !== undefined) {
    const isMasked = definition.sensitiveExtra === true || mayLeak(definition.extra);
    members.push({ member: "extra", label: "extra", isMasked });
  }
  if (!members.some(({ isMasked }) => isMasked)) return undefined;
  const fields = members.map(
    ({ member, label, isMasked }) =>
      `    .field("${label}", &${isMasked ? `format_args!("${MASK}")` : `self.${member}`})`,
  );
  return [`f.debug_struct("${name}")`, ...fields, "    .finish()"];
}
