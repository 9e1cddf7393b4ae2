import { reaching } from "./graph.js";
import type { DynamicReference } from "./link.js";
import { remember } from "./maps.js";
import type { Registry } from "./registry.js";
import type { Schema } from "./schema.js";
import { subschemas, withSubschemas } from "./subschemas.js";

/** The outermost schema that has each dynamic anchor. */
type Scope = ReadonlyMap<string, Schema>;

/**
 * Turns dynamic references into plain ones. A schema that leads to one is copied for each dynamic scope in which it is
 * reached, and the original stands for the scope that starts in its own resource.
 */
export function resolveDynamicScopes(registry: Registry, references: DynamicReference[]): void {
  if (references.length === 0) return;
  const names = [...new Set(references.map(({ name }) => name))].sort();
  const affected = reaching(
    registry.schemas,
    subschemas,
    references.map(({ from }) => from),
  );
  const written = new Map([...affected].map((schema) => [schema, { ...schema }]));
  const instances = new Map<string, Schema>();
  const queue: { original: Schema; instance: Schema; scope: Scope }[] = [];

  const enter = (original: Schema, outer: Scope): Scope =>
    new Map([...registry.resourceOf.get(original)!.dynamicAnchors, ...outer]);
  const keyOf = (original: Schema, scope: Scope): string =>
    [original, ...names.map((name) => scope.get(name))].map((schema) => schema?.id).join();

  const instantiate = (original: Schema, outer: Scope): Schema => {
    if (!affected.has(original)) return original;
    const scope = enter(original, outer);
    return remember(instances, keyOf(original, scope), () => {
      const own = enter(original, new Map());
      const stranger = names.find((name) => scope.get(name) !== own.get(name));
      const instance =
        stranger === undefined
          ? original
          : { ...original, id: registry.schemas.length, copiedFor: scope.get(stranger) };
      if (instance !== original) registry.schemas.push(instance);
      queue.push({ original, instance, scope });
      return instance;
    });
  };

  for (const schema of affected) instantiate(schema, new Map());
  for (const { original, instance, scope } of queue) {
    const template = written.get(original)!;
    const refs = template.refs?.map((target, index) => {
      const dynamic = references.find((reference) => reference.from === original && reference.index === index);
      return (dynamic === undefined ? undefined : scope.get(dynamic.name)) ?? target;
    });
    Object.assign(
      instance,
      withSubschemas({ ...template, refs }, (child) => instantiate(child, scope)),
    );
  }
}
