function isLowSurrogate(unit: number): boolean {
  return unit >= 0xdc00 && unit <= 0xdfff;
}

export function countCodePoints(text: string): number {
  let count = text.length;
  for (let index = 0; index < text.length; index++) if (isLowSurrogate(text.charCodeAt(index))) count--;
  return count;
}

export function hasMinLength(text: string, limit: number): boolean {
  return text.length >= 2 * limit || (text.length >= limit && countCodePoints(text) >= limit);
}

export function hasMaxLength(text: string, limit: number): boolean {
  return text.length <= limit || (text.length <= 2 * limit && countCodePoints(text) <= limit);
}
