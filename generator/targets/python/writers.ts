import { refTo } from "../../model/catalogue.js";
import type { NamedType, RecordType, Shape, Variant } from "../../model/model.js";
import { variantsIn, withoutAlias } from "../../model/references.js";
import { type Printing, typeName } from "./annotations.js";
import { useConversion } from "./mappings.js";
import { attributeOf, codecName } from "./names.js";
import { callRuntime, untypedFunction, useRuntime } from "./scope.js";
import { omittedAs } from "./storage.js";
import { bracketed, keywords, literal, stringLiteral, tupleOf } from "./syntax.js";

/** The runtime's `Write` for a shape, if it needs one. */
export function writerOf(printing: Printing, shape: Shape): string | undefined {
  const { scope, names, storage } = printing;
  if (!storage.needsWriter(shape)) return undefined;
  const around = (name: string, inner: Shape): string => callRuntime(scope, name, writerOf(printing, inner)!);
  if (shape.heldAs !== undefined) return around("revealed", { ...shape, heldAs: undefined });
  if (shape.mapped !== undefined) {
    const inner = shape.mapped.encode && writerOf(printing, { ...shape, mapped: undefined });
    return `${useConversion(scope, shape.mapped)}.${inner ? `write_then(${inner})` : "write"}`;
  }
  if (shape.kind === "list") return around("each_item", shape.item);
  if (shape.kind === "map") return around("each_member", shape.value);
  if (shape.kind === "nullable") return writerOf(printing, shape.inner);
  return shape.kind === "ref" ? codecName("write", names, shape.type) : undefined;
}

/** What `writerOf` refers to for a named type. */
export function printWriter(printing: Printing, type: NamedType): string | undefined {
  const { scope, storage } = printing;
  const { definition } = type;
  const name = writerOf(printing, refTo(type));
  if (name === undefined || definition.kind === "alias") return undefined;
  const each = (shape?: Shape): string => (shape && writerOf(printing, shape)) ?? "None";
  const writers = variantsIn(type).flatMap((variant) =>
    storage.wrapped.has(variant) ? [] : (variantWriter(printing, variant) ?? []),
  );
  if (definition.kind === "wrapper") writers.push(each(definition.shape));
  if (definition.kind === "tuple") {
    const positions = tupleOf(definition.items.map(({ shape }) => each(shape)));
    writers.push(callRuntime(scope, "each_position", positions, each(definition.rest)));
  }
  const body = bracketed(`return ${useRuntime(scope, "first_of")}(`, ["value", ...writers], ")");
  return untypedFunction(scope, name, [body]);
}

function variantWriter(printing: Printing, { shape, form }: Variant): string | undefined {
  if (form?.kind !== "marked") return writerOf(printing, shape);
  return callRuntime(printing.scope, "marked", classOf(printing, shape), stringLiteral(form.key), literal(form.value));
}

/** Of a record, which may be a secret, or stand behind other names. */
function classOf(printing: Printing, shape: Shape): string {
  if (shape.heldAs !== undefined || shape.kind !== "ref") return useRuntime(printing.scope, "Secret");
  const type = withoutAlias(shape.type);
  return type.definition.kind === "wrapper" ? classOf(printing, type.definition.shape) : typeName(printing, type);
}

/** Tells the runtime how the type's classes are written and printed. */
export function printLayouts(printing: Printing, type: NamedType): string[] {
  const { names, storage } = printing;
  if (type.definition.kind === "record") return [printRecordLayout(printing, type, type.definition)];
  return variantsIn(type)
    .filter((variant) => storage.wrapped.has(variant))
    .map((variant) => {
      const key = variant.form?.kind === "keyed" ? variant.form.key : null;
      const masked = type.sensitive || storage.wouldLeak(variant.shape);
      const member = printMember(printing, "value", key, { masked, write: variantWriter(printing, variant) });
      return callRuntime(printing.scope, "describe", printing.refer(names.wrappers.get(variant)!), member);
    });
}

function printRecordLayout(printing: Printing, type: NamedType, { fields, extra, sensitiveExtra }: RecordType): string {
  const { storage } = printing;
  const members = fields.map((field) =>
    printMember(printing, attributeOf(field), field.key, {
      omitsNone: !field.required && omittedAs(field) === "None",
      masked: type.sensitive || field.sensitive || storage.wouldLeak(field.shape),
      write: writerOf(printing, field.shape),
    }),
  );
  if (extra !== undefined) {
    const masked = type.sensitive || sensitiveExtra || storage.wouldLeak(extra);
    const write = writerOf(printing, { kind: "map", value: extra });
    members.push(`extra=${printMember(printing, "extra", null, { masked, write })}`);
  }
  return bracketed(`${useRuntime(printing.scope, "describe")}(`, [typeName(printing, type), ...members], ")");
}

function printMember(
  { scope }: Printing,
  attribute: string,
  key: string | null,
  { omitsNone, masked, write }: { omitsNone?: boolean; masked?: boolean; write?: string },
): string {
  const options = keywords({ omitted: omitsNone ? "None" : undefined, masked: masked ? "True" : undefined, write });
  return callRuntime(scope, "Member", stringLiteral(attribute), literal(key), ...options);
}
