$defs:
  Option: { type: string }
  Some: { type: integer }
  None: { type: array, items: { type: string } }
  Ok: { type: boolean }
  Err: { enum: [Self, Error, ENTRY, E_N_T_R_Y, "", "a\"b\\c\u202e"] }
  Result: { type: [string, "null"] }
  String: { type: object, additionalProperties: { type: string } }
  Vec: { type: array, prefixItems: [{ type: string }, { type: [integer, "null"] }], items: { type: string } }
  Value: {}
  BTreeMap: { enum: [1, -2, 3], x-open: true }
  Debug: { type: string, x-sensitive: secret }
  Secret: { type: [integer, "null"], x-sensitive: secret }
  Default: { type: object, additionalProperties: false }
  Clone: { $ref: "#/$defs/Default" }
  ID: { type: string }
  URL: { type: string, pattern: "^(.)\\1\"#" }
  Url: { type: number, multipleOf: 0.5 }
  From: { oneOf: [{ type: string }, { type: "null" }, { type: array, items: { $ref: "#/$defs/From" } }] }
  Node: { type: object, properties: { next: { $ref: "#/$defs/Box" } }, deprecated: true }
  注文:
    type: object
    properties: { 数量: { type: integer }, адрес: { enum: [дом, 会社] }, ºª: {} }
  Base:
    type: object
    properties:
      encode: { type: string }
      from: { type: [integer, "null"] }
      level: { $ref: "#/$defs/Err" }
      note: { type: string }
    required: [tag, encode, level]
  Inner:
    anyOf:
      - { $ref: "#/$defs/Base", properties: { tag: { enum: [one, two] }, a: { type: integer } }, required: [a] }
      - { $ref: "#/$defs/Base", properties: { tag: { enum: [one, two] }, c: { type: integer } }, required: [c] }
  Outer:
    anyOf:
      - { $ref: "#/$defs/Inner" }
      - { $ref: "#/$defs/Base", properties: { tag: { const: three } } }
  Maybe:
    type: object
    required: [a, b, c, d, e, f, g, h]
    properties:
      a: { $ref: "#/$defs/String" }
      b: { type: array, items: { type: string, x-sensitive: secret } }
  Box:
    description: |
      Ends a comment */ and opens one /* with [a link], <script> and http://example.com.

      ```
      panic!("fenced")
      ```

          panic!("indented")

      - ```rust
        panic!("in a list")
        ```
      >     panic!("in a quote")

      ~~~ rust
      panic!("never closed") ````
    type: object
    properties:
      self: { type: string, default: "{}" }
      type: { $ref: "#/$defs/Option", default: x }
      gen: { type: [number, "null"], default: 2.718281828 }
      new: { $ref: "#/$defs/Err", default: Self }
      validate: { type: array, items: { $ref: "#/$defs/Vec" } }
      encode: { type: object }
      extra: { $ref: "#/$defs/Node" }
      super: { $ref: "#/$defs/BTreeMap", default: -2, deprecated: true }
      "$ref": { type: "null" }
      v: { type: string, x-sensitive: private }
    required: [v]
