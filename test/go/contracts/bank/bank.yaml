$defs:
  Money:
    type: object
    properties:
      cents: { type: integer }
      currency: { enum: [EUR, USD] }
    required: [cents, currency]
  Card:
    type: object
    properties:
      number: { type: string, x-sensitive: secret }
    required: [number]
  AccountId: { type: string, minLength: 1 }
  Reference: { anyOf: [{ $ref: "#/$defs/AccountId" }, { type: integer }] }
  RequestId: { type: [string, integer] }
  Entry:
    oneOf: [{ $ref: "#/$defs/Deposit" }, { $ref: "#/$defs/Outflow" }]
  Outflow:
    oneOf: [{ $ref: "#/$defs/Fee" }, { $ref: "#/$defs/Transfer" }]
  Deposit:
    type: object
    properties:
      kind: { const: deposit }
      amount: { $ref: "#/$defs/Money" }
      note: { type: [string, "null"] }
    required: [kind, amount]
  Fee:
    type: object
    properties:
      kind: { const: fee }
      amount: { $ref: "#/$defs/Money" }
      note: { type: [string, "null"] }
    required: [kind, amount]
  Transfer:
    type: object
    properties:
      kind: { const: transfer }
      amount: { $ref: "#/$defs/Money" }
      note: { type: [string, "null"] }
      to: { $ref: "#/$defs/AccountId" }
    required: [kind, amount, to]
  Discreet:
    x-sensitive: private
    oneOf: [{ $ref: "#/$defs/Deposit" }, { $ref: "#/$defs/Fee" }]
  Change:
    oneOf:
      - { $ref: "#/$defs/Money", properties: { op: { const: add } }, required: [op] }
      - { $ref: "#/$defs/Money", properties: { op: { const: take } }, required: [op] }
  Statement:
    type: object
    properties:
      layout: { enum: [short, long], default: long }
      pages: { type: integer, default: 1 }
      footer: { type: [string, "null"], default: Thanks }
    patternProperties:
      "^[a-q]$": { type: integer }
    required: [layout, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q]
