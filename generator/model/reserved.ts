/** The names that a runtime exports, or that a language forbids. A type that asks for one gets the suffix `Type`. */
export const RESERVED_TYPE_NAMES = [
  "Contract",
  "ContractError",
  "ContractErrorCode",
  "ContractInteger",
  "ContractIssue",
  "ContractOpaque",
  "ContractResult",
  "ContractSchema",
  "ContractSecret",
  "ContractUnknownTag",
  "Extra",
  "JsonValue",
  "Maybe",
  "Self",
];
