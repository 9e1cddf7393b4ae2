$defs:
  Job:
    type: object
    required: [state, attempts]
    properties:
      state: { enum: [waiting, running, done] }
      attempts: { type: integer, format: int64 }
      error: { type: string }
      log:
        type: [object, "null"]
        properties:
          note: { type: string }
          last: { type: object, properties: { state: { type: string } } }
    x-lifecycle:
      field: state
      transitions: { waiting: [running], running: [waiting, done], done: [] }
      context: { type: object, required: [limit], properties: { limit: { type: integer } } }
      guards: [{ id: limit, to: [running], when: self.attempts != 0, rule: self.attempts < context.limit }]
      effects:
        [{ to: [running], remove: [error, log.note], set: { attempts: self.attempts + 1, log.last.state: from } }]
  Door:
    type: object
    required: [state]
    properties:
      state: { type: string }
    x-lifecycle:
      field: state
      transitions: { open: [shut], shut: [open, locked] }
  Parcel:
    oneOf:
      - { type: object, required: [state], properties: { state: { const: packed } } }
      - { type: object, required: [state, code], properties: { state: { const: sent }, code: { type: string } } }
    x-lifecycle:
      field: state
      transitions: { packed: [sent] }
      effects: [{ set: { code: "'none'" } }]
