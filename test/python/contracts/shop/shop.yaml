$defs:
  OrderId: { type: string, minLength: 1, x-opaque: true }
  Id: { type: [string, integer], minimum: 1 }
  Speed: { enum: [standard, next-day] }
  Carrier: { type: string, enum: [post], x-open: true }
  Level: { enum: [1, 2] }
  Line:
    type: object
    properties:
      sku: { type: string }
      count: { type: integer, minimum: 1, default: 1 }
    required: [sku, count]
    additionalProperties: false
  Order:
    description: What a customer asked for.
    type: object
    properties:
      id: { $ref: "#/$defs/OrderId" }
      lines: { type: array, items: { $ref: "#/$defs/Line" } }
      note: { type: [string, "null"], description: Null clears it. }
      speed: { $ref: "#/$defs/Speed" }
      carrier: { $ref: "#/$defs/Carrier" }
      level: { $ref: "#/$defs/Level" }
      weight: { type: number }
      serial: { type: integer, format: uint64 }
      at: { type: array, prefixItems: [{ type: number }, { type: string }], minItems: 1, items: false }
      stock: { type: object, propertyNames: { $ref: "#/$defs/Speed" }, additionalProperties: { type: integer } }
      replaces: { $ref: "#/$defs/Order" }
      tree: { $ref: "#/$defs/Tree" }
    required: [id, lines]
  Tree: { anyOf: [{ type: string }, { type: array, items: { $ref: "#/$defs/Tree" } }] }
  Card:
    type: object
    properties: { kind: { const: card }, last4: { type: string, pattern: "^[0-9]{4}$" } }
    required: [kind, last4]
  Cash: { type: object, properties: { kind: { const: cash } }, required: [kind] }
  Payment: { oneOf: [{ $ref: "#/$defs/Card" }, { $ref: "#/$defs/Cash" }] }
  Address: { type: object, properties: { city: { type: string } }, required: [city] }
  Locker: { type: object, properties: { box: { type: integer } }, required: [box] }
  Target:
    oneOf:
      - { type: object, properties: { to: { const: home } }, required: [to], allOf: [{ $ref: "#/$defs/Address" }] }
      - { type: object, properties: { to: { const: work } }, required: [to], allOf: [{ $ref: "#/$defs/Address" }] }
      - { type: object, properties: { to: { const: locker } }, required: [to], allOf: [{ $ref: "#/$defs/Locker" }] }
  Command:
    oneOf:
      - { const: stop }
      - { type: object, properties: { wait: { type: integer } }, required: [wait], additionalProperties: false }
      - { type: object, properties: { add: { $ref: "#/$defs/Line" } }, required: [add], additionalProperties: false }
  Token: { type: string, minLength: 4, x-sensitive: secret }
  Email: { type: string, x-sensitive: private }
  Login:
    type: object
    properties:
      user: { type: string }
      token: { $ref: "#/$defs/Token" }
      emails: { type: array, items: { $ref: "#/$defs/Email" } }
      answers: { type: object, additionalProperties: { type: number }, x-sensitive: private }
    required: [user, token]
  Money: { type: object, properties: { cents: { type: integer } }, required: [cents], additionalProperties: false }
  Receipt:
    type: object
    properties:
      paid_at: { type: string, format: date-time }
      days: { type: array, items: { type: string, format: date } }
      opens: { type: [string, "null"], format: time }
      key: { type: string, format: uuid }
      scan: { type: string, format: byte }
      rate: { type: string, format: decimal }
      serial: { type: string, format: int64 }
      host: { type: string, format: ipv4 }
      line: { $ref: "#/$defs/Line" }
      id: { $ref: "#/$defs/Id" }
      totals: { type: object, additionalProperties: { $ref: "#/$defs/Money" } }
      due: { anyOf: [{ type: string, format: date }, { type: integer }] }
      signed_at: { type: string, format: date-time, x-sensitive: secret }
