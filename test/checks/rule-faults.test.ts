import { expect, test } from "vitest";
import { faultsOf } from "../support/contracts.js";

const text = (format?: string) => ({ type: "string", format });
const properties = {
  day: text("date"),
  at: text("date-time"),
  span: text("duration"),
  n: { type: "integer" },
  x: { type: "number" },
  free: {},
};

test.each([
  ["timestamp(self.day) > timestamp(self.at)", "self.day)", "This is a date, and not an RFC 3339 date-time."],
  ["timestamp(self.at) > timestamp('2024-01-01')", "'2024-01-01'", "This is not an RFC 3339 date-time."],
  ["self.at - self.at > duration('1h')", "self.at -", "Can't use - on a string and a string."],
  ["duration(self.span) > duration('1h')", "self.span", "This is not a duration as CEL writes them."],
  ["duration('1d') > duration('1h')", "'1d'", "This is not a duration as CEL writes them."],
  ["duration('1h') > self.n", "duration", "Can't compare a duration and an integer."],
  ["self.n in [duration('1ns'), 1]", "[duration", "Can't mix a duration and an integer."],
  ["canonical([duration('1h')]) != ''", "[duration", "canonical needs JSON, which has no times or bytes."],
  [
    "timestamp(self.at).getHours('Europe/Paris') > 8",
    "'Europe",
    "A time zone must be UTC or a fixed offset, in quotes.",
  ],
  [
    "self.free / 2 > 1",
    "self.free",
    "No schema says whether this divides integers, which drops the remainder, or doubles.",
  ],
  ["self.x % 2 == 0", "self.x", "% needs an integer, but this is a number."],
  ["'n' + self.n == ''", "'n'", "Can't add a string and an integer."],
  ["self.day.substring() == ''", "substring", "substring has the wrong number of arguments."],
  ["self.day.lowerascii() == ''", "lowerascii", "Unknown function lowerascii."],
  ["self.day.matches('\\d')", "\\\\d", "This is not valid CEL: \\d is no escape."],
  ["self.n = 1", "= 1", "This is not valid CEL: = is no operator."],
  ["self.n > 1 2", "2", "This is not valid CEL: 2 is not expected here."],
  [`${"(".repeat(5000)}true${")".repeat(5000)}`, "(((", "This expression is more than 128 operations deep."],
])("%.60s is a located fault", (rule, at, message) => {
  const [fault, ...others] = faultsOf({ "a.json": { type: "object", properties, "x-rules": [{ id: "r", rule }] } });
  expect([fault?.message, fault?.at.slice(0, at.length), others]).toEqual([message, at, []]);
});
