// The output's `types`: how each of the user's types is spelt, decoded and encoded.

import { rangeOfFormat } from "../../checks/keywords/numbers.js";
import type { Mapping } from "../../model/model.js";
import { refuseSpelling, refuseConversion } from "../refusal.js";

/** A type that works by its name alone. Each is `Eq`, `Hash` and `Ord`. */
export interface UsualType {
  type: string;
  /** Its other spellings, without spaces. */
  also: string[];
  /** From `text`, a `String`, to an `Option` of the type. */
  decode: string;
  /** From `value`, a reference, to an `Option<String>`. */
  encode: string;
  crates: (keyof typeof CRATES)[];
}

export const CRATES = {
  base64: '{ version = "0.23", default-features = false, features = ["alloc"] }',
  bytes: '"1"',
  chrono: '{ version = "0.4", default-features = false, features = ["alloc"] }',
  jiff: '{ version = "1", default-features = false }',
  rust_decimal: '{ version = "1", default-features = false }',
  time: '{ version = "0.3", features = ["formatting", "parsing"] }',
  uuid: '{ version = "1", default-features = false }',
};

const DISPLAYED = "Some(value.to_string())";
const TIME_FORMATS = "time::format_description::well_known";

function chronoTime(zone: string, also: string[]): UsualType {
  return {
    type: `chrono::DateTime<chrono::${zone}>`,
    also: [`chrono::DateTime<${zone}>`, ...also],
    decode: `chrono::DateTime::parse_from_rfc3339(&text).ok()${zone === "Utc" ? ".map(Into::into)" : ""}`,
    encode: "Some(value.to_rfc3339_opts(chrono::SecondsFormat::AutoSi, true))",
    crates: ["chrono"],
  };
}

function inCrate(crate: keyof typeof CRATES, name: string, decode: string, encode = DISPLAYED): UsualType {
  return { type: `${crate}::${name}`, also: [crate], decode, encode, crates: [crate] };
}

function binary(type: string, crates: UsualType["crates"]): UsualType {
  // The format allows any bits after the last byte.
  const lenient = "base64::engine::GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true)";
  return {
    type,
    also: crates,
    decode: [
      "{",
      `        const CONFIG: base64::engine::GeneralPurposeConfig = ${lenient};`,
      "        static BASE64: base64::engine::GeneralPurpose = base64::engine::GeneralPurpose::new(&base64::alphabet::STANDARD, CONFIG);",
      `        base64::Engine::decode(&BASE64, text).ok()${crates.length > 0 ? ".map(Into::into)" : ""}`,
      "    }",
    ].join("\n"),
    encode: "Some(base64::Engine::encode(&base64::prelude::BASE64_STANDARD, value))",
    crates: ["base64", ...crates],
  };
}

const BY_FORMAT: Record<string, UsualType[]> = {
  "date-time": [
    chronoTime("Utc", ["chrono"]),
    chronoTime("FixedOffset", []),
    inCrate(
      "jiff",
      "Timestamp",
      "instant_of(&text).and_then(|(second, nanosecond)| jiff::Timestamp::new(second, nanosecond as i32).ok())",
      "Some(with_digits_in_threes(value.to_string()))",
    ),
    inCrate(
      "time",
      "OffsetDateTime",
      `time::OffsetDateTime::parse(&text, &${TIME_FORMATS}::Rfc3339).ok()`,
      `value.format(&${TIME_FORMATS}::Rfc3339).ok().map(with_digits_in_threes)`,
    ),
  ],
  date: [
    inCrate("chrono", "NaiveDate", "parse_exactly(&text)"),
    inCrate("jiff", "civil::Date", "parse_exactly(&text)"),
    inCrate(
      "time",
      "Date",
      `time::Date::parse(&text, &${TIME_FORMATS}::Iso8601::DATE).ok().filter(|date| date.to_string() == text)`,
    ),
  ],
  uuid: [inCrate("uuid", "Uuid", "text.parse().ok()")],
  decimal: [
    inCrate(
      "rust_decimal",
      "Decimal",
      // Alone, `from_scientific` would round the digits before the exponent.
      [
        "match text.split_once(['e', 'E']) {",
        "        Some((digits, _)) => Self::from_str_exact(digits).and_then(|_| Self::from_scientific(&text)).ok(),",
        "        None => Self::from_str_exact(&text).ok(),",
        "    }",
      ].join("\n"),
    ),
  ],
  byte: [binary("Vec<u8>", []), binary("bytes::Bytes", ["bytes"])],
};

const INTEGERS = [8, 16, 32, 64, 128]
  .flatMap((bits) => [`i${bits}`, `u${bits}`])
  .map((type): UsualType => ({ type, also: [], decode: "text.parse().ok()", encode: DISPLAYED, crates: [] }));

/** Nothing if the user names functions, or if the type converts through serde. */
export function usualType({ from, type, decode }: Mapping): UsualType | undefined {
  if (decode !== undefined) return undefined;
  const known = Object.hasOwn(BY_FORMAT, from) ? BY_FORMAT[from]! : rangeOfFormat(from) ? INTEGERS : [];
  const spelling = type.replace(/^::|\s/g, "");
  return known.find((usual) => usual.type === spelling || usual.also.includes(spelling));
}

export function mappedType(mapping: Mapping): string {
  return usualType(mapping)?.type ?? mapping.type;
}

/** Refuses what would not be a type or a function where it is printed. */
export function checkSpelling(mapping: Mapping): void {
  if (usualType(mapping) !== undefined) return;
  const { type, decode, encode } = mapping;
  if (Object.hasOwn(CRATES, type)) {
    const formats = Object.keys(BY_FORMAT).filter((key) => BY_FORMAT[key]!.some(({ also }) => also.includes(type)));
    const advice = formats.length === 0 ? "" : `Use it for ${formats.map((key) => `"${key}"`).join(" or ")}. `;
    refuseConversion(mapping, `${advice}Any other type needs its whole path.`);
  }
  if (!isType(type)) refuseSpelling(mapping, type, "is not a Rust type", "crate::money::Money");
  for (const path of [decode, encode]) {
    if (path !== undefined && !PATH.test(path))
      refuseSpelling(mapping, path, "names no function", "crate::money::decode");
  }
}

const NAME = String.raw`(?:r#)?[\p{ID_Start}_]\p{ID_Continue}*`;
const PATH = new RegExp(`^(?:::)?${NAME}(?:::${NAME})*$`, "u");

/** A path, perhaps with arguments, a tuple or an array. Each innermost pair of brackets is taken out in turn. */
function isType(text: string): boolean {
  const part = String.raw`(?:[^<>()[\],;]+)`;
  const brackets = new RegExp(String.raw`<(${part}(?:,${part})*)>|\((${part}(?:,${part})*)\)|\[(${part}); *\d+\]`);
  const match = brackets.exec(text);
  if (match === null) return PATH.test(text.trim()) && !/\n/.test(text);
  const inside = (match[1] ?? match[2] ?? match[3]!).split(",");
  const rest = text.replace(brackets, match[1] === undefined ? "T" : "");
  return inside.every((each) => isType(each) || /^ *\d+$/.test(each)) && isType(rest);
}
