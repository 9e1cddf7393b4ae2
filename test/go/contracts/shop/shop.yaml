$defs:
  Message:
    oneOf: [{ $ref: "#/$defs/Ping" }, { $ref: "#/$defs/Login" }]
  Ping:
    type: object
    properties:
      type: { const: ping }
      v: { type: string }
      node_id: { type: string, minLength: 1 }
      text: { type: string }
      sent_at: { type: string, format: date-time }
    required: [type, v, node_id]
  Login:
    type: object
    properties:
      type: { const: login }
      v: { type: string }
      vault: { $ref: "#/$defs/Vault" }
    required: [type, v, vault]
  Token: { type: string, minLength: 3, x-sensitive: secret }
  Vault:
    type: object
    properties:
      format: { type: string }
      token: { $ref: "#/$defs/Token" }
      pin: { type: integer, x-sensitive: secret }
      spare: { anyOf: [{ $ref: "#/$defs/Token" }, { type: "null" }] }
      list: { type: array, items: { $ref: "#/$defs/Token" } }
      inline: { type: array, items: { type: string, x-sensitive: secret } }
      byName: { type: object, additionalProperties: { $ref: "#/$defs/Token" } }
      either: { $ref: "#/$defs/Credential" }
      headers: { type: object, additionalProperties: { type: number }, x-sensitive: private }
      inner: { $ref: "#/$defs/Vault" }
  Credential:
    anyOf: [{ $ref: "#/$defs/Token" }, { type: array, items: { $ref: "#/$defs/Token" } }]
  Overlap:
    anyOf:
      - { type: object, properties: { name: { type: string } }, required: [name] }
      - { type: object, properties: { token: { $ref: "#/$defs/Token" } }, required: [token] }
  Email: { type: string, x-sensitive: private }
  Contact:
    type: object
    properties:
      name: { type: string }
      email: { $ref: "#/$defs/Email" }
      phone: { type: string, x-sensitive: private }
  Scores:
    anyOf:
      - { type: object, properties: { none: { const: true } } }
      - type: object
        properties: { named: { type: object, additionalProperties: { type: number }, x-sensitive: private } }
  Shade: { enum: [light, dark] }
  NodeId: { type: string, pattern: "^n" }
  Colour: { enum: [red, green], x-open: true }
  Presence:
    type: object
    properties:
      items: { type: array, items: { type: integer } }
      counts: { type: object, additionalProperties: { type: integer } }
      nullable: { type: [array, "null"], items: { type: string } }
      tags: { type: array, items: { type: string } }
      note: { type: [string, "null"] }
      free: {}
    required: [items, counts, nullable]
  Defaults:
    type: object
    properties:
      name: { type: string }
      size: { type: integer, default: 10 }
      colour: { $ref: "#/$defs/Colour", default: green }
      ratio: { type: [number, "null"], default: 0.5 }
    required: [name, size]
    additionalProperties: false
  Row:
    type: array
    prefixItems: [{ type: string }, { type: integer }, { type: boolean }]
    items: { type: number }
    minItems: 1
  Tree:
    type: object
    properties:
      left: { $ref: "#/$defs/Tree" }
      right: { $ref: "#/$defs/Tree" }
  Order:
    type: object
    properties:
      state: { enum: [open, paid, sent] }
      total: { type: integer }
      paid_at: { type: string }
    required: [state, total]
    x-lifecycle:
      field: state
      transitions: { open: [paid], paid: [sent], sent: [] }
      context: { $ref: "#/$defs/Payment" }
      guards: [{ id: enough, to: [paid], message: Too little., rule: context.amount >= self.total }]
      effects: [{ to: [paid], set: { paid_at: context.now } }]
  Payment:
    type: object
    properties:
      amount: { type: integer, minimum: 0 }
      now: { type: string }
    required: [amount, now]
