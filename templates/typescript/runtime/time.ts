function twoDigits(text: string, index: number): number {
  return (text.charCodeAt(index) - 48) * 10 + text.charCodeAt(index + 1) - 48;
}

/** Of a well-formed time or date-time, in minutes east of UTC. */
function offsetOf(text: string): number {
  if (/z$/i.test(text)) return 0;
  const minutes = twoDigits(text, text.length - 5) * 60 + twoDigits(text, text.length - 2);
  return text[text.length - 6] === "-" ? -minutes : minutes;
}

/** Whether the well-formed time that starts at `start` has no second 60, except at 23:59 in UTC. */
export function hasLawfulSecond(text: string, start: number): boolean {
  if (twoDigits(text, start + 6) !== 60) return true;
  return (twoDigits(text, start) * 60 + twoDigits(text, start + 3) - offsetOf(text) + 1440) % 1440 === 1439;
}

/** The whole seconds since 1970, and the nanoseconds, of a well-formed date-time. Second 60 counts as 60. */
export function instantOf(text: string): [seconds: number, nanoseconds: number] {
  const minute = Date.parse(`${text.slice(0, 10)}T${text.slice(11, 16)}:00Z`) / 1000 - offsetOf(text) * 60;
  const fraction = /^\.(\d{1,9})/.exec(text.slice(19))?.[1] ?? "";
  return [minute + twoDigits(text, 17), Number(fraction.padEnd(9, "0"))];
}

/** Converts a valid date-time. Digits past the millisecond are cut, and a leap second becomes the second after it. */
export function toDate(dateTime: string): Date {
  const [seconds, nanoseconds] = instantOf(dateTime);
  return new Date(seconds * 1000 + Math.floor(nanoseconds / 1e6));
}
