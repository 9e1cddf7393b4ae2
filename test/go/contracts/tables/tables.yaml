# One of each way in which the runtime hands a check down to the parts of a value, or can't.
$defs:
  Word: { type: string, minLength: 1, pattern: "^[a-z]*$" }
  Scalars:
    type: object
    properties:
      word: { $ref: "#/$defs/Word" }
      shade: { enum: [a, b, '"', null] }
      level: { enum: [1, 2] }
      safe: { type: integer }
      small: { type: integer, format: int8, maximum: 5 }
      wide: { type: integer, format: uint64, minimum: 1 }
      half: { type: number, multipleOf: 0.5 }
      whole: { type: number, not: { type: integer } }
      sure: { const: true }
      spare: { type: [string, "null"], not: { type: "null" } }
      free: { not: { const: a } }
    required: [word, level]
    additionalProperties: false
  Lists:
    type: object
    properties:
      some: { type: array, items: { $ref: "#/$defs/Word" }, minItems: 1, maxItems: 2, uniqueItems: true }
      all: { type: array, items: { type: [integer, "null"], minimum: 0 } }
      pair:
        { type: array, prefixItems: [{ enum: [a] }, { type: integer, minimum: 1 }], items: { $ref: "#/$defs/Word" } }
  Maps:
    type: object
    properties:
      named: { type: object, propertyNames: { maxLength: 1 }, additionalProperties: { $ref: "#/$defs/Word" } }
      a: { type: string }
    patternProperties:
      "^a": { type: string, maxLength: 1 }
      '"': false
    additionalProperties: { type: [integer, object] }
  ShortKeys:
    type: object
    properties: { b: { type: string } }
    propertyNames: { maxLength: 1 }
  BarredField:
    type: object
    properties: { a: { type: string }, b: { type: string } }
    propertyNames: { not: { enum: [a, A] } }
  Conditions:
    allOf:
      - { type: object, properties: { a: { type: string }, b: { type: integer } } }
      - { if: { required: [a] }, then: { required: [b], properties: { b: { minimum: 1 } } } }
    dependentRequired: { b: [c] }
    maxProperties: 3
  Tagged:
    oneOf:
      - type: object
        properties: { kind: { const: one }, next: { $ref: "#/$defs/Tagged" }, word: { $ref: "#/$defs/Word" } }
        required: [kind]
      - { type: object, properties: { kind: { enum: [a, b] }, n: { type: integer, minimum: 1 } }, required: [kind] }
      - { $ref: "#/$defs/Lists", properties: { kind: { const: lists } }, required: [kind] }
  Untagged:
    oneOf:
      - { type: string, maxLength: 1 }
      - { type: integer, minimum: 1 }
      - { type: array, items: { $ref: "#/$defs/Untagged" } }
      - { type: object, properties: { a: { type: integer, minimum: 1 } } }
      - { type: object, properties: { a: { type: integer, maximum: 0 } } }
  Keyed:
    oneOf:
      - { const: none }
      - { type: object, properties: { word: { $ref: "#/$defs/Word" } }, required: [word], additionalProperties: false }
      - { type: object, properties: { next: { $ref: "#/$defs/Keyed" } }, required: [next], additionalProperties: false }
  Named:
    {
      type: object,
      properties: { name: { $ref: "#/$defs/Word" }, next: { $ref: "#/$defs/OneBranch" } },
      required: [name],
    }
  Counted:
    { type: object, properties: { count: { type: integer, minimum: 1 }, name: { type: string } }, required: [count] }
  Loose: { type: object, properties: { name: { type: string, maxLength: 0 }, count: { type: integer, maximum: 0 } } }
  OneBranch:
    oneOf: [{ $ref: "#/$defs/Named" }, { $ref: "#/$defs/Counted" }, { $ref: "#/$defs/Loose" }, { type: boolean }]
  SomeBranch:
    anyOf: [{ $ref: "#/$defs/Named" }, { $ref: "#/$defs/Counted" }, { $ref: "#/$defs/Loose" }, { $ref: "#/$defs/Word" }]
  Ruled:
    type: object
    properties:
      least: { type: integer, minimum: 0 }
      words: { type: array, items: { $ref: "#/$defs/Word" }, uniqueItems: true }
      inner: { type: array, items: { $ref: "#/$defs/Ruled" }, uniqueItems: true }
    required: [least, words]
    x-rules: [{ id: enough, rule: "size(self.words) >= self.least" }]
  LongKeys:
    type: object
    properties:
      sixteen_bytes_of_a: { type: string }
      sixteen_bytes_of_b: { type: integer, minimum: 1 }
      only: { type: array, items: { $ref: "#/$defs/Counted" } }
  Shortlisted:
    oneOf:
      - { type: object, properties: { op: { const: a }, next: { $ref: "#/$defs/Shortlisted" } }, required: [op] }
      - { type: object, properties: { op: { const: b }, word: { $ref: "#/$defs/Word" } }, required: [op] }
      - { type: object, properties: { op: { not: { enum: [a, b] } } }, required: [op, other] }
      - { type: boolean }
