$defs:
  None: { type: "null" }
  "True": { const: true }
  Any: { type: string }
  Literal: { enum: [name, value, "1", "_", None] }
  Annotated: { type: object, properties: { l: { type: integer } } }
  Secret: { type: string, x-sensitive: secret }
  Absent: { type: integer }
  Record: { type: object, properties: { a: { $ref: "#/$defs/None" } } }
  Exception: { type: array, items: { $ref: "#/$defs/Exception" } }
  URL: { type: string }
  Url: { type: integer }
  I: { type: object, properties: { I: { type: integer } } }
  Fields:
    description: "Ends \"\"\" a string, C:\\users \\N{x} # noqa\n\u2028\0 \"quoted\""
    type: object
    properties:
      str: { type: string, description: "\\" }
      list: { type: array, items: { type: string } }
      dict: { type: object }
      field: { type: [integer, "null"] }
      int: { type: integer }
      class: { type: string, pattern: "^[\"'#\\\\]+\n$" }
      self: { type: boolean }
      mro: { type: boolean }
      to_dict: { type: boolean }
      extra: { const: '"' }
      __init__: { type: number }
      注文: { $ref: "#/$defs/Secret" }
    required: [mro]
  Pin: { type: integer, x-sensitive: secret }
  # Two of its variants are redacted alike.
  Credential:
    oneOf: [{ type: boolean }, { $ref: "#/$defs/Secret" }, { $ref: "#/$defs/Pin" }, { $ref: "#/$defs/Fields" }]
