import { descriptionDialect } from "../dialect.js";
import { type Fault, type Place, faultAt } from "../fault.js";
import { isObject } from "../json.js";
import { remember } from "../maps.js";
import type { Body, Description, Operation } from "./description.js";
import type { Node } from "./nodes.js";

type Direction = Body<Place>["direction"];

/** AsyncAPI's own format, JSON Schema's and OpenAPI's. */
export function isJsonSchemaFormat(format: string): boolean {
  return /^application\/(vnd\.aai\.asyncapi|schema\+|vnd\.oai\.openapi)/i.test(format);
}

/** AsyncAPI 2 and 3. */
export function readAsyncApi(root: Node, version: string): Description {
  const skipped = new Map<Node["value"], Fault>();
  const components = root.get("components");

  /** The place of the JSON Schema under `key`, which version 3 may wrap with its format. */
  function schemaIn(holder: Node, key: string, name: string, outerFormat?: string): Place | undefined {
    const place = holder.placeOf(key);
    const wrapper =
      place && (outerFormat === undefined || isJsonSchemaFormat(outerFormat)) ? holder.peek(key) : undefined;
    const format = wrapper?.text("schemaFormat") ?? outerFormat;
    if (place === undefined || format === undefined) return place;
    if (isJsonSchemaFormat(format))
      return wrapper?.text("schemaFormat") === undefined || wrapper.referredAs !== undefined
        ? place
        : wrapper.placeOf("schema");
    const message = `${JSON.stringify(name)} is skipped: it is ${format}, not JSON Schema.`;
    skipped.set(wrapper?.value ?? holder.value, faultAt(place, message, "Use that format's own generator for it."));
    return undefined;
  }

  function bodiesOf(message: Node, fallback: string, direction: Direction, kind = "message"): Body<Place>[] {
    const alternatives = message.entries("oneOf");
    if (alternatives.length > 0)
      return alternatives.flatMap(([index, each]) => bodiesOf(each, `${fallback} ${Number(index) + 1}`, direction));
    const isComponent = message.place.path.at(-2) === "messages" || message.place.path.length === 0;
    const key = isComponent ? (message.referredAs ?? String(message.place.path.at(-1))) : undefined;
    const name = key ?? message.text("messageId") ?? message.text("name") ?? fallback;
    const traits = message.entries("traits").map(([, trait]) => trait);
    const format = [message, ...traits].map((each) => each.text("schemaFormat")).find((text) => text !== undefined);
    const schema = schemaIn(message, "payload", name, format);
    const examples = message.entries("examples").flatMap(([, example]) => example.placeOf("payload") ?? []);
    return schema === undefined ? [] : [{ role: `${kind} ${name}`, name, direction, isHttp: false, schema, examples }];
  }

  const operation = (label: string, { place }: Node, bodies: Body<Place>[]): Operation<Place> => ({
    label,
    key: label,
    place,
    bodies,
  });

  /** In version 2, `publish` is what others may do, so the application receives it. */
  function operationsOfVersion2(): Operation<Place>[] {
    return root.entries("channels").flatMap(([address, channel]) =>
      (["publish", "subscribe"] as const).flatMap((verb) => {
        const node = channel.get(verb);
        const [action, direction] =
          verb === "publish" ? (["receive", "input"] as const) : (["send", "output"] as const);
        const name = `${node.text("operationId") ?? `${address} ${verb}`} message`;
        return isObject(node.value)
          ? [operation(`${action} ${address}`, node, bodiesOf(node.get("message"), name, direction))]
          : [];
      }),
    );
  }

  function operationsOfVersion3(): Operation<Place>[] {
    const messagesOf = (node: Node, direction: Direction, kind?: string): Body<Place>[] => {
      const listed = node.entries("messages");
      const messages = listed.length > 0 ? listed : node.get("channel").entries("messages");
      return messages.flatMap(([key, message]) => bodiesOf(message, key, direction, kind));
    };
    const byLabel = new Map<string, Operation<Place>>();
    const used = new Set<Node["value"]>();
    for (const [, node] of root.entries("operations")) {
      const channel = node.get("channel");
      const isSent = node.text("action") === "send";
      const label = `${isSent ? "send" : "receive"} ${channel.text("address") ?? channel.referredAs}`;
      const { bodies } = remember(byLabel, label, () => operation(label, node, []));
      const found = [
        ...messagesOf(node, isSent ? "output" : "input"),
        ...messagesOf(node.get("reply"), isSent ? "input" : "output", "reply"),
      ];
      bodies.push(...found.filter(({ role }) => !bodies.some((known) => known.role === role)));
      used.add(channel.value).add(node.get("reply").get("channel").value);
    }
    const unused = root.entries("channels").filter(([, channel]) => !used.has(channel.value));
    return [
      ...byLabel.values(),
      ...unused.map(([key, channel]) =>
        operation(`channel ${channel.text("address") ?? key}`, channel, messagesOf(channel, undefined)),
      ),
    ];
  }

  const operations = version.startsWith("2") ? operationsOfVersion2() : operationsOfVersion3();
  const holders = [components, ...root.entries("channels").map(([, channel]) => channel)];
  const messages = holders.flatMap((holder) => holder.entries("messages"));
  const schemas = components.get("schemas");
  const named = Object.keys(schemas.value ?? {}).map((name) => ({ name, place: schemaIn(schemas, name, name) }));
  return {
    dialect: descriptionDialect("draft7"),
    named,
    operations,
    spare: messages.flatMap(([key, message]) => bodiesOf(message, key, undefined)),
    skipped: [...skipped.values()],
  };
}
