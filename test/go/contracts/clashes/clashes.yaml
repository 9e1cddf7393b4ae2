# Names that Go, the runtime or the generated API also want, and shapes that are awkward in Go.
$defs:
  Error: { type: string, description: "*/ ends nothing.\n\n+build ignore\n\n    go:build ignore //go:build ignore" }
  String: { type: integer, format: uint8 }
  Ptr: { type: "null" }
  Some: {}
  State: { type: string, maxLength: 7 }
  Null: { type: [string, "null"] }
  Tape: { type: array, items: { $ref: "#/$defs/Tape" } }
  Node: { $ref: "#/$defs/Thing" }
  Short: { $ref: "#/$defs/Error", maxLength: 3 }
  ParseThing: { type: boolean }
  NewThing: { enum: [1, 2] }
  Kind: { enum: [value, "", "a-b", a_b, "\ufeff"] }
  KindValue: { type: object, propertyNames: { $ref: "#/$defs/Kind" }, additionalProperties: { type: "null" } }
  ChoiceValue: { type: integer, minimum: -1, maximum: 18446744073709551615 }
  Choice:
    anyOf:
      - { type: "null" }
      - { $ref: "#/$defs/ChoiceValue" }
      - { $ref: "#/$defs/Error" }
      - { type: array, items: { type: array, items: { type: [integer, "null"], format: int16 } } }
      - { $ref: "#/$defs/Thing" }
  Thing:
    type: object
    properties:
      type: { type: string }
      string: { type: string }
      v: { type: boolean }
      pointer: { type: number }
      validate: { type: string, default: "yes" }
      validate_or_default: { type: string }
      validate_field: { type: string }
      encode: { $ref: "#/$defs/Short", default: abc }
      marshal_json: { $ref: "#/$defs/Null", default: x }
      as_choice: { $ref: "#/$defs/ChoiceValue", default: -1 }
      extra: { type: "null" }
      read: { $ref: "#/$defs/Node" }
      "a,b": { type: string }
      "`\"\n": { type: string }
      "-": { type: string }
    required: [type, string, v, pointer]
    additionalProperties: { type: array, items: { type: string } }
  Ruled:
    type: object
    properties:
      rows: { type: array, items: { type: array, items: { type: integer } } }
      note: { type: [string, "null"] }
    required: [rows]
    x-rules:
      - { id: hidden, message: m, rule: "self.rows.all(t, self.rows.exists(t, t.all(self_, self_ >= 0)))" }
      - { id: unused, message: m, rule: "!has(self.note) || self.note == null || self.rows.exists(range, true)" }
      - { id: chosen, message: m, rule: "(size(self.rows) > 2 ? { 'a': 3 } : { 'a': 0 })['a'] in [0, size(self.rows)]" }
  Secret: { type: string, x-sensitive: secret }
  Revealed: { type: boolean }
  Hidden:
    type: object
    properties:
      secret: { $ref: "#/$defs/Secret", default: s }
      reveal: { type: integer, format: uint8, default: 1, x-sensitive: secret }
      wide: { $ref: "#/$defs/ChoiceValue", default: -1, x-sensitive: secret }
      kind: { $ref: "#/$defs/Kind", default: value, x-sensitive: secret }
      rows: { type: array, items: { type: array, items: { type: [number, "null"], x-sensitive: secret } } }
      either: { anyOf: [{ type: boolean, x-sensitive: secret }, { type: string, x-sensitive: private }] }
