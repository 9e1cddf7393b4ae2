# One property for each way in which text is guarded.
title: Guarded
type: object
properties:
  name: { type: string, minLength: 2 }
  note: { type: [string, "null"], maxLength: 2 }
  count: { type: integer }
  ratio: { type: number, maximum: 1 }
  serial: { type: integer, format: int64, minimum: 0 }
  code: { $ref: "#/$defs/Code" }
  points: { type: array, items: { $ref: "#/$defs/Point" }, minItems: 1, uniqueItems: true }
  sizes: { type: object, additionalProperties: { type: number }, maxProperties: 2 }
  words: { type: array, items: { type: string, pattern: "^a" } }
  pair: { $ref: "#/$defs/Pair" }
  span: { $ref: "#/$defs/Span" }
  either: { $ref: "#/$defs/Either" }
  event: { $ref: "#/$defs/Event" }
  next: { $ref: "#" }
  chain: { $ref: "#/$defs/Chain" }
  escaped: { $ref: "#/$defs/Escaped" }
  open: { $ref: "#/$defs/Prefixed" }
$defs:
  Code: { type: string, pattern: "^[a-c]+$" }
  Point:
    type: object
    properties: { x: { type: number } }
  Pair:
    type: array
    prefixItems: [{ type: string }, { type: string }]
    items: false
  Span:
    type: object
    properties: { from: { type: integer }, to: { type: integer } }
    dependentRequired: { to: [from] }
  Either:
    oneOf: [{ $ref: "#/$defs/Left" }, { $ref: "#/$defs/Right" }]
  Left: { type: object, properties: { left: { type: boolean } }, required: [left] }
  Right: { type: object, properties: { right: { type: boolean } }, required: [right] }
  Event:
    oneOf:
      - { allOf: [{ $ref: "#/$defs/Point" }], type: object, properties: { kind: { const: moved } }, required: [kind] }
      - { allOf: [{ $ref: "#/$defs/Span" }], type: object, properties: { kind: { const: spanned } }, required: [kind] }
  Chain:
    type: object
    properties: { next: { $ref: "#/$defs/Chain" }, a: { type: boolean }, b: { type: boolean } }
    dependentRequired: { a: [b] }
  Escaped:
    type: object
    properties: { 'a"b': { type: boolean } }
  Prefixed:
    type: object
    properties: { id: { type: string } }
    patternProperties: { "^x-": {} }
    additionalProperties: false
