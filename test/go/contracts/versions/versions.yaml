$defs:
  Document:
    type: object
    required: [type, v]
    oneOf: [{ $ref: "#/$defs/Note" }, { $ref: "#/$defs/Folder" }]
  Note:
    type: object
    properties:
      type: { const: note }
      v: { type: string }
      author: { type: string, x-since: "1.1" }
    required: [type]
  Folder:
    type: object
    properties:
      type: { const: folder }
      v: { type: string }
      notes: { type: array, items: { $ref: "#/$defs/Note" }, uniqueItems: true }
    required: [type, notes]
