$defs:
  Money:
    type: object
    properties:
      cents: { type: integer }
      currency: { type: string, pattern: "^[A-Z]{3}$" }
    required: [cents, currency]
    additionalProperties: false
  Instant: { type: string, format: date-time }
  Posting:
    type: object
    properties:
      at: { type: string, format: date-time }
      day: { type: string, format: date }
      id: { type: string, format: uuid }
      rate: { type: string, format: decimal }
      scan: { type: string, format: byte }
      serial: { type: string, format: uint64 }
      count: { type: integer, format: uint64 }
      total: { $ref: "#/$defs/Money" }
      key: { type: string, format: byte, x-sensitive: secret }
      closed: { type: [string, "null"], format: date }
      rates: { type: array, items: { type: string, format: decimal } }
      byName: { type: object, additionalProperties: { type: string, format: decimal } }
      span: { type: array, prefixItems: [{ $ref: "#/$defs/Instant" }], items: { type: string, format: decimal } }
      due: { oneOf: [{ type: string, format: date }, { type: integer }] }
      next: { $ref: "#/$defs/Posting" }
      host: { type: string, format: ipv4 }
  Rates:
    type: object
    properties: { base: { type: string, format: decimal } }
    required: [base]
    additionalProperties: { type: string, format: decimal }
  Quote:
    oneOf:
      - { allOf: [{ $ref: "#/$defs/Receipt" }], type: object, properties: { kind: { const: bid } }, required: [kind] }
      - { allOf: [{ $ref: "#/$defs/Receipt" }], type: object, properties: { kind: { const: ask } }, required: [kind] }
  Receipt:
    type: object
    properties: { total: { $ref: "#/$defs/Money" } }
    required: [total]
  Pin: { type: string, x-sensitive: secret }
  Card:
    type: object
    properties:
      pins: { type: array, items: { $ref: "#/$defs/Pin" } }
      proof: { oneOf: [{ $ref: "#/$defs/Pin" }, { type: integer }] }
      name: { oneOf: [{ type: string }, { type: integer }] }
  Vec: { type: boolean }
