$defs:
  Message:
    x-open: true
    oneOf:
      - $ref: "#/$defs/Login"
      - $ref: "#/$defs/Handover"
      - $ref: "#/$defs/Ping"
  Login:
    type: object
    required: [type, version, user, password]
    properties:
      type: { const: login }
      version: { type: string }
      user: { type: string }
      email: { type: string, x-sensitive: private }
      password: { type: string, minLength: 1, x-sensitive: secret }
      pin: { type: [integer, "null"], default: 1234, x-sensitive: secret }
      token: { $ref: "#/$defs/Token" }
      spares: { type: array, items: { $ref: "#/$defs/Token" } }
      codes: { type: array, items: { type: string, x-sensitive: secret } }
      byHost: { type: object, additionalProperties: { $ref: "#/$defs/Credentials" } }
      byToken: { type: object, propertyNames: { $ref: "#/$defs/Token" }, additionalProperties: { type: integer } }
      card:
        type: object
        x-sensitive: secret
        properties: { number: { type: string } }
      proof:
        anyOf:
          - type: integer
          - $ref: "#/$defs/Token"
          - { type: object, properties: { note: { type: string } } }
          - { type: object, properties: { note: { type: string }, key: { $ref: "#/$defs/Token" } } }
      answer: { $ref: "#/$defs/Answer" }
      pair: { type: array, prefixItems: [{ type: string }, { $ref: "#/$defs/Token" }], items: false }
      anything: { x-sensitive: secret }
  Handover:
    type: object
    x-sensitive: secret
    required: [type, version, key]
    properties:
      type: { const: handover }
      version: { type: string }
      key: { type: string }
  Ping:
    type: object
    required: [type, version]
    properties:
      type: { const: ping }
      version: { type: string }
      id: { type: string }
  Token: { type: string, pattern: "^t", x-sensitive: secret }
  Answer: { enum: [red, green], x-sensitive: secret }
  Credentials:
    type: object
    x-sensitive: secret
    required: [name]
    properties:
      name: { type: string }
      fallback: { $ref: "#/$defs/Credentials" }
  Lock:
    type: object
    required: [state]
    properties:
      state: { enum: [open, shut], x-sensitive: secret }
      code: { $ref: "#/$defs/Token" }
    x-lifecycle:
      field: state
      transitions: { open: [shut], shut: [open] }
