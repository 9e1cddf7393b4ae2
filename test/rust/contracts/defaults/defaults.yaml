$defs:
  Page: { type: integer, minimum: 1, default: 1 }
  EarlyPage: { $ref: "#/$defs/Page", maximum: 9 }
  Level: { enum: [low, high] }
  Limit: { type: [integer, "null"], default: 20 }
  Pin: { type: [string, "null"], x-sensitive: secret, default: "0000" }
  Alarm: { anyOf: [{ $ref: "#/$defs/Level" }, { type: "null" }], default: high }
  Cursor: { anyOf: [{ $ref: "#/$defs/Page" }, { type: "null" }] }
  Misfit: { type: [integer, "null"], default: many }
  LastPage: { anyOf: [{ $ref: "#/$defs/Page" }], default: 99 }
  Clearance: { enum: [staff, guest], x-sensitive: secret, default: guest }
  Unlimited: { anyOf: [{ $ref: "#/$defs/Limit" }], not: { const: 0 }, default: null }
  Serial: { type: string, format: int64 }
  FirstSerial: { anyOf: [{ $ref: "#/$defs/Serial" }, { type: "null" }], default: "1" }
  Query:
    type: object
    properties:
      limit: { $ref: "#/$defs/Limit", default: null }
      page: { $ref: "#/$defs/LastPage" }
    required: [limit, page]
  Row:
    type: array
    prefixItems:
      - { type: integer, default: 4 }
      - { $ref: "#/$defs/Level", default: high }
      - { $ref: "#/$defs/Page" }
      - { type: boolean }
    minItems: 3
