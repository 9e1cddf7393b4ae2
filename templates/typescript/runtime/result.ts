export type ContractErrorCode =
  | "invalid_json"
  | "limit_exceeded"
  | "validation_error"
  | "incompatible_version"
  | "unknown_message_type"
  | "transition_refused";

export interface ContractIssue {
  /** A JSON Pointer; empty for the whole document. */
  path: string;
  keyword: string;
  message: string;
}

/** Each outcome names the other's member too, since `ok` narrows nothing in a project without `strict`. */
export type ContractResult<T> = { ok: true; value: T; error?: never } | Refusal;

/** Why a document or a value was refused. It never repeats the value. */
export class ContractError extends Error {
  readonly code: ContractErrorCode;
  readonly issues: ContractIssue[];

  constructor(code: ContractErrorCode, issues: ContractIssue[]) {
    super(summarise(code, issues));
    this.code = code;
    this.issues = issues;
  }

  override get name(): string {
    return "ContractError";
  }

  override get message(): string {
    return summarise(this.code, this.issues);
  }

  override set message(value: string) {
    Object.defineProperty(this, "message", { value, writable: true, configurable: true });
  }

  toJSON(): { code: ContractErrorCode; issues: ContractIssue[] } {
    return { code: this.code, issues: this.issues };
  }
}

function summarise(code: ContractErrorCode, issues: ContractIssue[]): string {
  const first = issues[0];
  if (first === undefined) return code;
  const more = issues.length > 1 ? ` (and ${issues.length - 1} more)` : "";
  return `${code}: ${first.path || "the value"} ${first.message}${more}`;
}

export type Refusal = { ok: false; error: ContractError; value?: never };

/** Skips the constructor, because capturing a stack trace takes longer than parsing a small message. */
export function refusal(code: ContractErrorCode, issues: ContractIssue[]): Refusal {
  const error = Object.create(ContractError.prototype);
  error.code = code;
  error.issues = issues;
  return { ok: false, error };
}

export function unwrap<T>(result: ContractResult<T>): T {
  if (result.ok) return result.value;
  throw new ContractError(result.error.code, result.error.issues);
}

export function refusalAtRoot(code: ContractErrorCode, keyword: string, message: string): Refusal {
  return refusal(code, [{ path: "", keyword, message }]);
}

export function invalidJson(cause: string): Refusal {
  return refusalAtRoot("invalid_json", "json", `must be valid JSON: ${cause}`);
}

export function tooDeep(): Refusal {
  return refusalAtRoot("limit_exceeded", "maxDepth", "must not be nested more than 127 levels deep");
}

export function tooLarge(): Refusal {
  return refusalAtRoot("limit_exceeded", "maxBytes", "must not be larger than the contract's maxBytes");
}
