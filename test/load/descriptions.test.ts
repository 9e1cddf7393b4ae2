import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { loadContract } from "../../generator/load/index.js";
import { generateOutput } from "../../generator/targets/index.js";
import { outlineOf } from "../model/outline.js";
import { contractOf, faultsOf } from "../support/contracts.js";
import { createProject } from "../support/project.js";
import { summary } from "../typescript/contracts.js";

const string = { type: "string" };
const integer = { type: "integer" };
const object = (properties, required = [], more = {}) => ({ type: "object", properties, required, ...more });
const named = (name) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema, more = {}) => ({ content: { "application/json": { schema, ...more } } });
const openapi = (schemas, paths = {}, more = {}) => ({ openapi: "3.0.3", paths, components: { schemas }, ...more });

function load(files) {
  const contract = contractOf(files);
  const model = compile(contract);
  const evaluator = createEvaluator(model);
  const typeOf = (name) => model.types.find((type) => type.name === name);
  return {
    contract,
    model,
    types: Object.fromEntries(
      Object.entries(outlineOf(model)).map(([name, text]) => [name, text.replace(", ...any", "")]),
    ),
    uses: contract.operations.flatMap(({ label, bodies }) =>
      bodies.map(({ role, direction }) => `${label}: ${role} ${direction}`),
    ),
    judge: (name, value) => summary(evaluator.validate(typeOf(name), value)),
    variants: (name, value) => Object.keys(evaluator.variants(typeOf(name), value)),
  };
}

describe("OpenAPI", () => {
  const pets = openapi(
    { Pet: { properties: { name: string }, required: ["name"] }, AddPetRequest: object({ pet: named("Pet") }) },
    {
      "x-note": "not a path",
      "/pets/{id}": {
        get: {
          responses: {
            200: json(named("Pet"), { examples: { one: { $ref: "#/components/examples/One" } } }),
            404: { $ref: "#/components/responses/NotFound" },
            409: json(object({ since: integer })),
            415: { content: { "text/plain": { schema: string } } },
          },
        },
        put: {
          operationId: "addPet",
          requestBody: json(named("AddPetRequest")),
          responses: { 201: { content: { "application/vnd.shop+json": { schema: { items: named("Pet") } } } } },
          callbacks: {
            done: { "{$request.body#/url}": { post: { operationId: "petAdded", requestBody: json(named("Pet")) } } },
          },
        },
      },
    },
    { webhooks: { sold: { post: { requestBody: json(object({ price: integer })) } } } },
  );
  Object.assign(pets.components, {
    responses: { NotFound: json(object({ message: string })) },
    examples: { One: { value: { name: "Rex" } } },
  });

  test.each([
    ["api.json", pets],
    ["API.YML", `\ufeff${stringify(pets).replaceAll("\n", "\r\n")}`],
  ])("%s gives its schemas, and its JSON bodies by operation", (name, content) => {
    const { types, uses, contract } = load({ [name]: content });
    expect(types).toEqual({
      AddPetRequest: "{ pet?: Pet }",
      AddPetResponse: "[Pet]",
      GetPetsById409Response: "{ since?: integer }",
      GetPetsByIdResponse: "= Pet",
      NotFoundResponse: "{ message?: string }",
      Pet: "{ name: string }",
      PetAddedRequest: "= Pet",
      SoldRequest: "{ price?: integer }",
    });
    expect(uses).toEqual([
      "GET /pets/{id}: response 200 output",
      "GET /pets/{id}: response 404 output",
      "GET /pets/{id}: response 409 output",
      "PUT /pets/{id}: request input",
      "PUT /pets/{id}: response 201 output",
      "PUT /pets/{id} callback POST done: request output",
      "webhook POST sold: request output",
    ]);
    expect(contract.bodies[0].examples.map(({ path }) => path.join("/"))).toEqual(["components/examples/One/value"]);
  });

  test("Swagger 2.0 keeps its bodies elsewhere", () => {
    const post = {
      operationId: "add",
      parameters: [{ in: "query", name: "q", type: "string" }, { $ref: "#/parameters/pet" }],
      responses: {
        200: { schema: { type: "file" } },
        400: { schema: object({ why: { ...string, "x-nullable": true } }) },
      },
    };
    const parameters = { pet: { in: "body", name: "pet", schema: { $ref: "#/definitions/Pet" } } };
    const swagger = stringify({
      paths: { "/pets": { post } },
      parameters,
      definitions: { Pet: object({ name: string }) },
    });
    expect(load({ "api.yaml": `swagger: 2.0\n${swagger}` }).types).toEqual({
      Add400Response: "{ why?: string | null }",
      Pet: "{ name?: string }",
      PetRequest: "= Pet",
    });
  });

  test("a description may be spread over files, which are no schemas themselves", () => {
    const { types } = load({
      "api.yaml": stringify(openapi({ Animal: { $ref: "models/pet.yaml" } }, { "/pets": { $ref: "paths/pets.yaml" } })),
      "paths/pets.yaml": stringify({
        description: "All pets.",
        parameters: [{ $ref: "../parts.yaml#/limit" }],
        get: {
          operationId: "list",
          responses: { 200: json({ type: "array", items: { $ref: "../models/pet.yaml" } }) },
        },
      }),
      "models/pet.yaml": stringify(object({ owner: { $ref: "../parts.yaml#/Owner" }, tag: { $ref: "tag.yaml" } })),
      "models/tag.yaml": stringify({ ...string, nullable: true }),
      "parts.yaml": stringify({
        limit: { in: "query", required: true },
        required: { in: "path" },
        Owner: object({ id: integer }),
      }),
    });
    expect(types).toEqual({
      Animal: "{ owner?: Owner, tag?: Tag }",
      ListResponse: "[Animal]",
      Owner: "{ id?: integer }",
      Tag: "string | null",
    });
  });

  test.each(["3.0.0", "3.1.1", "3.2.0"])("%s takes the common mix of dialects", (version) => {
    const Size = { type: "number", minimum: 0, exclusiveMinimum: true, exclusiveMaximum: 9, nullable: true };
    const { judge } = load({
      "api.json": openapi({ Size, Small: { ...named("Size"), maximum: 1 } }, {}, { openapi: version }),
    });
    expect([0, 1, 9, null].map((value) => judge("Size", value))).toEqual([
      "validation_error, exclusiveMinimum",
      "ok",
      "validation_error, exclusiveMaximum",
      "ok",
    ]);
    // Only since 3.1 does what stands beside a `$ref` count.
    expect(judge("Small", 2)).toBe(version === "3.0.0" ? "ok" : "validation_error, maximum");
  });

  test("readOnly may be added to a base's field, and leaves the base as it is", () => {
    const post = (name) => ({ post: { operationId: name, requestBody: json(named(name)) } });
    const { judge } = load({
      "api.json": openapi(
        {
          Plain: object({ id: string }, ["id"]),
          Stored: { allOf: [named("Plain"), object({ id: { readOnly: true } })] },
        },
        { "/a": post("Plain"), "/b": post("Stored") },
      ),
    });
    expect([judge("StoredRequest", {}), judge("PlainRequest", {})]).toEqual(["ok", "validation_error, /id required"]);
  });

  test("a request has a type of its own where readOnly or writeOnly make it differ", () => {
    const User = object({ id: { ...integer, readOnly: true }, password: { ...string, writeOnly: true } }, [
      "id",
      "password",
    ]);
    const post = (operationId, schema) => ({
      post: { operationId, requestBody: json(schema), responses: { 200: json(named("Team")) } },
    });
    const { types, judge } = load({
      "api.json": openapi(
        {
          User,
          Team: object({ lead: { nullable: true, allOf: [named("User")] }, tag: named("Tag") }),
          Tag: string,
          Login: object({ pin: { ...string, writeOnly: true } }),
        },
        {
          "/teams": post("addTeam", named("Team")),
          "/users": post("addUsers", { items: named("User") }),
          "/login": post("logIn", named("Login")),
        },
      ),
    });
    expect(types).toMatchObject({
      User: "{ id: integer }",
      UserInput: "{ password: string }",
      Team: "{ lead?: User | null, tag?: Tag }",
      TeamInput: "{ lead?: UserInput | null, tag?: Tag }",
      AddTeamRequest: "= TeamInput",
      AddUsersRequest: "[UserInput]",
      LogInRequest: "= Login",
      Login: "{ pin?: string }",
    });
    expect(judge("AddTeamRequest", { lead: {} })).toBe("validation_error, /lead/password required");
    expect(judge("AddTeamResponse", { lead: {} })).toBe("validation_error, /lead/id required");
  });

  test.each([
    ["a broken schema", openapi({ Pet: { type: "strin" } }), '"strin"', /must be one of/],
    [
      "a reference to no response",
      openapi({}, { "/a": { get: { responses: { 200: { $ref: "#/components/responses/Gone" } } } } }),
      '"#/comp',
      /leads to nothing/,
    ],
    ["a later version", { openapi: "4.0.0" }, '"4.0.0"', /not supported/],
    [
      "a mapping to no schema",
      openapi({
        A: { oneOf: [named("B")], discriminator: { propertyName: "k", mapping: { c: "Cat" } } },
        B: object({}),
      }),
      '"Cat"',
      /no schema/,
    ],
  ])("%s is a fault in the user's file", (_, description, at, message) => {
    expect(faultsOf({ "api.json": description })).toMatchObject([
      { at: expect.stringMatching(new RegExp(`^${at}`)), message: expect.stringMatching(message) },
    ]);
  });
});

describe("AsyncAPI", () => {
  const avro = "application/vnd.apache.avro;version=1.9.0";

  test("version 2 gives each message's payload, and names what isn't JSON Schema", () => {
    const channels = {
      orders: {
        publish: {
          message: {
            oneOf: [
              { $ref: "#/components/messages/placed" },
              { name: "Legacy", schemaFormat: avro, payload: { type: "record" } },
            ],
          },
        },
        subscribe: { operationId: "confirm", message: { payload: object({ ok: { type: "boolean" } }) } },
      },
    };
    const components = {
      messages: { placed: { payload: { properties: { id: string } } }, unused: { payload: string } },
    };
    const { types, uses, contract } = load({ "api.json": { asyncapi: "2.6.0", channels, components } });
    expect(types).toEqual({ ConfirmMessage: "{ ok?: boolean }", Placed: "{ id?: string }", Unused: "string" });
    expect(uses).toEqual(["receive orders: message placed input", "send orders: message confirm message output"]);
    expect(contract.skipped.map(({ message }) => message)).toEqual([
      `"Legacy" is skipped: it is ${avro}, not JSON Schema.`,
    ]);
  });

  test("version 3 has operations apart from channels, and may wrap a schema with its format", () => {
    const messages = {
      ping: { payload: { $ref: "#/components/schemas/Beat" } },
      old: { payload: { $ref: "#/components/schemas/Old" } },
    };
    const schemas = {
      Beat: { schemaFormat: "application/schema+json;version=draft-07", schema: object({ n: integer }) },
      Old: { schemaFormat: avro, schema: { type: "record" } },
    };
    const reply = { channel: { $ref: "#/channels/back" } };
    const { types, uses, contract } = load({
      "api.json": {
        asyncapi: "3.0.0",
        channels: { main: { address: "beats", messages }, back: { messages: { pong: { payload: string } } } },
        operations: { hear: { action: "receive", channel: { $ref: "#/channels/main" }, reply } },
        components: { schemas },
      },
    });
    expect(types).toEqual({ Beat: "{ n?: integer }", Ping: "= Beat", Pong: "string" });
    expect(uses).toEqual(["receive beats: message ping input", "receive beats: reply pong output"]);
    expect(contract.skipped).toHaveLength(1);
  });
});

describe("discriminator", () => {
  const Cat = object({ kind: string, lives: integer }, ["kind"]);
  const Dog = object({ kind: string, tricks: integer }, ["kind"]);
  const extend = (base, key) => ({ allOf: [named(base), object({ [key]: integer }, [key])] });
  const Pet = (discriminator, more = {}) => ({ ...object({ kind: string }, ["kind"]), discriminator, ...more });

  test("beside a union, it tags each branch by the mapping or by its name", async () => {
    const discriminator = { propertyName: "kind", mapping: { cat: "Cat", kitten: "#/components/schemas/Cat" } };
    const { types, judge, contract, model } = load({
      "api.json": openapi({ Pet: { oneOf: [named("Cat"), named("Dog")], discriminator }, Cat, Dog }),
    });
    expect(types.Pet).toBe("kind: Cat(Cat) Dog(Dog)");
    const values = [{ kind: "kitten" }, { kind: "Dog" }, { kind: "Cat" }, { kind: "Dog", tricks: "" }];
    expect(values.map((value) => judge("Pet", value))).toEqual([
      "ok",
      "ok",
      "validation_error, /kind enum",
      "validation_error, /tricks type",
    ]);
    const files = await generateOutput({ contract, model, output: { target: "jsonschema" } });
    const exported = new Ajv2020().compile(JSON.parse(files.find(({ path }) => path === "Pet.schema.json").text));
    expect(values.map((value) => exported(value))).toEqual([true, true, false, false]);
  });

  const parent = object({ type: string }, ["type"], { discriminator: { propertyName: "type" } });
  const child = (base, key) => ({ allOf: [named(base), object({ [key]: integer })] });

  test("a child that is extended has its own tag and its children's, and a wrapper is no child", () => {
    const { judge } = load({
      "api.json": openapi({
        Pet: parent,
        Cat: child("Pet", "lives"),
        Dog: child("Pet", "bark"),
        Kitten: child("Cat", "weeks"),
        Former: { allOf: [named("Dog"), { description: "A dog." }], nullable: true },
        Some: { oneOf: [named("Cat"), named("Dog")] },
        All: { oneOf: [named("Cat"), named("Dog"), named("Kitten")] },
      }),
    });
    for (const union of ["Some", "All", "Pet"]) {
      for (const type of ["Cat", "Dog", "Kitten"]) expect(judge(union, { type })).toBe("ok");
      expect(judge(union, { type: "x" })).toBe("validation_error, /type enum");
      expect(judge(union, { type: "Dog", bark: "x" })).toBe("validation_error, /bark type");
    }
    expect(judge("All", { type: "Kitten", weeks: "x" })).toBe("validation_error, /weeks type");
    expect(judge("Former", { type: "Dog" })).toBe("ok");
  });

  test("a branch's own tag stands where the mapping only misspells it, or holds a nested union", () => {
    const fixed = (key, value, more = {}) => object({ [key]: { const: value }, ...more }, [key, ...Object.keys(more)]);
    const union = (propertyName, oneOf, mapping) => ({ oneOf, discriminator: { propertyName, mapping } });
    const dogs = union("coat", [named("Black"), named("White")], { black: "Black", white: "White" });
    const { judge } = load({
      "api.json": openapi({
        Ok: fixed("ok", true),
        No: fixed("ok", false),
        Cat: fixed("kind", "cat"),
        Black: fixed("kind", "dog", { coat: { const: "black" } }),
        White: fixed("kind", "dog", { coat: { const: "white" } }),
        Reply: union("ok", [named("Ok"), named("No")], { True: "Ok", False: "No" }),
        Pet: union("kind", [named("Cat"), dogs], { "Kind.CAT": "Cat", dog: dogs }),
      }),
    });
    expect([
      judge("Reply", { ok: false }),
      judge("Pet", { kind: "cat" }),
      judge("Pet", { kind: "dog", coat: "white" }),
    ]).toEqual(["ok", "ok", "ok"]);
    expect(judge("Pet", { kind: "dog", coat: "red" })).toBe("validation_error, /coat enum");
  });

  test("children that only a mapping leads to are read, under the names of an index", () => {
    const project = createProject({
      "api.json": { openapi: "3.0.3", components: { schemas: { $ref: "parts/index.json" } } },
      "parts/index.json": { Pet: { $ref: "Pet.json" } },
      "parts/Pet.json": { ...parent, discriminator: { propertyName: "type", mapping: { cat: "./Cat.json" } } },
      "parts/Cat.json": { allOf: [{ $ref: "Pet.json" }, object({ lives: integer })] },
    });
    const model = compile(loadContract(project.path("api.json")));
    expect(model.types.map(({ name }) => name)).toEqual(["Cat", "Pet", "PetBase"]);
    expect(summary(createEvaluator(model).validate(model.types[1], { type: "cat", lives: "x" }))).toBe(
      "validation_error, /lives type",
    );
  });

  test("it makes a tag with a default required", () => {
    const branch = (tag) => object({ kind: { const: tag, default: tag } });
    const { types } = load({
      "api.json": openapi({
        Pet: { oneOf: [named("A"), named("B")], discriminator: { propertyName: "kind" } },
        A: branch("a"),
        B: branch("b"),
      }),
    });
    expect(types.Pet).toBe("kind: A(A) B(B)");
  });

  test.each([
    ["alone", {}],
    ["with a oneOf of its children", { oneOf: [named("Cat"), named("Dog"), named("Puppy")] }],
  ])("on a parent %s, it is the union of the children", (_, more) => {
    const mapping = { cat: "Cat", dog: "Dog", puppy: "Puppy" };
    const schemas = {
      Pet: Pet({ propertyName: "kind", mapping }, more),
      Cat: extend("Pet", "lives"),
      Dog: extend("Pet", "tricks"),
      Puppy: extend("Dog", "age"),
    };
    const { types, judge, variants } = load({ "api.json": openapi(schemas) });
    expect(types).toMatchObject({
      Pet: "kind: Cat(Cat) Dog(Dog) Puppy(Puppy)",
      PetBase: "{ kind: string }",
      Cat: '{ kind: "cat", lives: integer }',
    });
    expect(judge("Pet", { kind: "cat", lives: "9" })).toBe("validation_error, /lives type");
    expect(variants("Pet", { kind: "puppy", tricks: 0, age: 1 })).toEqual(["Pet.Puppy"]);
  });

  test("without a mapping, the parent is a member too", () => {
    expect(load({ "api.json": openapi({ Pet: Pet("kind"), Cat: extend("Pet", "lives") }) }).types.Pet).toBe(
      "kind: Cat(Cat) Pet(PetBase)",
    );
  });

  test("defaultMapping takes the other tags", () => {
    const discriminator = { propertyName: "kind", mapping: { cat: "Cat" }, defaultMapping: "Other" };
    const { variants, judge } = load({
      "api.json": openapi({ Pet: { oneOf: [named("Cat"), named("Other")], discriminator }, Cat, Other: object({}) }),
    });
    expect([{ kind: "cat" }, { kind: "eel" }, {}].flatMap((value) => variants("Pet", value))).toEqual([
      "Pet.Cat",
      "Pet.Other",
      "Pet.Other",
    ]);
    expect(judge("Pet", { kind: "cat", lives: "" })).not.toBe("ok");
  });
});

describe("settings", () => {
  const ref = (name) => ({ $ref: `#/$defs/${name}` });
  const closed = (properties) => object(properties, Object.keys(properties), { additionalProperties: false });
  const event = (action) => closed({ action: { enum: [action] }, user: ref("User") });
  const hooks = {
    $defs: {
      Event: { oneOf: [event("opened"), event("closed")] },
      User: closed({ role: { enum: ["owner", "member"] }, kind: { enum: ["User"] }, age: { ...integer, minimum: 0 } }),
      Either: { oneOf: [object({ a: string }), object({ b: string })] },
      Level: {
        oneOf: [
          { const: 1, title: "Low" },
          { const: 2, title: "High" },
        ],
      },
    },
  };
  const user = { role: "owner", kind: "User", age: 1 };

  test("a fault in a patch is shown in the patch", () => {
    const patches = { "hooks.json#/$defs/User": { properties: { role: { type: "strng" } } } };
    const [fault] = faultsOf({ "hooks.json": hooks, "contract.json": { patches } });
    expect([fault.where.split(":")[0], fault.at.slice(0, 7)]).toEqual(["contract.json", '"strng"']);
  });

  test("roots keep what they reach", () => {
    const { types, model } = load({ "hooks.json": hooks, "contract.json": { roots: ["User"] } });
    expect(Object.keys(types)).toEqual(["User", "UserRole"]);
    expect(model.root.name).toBe("User");
  });

  test("roots leave out the context of a lifecycle that they don't reach", () => {
    const lifecycle = { field: "state", transitions: { a: [] }, context: object({ now: string }) };
    const $defs = {
      Job: object({ state: string }, ["state"], { "x-lifecycle": lifecycle }),
      Note: object({ text: string }),
    };
    const namesFor = (root) => Object.keys(load({ "jobs.json": { $defs }, "contract.json": { roots: [root] } }).types);
    expect([namesFor("Note"), namesFor("Job")]).toEqual([["Note"], ["Job", "JobContext"]]);
  });

  test("lenient keeps what is unknown, and checks the rest", () => {
    const newer = [
      ["Event", { action: "opened", user: { ...user, nick: "a" } }],
      ["Event", { action: "opened", user: { ...user, role: "guest", kind: "Bot" } }],
      ["Event", { action: "pinned" }],
      ["Either", {}],
      ["Level", 3],
    ];
    const strict = load({ "hooks.json": hooks });
    const { judge, types, variants } = load({ "hooks.json": hooks, "contract.json": { lenient: true } });
    expect(newer.filter(([name, value]) => strict.judge(name, value) === "ok")).toEqual([]);
    expect(newer.filter(([name, value]) => judge(name, value) !== "ok")).toEqual([]);
    expect(judge("Event", { action: "closed", user: { ...user, age: -1 } })).toBe(
      "validation_error, /user/age minimum",
    );
    expect(variants("Event", { action: "closed", user })).toEqual(["Event.Closed"]);
    expect(types.Level).toBe("enum Low High ...");
  });

  test("patches mend a schema", () => {
    const patches = {
      "hooks.json#/$defs/User": { properties: { age: { minimum: null, nullable: true } } },
      "hooks.json#/$defs/Either": null,
    };
    const { judge, types } = load({ "hooks.json": hooks, "contract.json": { patches } });
    expect([-1, null].map((age) => judge("User", { ...user, age }))).toEqual(["ok", "ok"]);
    expect(types.Either).toBeUndefined();
  });

  test("impliedTypes gives records and lists", () => {
    const parcel = {
      properties: { labels: { items: string } },
      not: { properties: { labels: false }, required: ["labels"] },
    };
    expect(load({ "parcel.json": parcel, "contract.json": { impliedTypes: true } }).types).toEqual({
      Parcel: "{ labels?: [string] }",
    });
  });

  test.each([
    [{ roots: ["Usr"] }, '"Usr"', 'Did you mean "User"?'],
    [{ patches: { "hooks.json#/$defs/Gone": {} } }, '"hooks.json#', "remove it"],
    [{ patches: { "other.json#": {} } }, '"other.json#', "remove it"],
  ])("%j matches nothing, which is a located fault", (settings, at, fix) => {
    const [fault, ...others] = faultsOf({ "hooks.json": hooks, "contract.json": settings });
    expect([fault.where.split(":")[0], fault.at.slice(0, at.length), others]).toEqual(["contract.json", at, []]);
    expect(fault.fix).toContain(fix);
  });
});
