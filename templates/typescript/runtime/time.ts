const SECONDS_IN_400_YEARS = 12_622_780_800;
const ZERO = /* @__PURE__ */ "0".charCodeAt(0);

function twoDigits(text: string, index: number): number {
  return (text.charCodeAt(index) - ZERO) * 10 + text.charCodeAt(index + 1) - ZERO;
}

/** Of a well-formed time or date-time, in minutes east of UTC. */
function offsetOf(text: string): number {
  if (text.endsWith("Z") || text.endsWith("z")) return 0;
  const minutes = twoDigits(text, text.length - 5) * 60 + twoDigits(text, text.length - 2);
  return text[text.length - 6] === "-" ? -minutes : minutes;
}

/** Whether the well-formed time that starts at `start` has no second 60, except at 23:59 in UTC, as a month ends. */
export function hasLawfulSecond(text: string, start: number): boolean {
  if (twoDigits(text, start + 6) !== 60) return true;
  if ((twoDigits(text, start) * 60 + twoDigits(text, start + 3) - offsetOf(text) + 1440) % 1440 !== 1439) return false;
  return start === 0 || toDate(text).getUTCDate() === 1;
}

/** The whole seconds since 1970, and the nanoseconds, of a well-formed date-time. Second 60 counts as 60. */
export function instantOf(text: string): [seconds: number, nanoseconds: number] {
  // `Date.UTC` takes years below 100 for the 1900s, so it is asked about the same day 400 years on.
  const year = twoDigits(text, 0) * 100 + twoDigits(text, 2) + 400;
  const day = Date.UTC(year, twoDigits(text, 5) - 1, twoDigits(text, 8)) / 1000 - SECONDS_IN_400_YEARS;
  const minutes = twoDigits(text, 11) * 60 + twoDigits(text, 14) - offsetOf(text);
  return [day + minutes * 60 + twoDigits(text, 17), text[19] === "." ? nanosecondsFrom(text, 20) : 0];
}

function nanosecondsFrom(text: string, index: number): number {
  let nanoseconds = 0;
  for (let unit = 1e8; unit >= 1; unit /= 10) {
    const digit = text.charCodeAt(index++) - ZERO;
    if (digit < 0 || digit > 9) break;
    nanoseconds += digit * unit;
  }
  return nanoseconds;
}

/** Converts a valid date-time. Digits past the millisecond are cut, and a leap second becomes the second after it. */
export function toDate(dateTime: string): Date {
  const [seconds, nanoseconds] = instantOf(dateTime);
  return new Date(seconds * 1000 + Math.floor(nanoseconds / 1e6));
}
