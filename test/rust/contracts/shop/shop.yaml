$defs:
  Message:
    oneOf: [{ $ref: "#/$defs/Note" }, { $ref: "#/$defs/Login" }]
  Note:
    type: object
    properties:
      type: { const: note }
      version: { type: string }
      text: { type: string, minLength: 1 }
    required: [type, version, text]
  Login:
    type: object
    properties:
      type: { const: login }
      version: { type: string }
      user: { type: string }
      pin: { type: integer, x-sensitive: secret }
      badges: { type: array, items: { $ref: "#/$defs/Label" } }
      tokens: { type: array, items: { $ref: "#/$defs/Token" } }
      proof:
        oneOf: [{ $ref: "#/$defs/Token" }, { type: number, x-sensitive: secret }, { type: boolean }]
      scores: { type: object, additionalProperties: { type: number }, x-sensitive: private }
      hints: { type: array, items: { type: [string, "null"], x-sensitive: private } }
    required: [type, version, user]
  Token: { type: string, x-sensitive: secret }
  Email: { type: string, x-sensitive: private }
  Credential:
    anyOf:
      - { type: object, properties: { name: { type: string } }, required: [name] }
      - { type: object, properties: { token: { $ref: "#/$defs/Token" } }, required: [token] }
  OrderId: { type: string, pattern: "^o[0-9]+$", x-opaque: true }
  CustomerId: { type: string, x-opaque: true }
  Label: { type: string, maxLength: 8 }
  Page: { type: integer, minimum: 1, default: 1 }
  Rank: { enum: [1, 2], default: 2 }
  Toggle: { type: boolean }
  Stock: { type: object, additionalProperties: { type: integer } }
  State: { enum: [open, paid, shipped] }
  Carrier: { enum: [post, courier], x-open: true }
  Point:
    type: array
    prefixItems: [{ type: number }, { type: number }, { type: number }]
    minItems: 1
    items: false
  Order:
    type: object
    properties:
      id: { $ref: "#/$defs/OrderId" }
      state: { $ref: "#/$defs/State" }
      carrier: { $ref: "#/$defs/Carrier", default: post }
      quantity: { type: integer, minimum: 1, default: 1 }
      price: { type: number }
      note: { type: [string, "null"] }
      serial: { type: integer, minimum: -9223372036854775808, maximum: 18446744073709551615 }
      counts:
        type: object
        propertyNames: { $ref: "#/$defs/State" }
        additionalProperties: { type: integer }
      place: { $ref: "#/$defs/Point" }
      parent: { $ref: "#/$defs/Order" }
      paid_at: { type: string, format: date-time }
      digest: { type: string }
    required: [id, state]
    x-rules:
      - id: digest
        rule: "!has(self.digest) || self.digest == sha256(canonical(self.id))"
        message: must be the hash of the ID
        path: /digest
    x-lifecycle:
      field: state
      transitions: { open: [paid], paid: [shipped], shipped: [] }
      context: { $ref: "#/$defs/Payment" }
      guards:
        - { id: enough, to: [paid], rule: "context.amount >= self.price", message: must cover the price }
      effects:
        - { to: [paid], set: { paid_at: context.now }, remove: [note] }
  Search:
    type: object
    properties:
      text: { type: string }
      page: { $ref: "#/$defs/Page" }
      exact: { type: boolean }
      below: { type: [number, "null"] }
      after: { type: integer, format: uint64 }
      hint: {}
  Payment:
    type: object
    properties:
      amount: { type: number }
      now: { type: string, format: date-time }
    required: [amount, now]
    additionalProperties: false
  Money:
    type: object
    properties: { cents: { type: integer, minimum: 0 }, currency: { type: string } }
    required: [cents, currency]
    additionalProperties: false
  Parcel:
    type: object
    properties:
      order: { $ref: "#/$defs/OrderId" }
      name: { type: string }
      street: { type: string }
      city: { type: string }
      code: { type: string }
      country: { type: string }
      grams: { type: integer }
      pin: { type: integer, x-sensitive: secret }
      carrier: { $ref: "#/$defs/Carrier", default: post }
      note: { type: [string, "null"] }
    required: [order, name, street, city, code, country, grams, pin]
  Refund:
    type: object
    properties:
      order: { $ref: "#/$defs/OrderId" }
      amount: { type: number, format: decimal }
    required: [order, amount]
  Event:
    oneOf:
      - { allOf: [{ $ref: "#/$defs/Refund" }], type: object, properties: { kind: { const: asked } }, required: [kind] }
      - { allOf: [{ $ref: "#/$defs/Refund" }], type: object, properties: { kind: { const: sent } }, required: [kind] }
  Discount:
    oneOf:
      - { enum: [none, staff] }
      - { type: object, properties: { percent: { type: number } }, required: [percent], additionalProperties: false }
      - type: object
        properties: { twice: { $ref: "#/$defs/Discount" } }
        required: [twice]
        additionalProperties: false
  Rating:
    anyOf:
      - { type: object, properties: { stars: { type: integer } }, required: [stars] }
      - type: object
        properties: { by: { type: object, additionalProperties: { type: number }, x-sensitive: private } }
        required: [by]
  # The first key is Cyrillic.
  Lookalikes: { type: object, properties: { с: { type: string }, c: { type: string } } }
