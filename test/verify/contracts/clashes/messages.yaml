$defs:
  Message:
    oneOf:
      - $ref: "#/$defs/Compatible"
  Compatible:
    type: object
    required: [type, schema_version]
    properties:
      type: { const: compatible }
      schema_version: { type: string }
      pin: { type: string, x-sensitive: secret }
