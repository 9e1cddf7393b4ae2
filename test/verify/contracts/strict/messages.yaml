$defs:
  Message:
    oneOf:
      - $ref: "#/$defs/Ship"
      - $ref: "#/$defs/Recall"
        x-since: "1.2"
  Ship:
    type: object
    required: [type, version, parcel]
    additionalProperties: false
    properties:
      type: { const: ship }
      version: { type: string }
      parcel: { $ref: "#/$defs/Parcel" }
      note: { $ref: "#/$defs/Note" }
      speed:
        enum: [standard, express]
        x-values: { express: { since: "1.1" } }
    examples:
      - { type: ship, version: "1.0", parcel: { grams: 500 } }
  Recall:
    type: object
    required: [type, version]
    properties:
      type: { const: recall }
      version: { type: string }
      pin: { type: string, x-sensitive: secret }
      cause:
        x-open: true
        oneOf:
          - { type: object, required: [kind], properties: { kind: { const: damage } } }
          - { type: object, required: [kind], properties: { kind: { const: address } } }
  Parcel:
    type: object
    required: [grams]
    properties:
      version: { type: string }
      grams: { type: integer, minimum: 1 }
      label: { type: string, x-since: "1.1" }
  Note:
    anyOf: [{ $ref: "#/$defs/Styled" }, { $ref: "#/$defs/Plain" }]
  Styled:
    type: object
    properties:
      style: { type: string, x-since: "1.1" }
  Plain:
    type: object
    properties:
      text: { type: string }
