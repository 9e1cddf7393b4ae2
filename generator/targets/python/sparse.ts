const LEAST_OPTIONAL = 6;

/**
 * Whether a message is likely to leave out most of a record's keys. Looking for those is then most of the work, so its check
 * and its reader end once they have met every key that is there. For other records, that isn't worth the longer code.
 */
export function isSparse(keys: { required?: boolean }[]): boolean {
  const required = keys.filter((key) => key.required).length;
  return keys.length - required >= Math.max(LEAST_OPTIONAL, 2 * required);
}
