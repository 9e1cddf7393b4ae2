import type { Random } from "./random.js";

const WORDS =
  `amber atlas birch canyon cedar comet delta ember falcon fjord garden harbor indigo island juniper lantern maple
  meadow nectar orbit pebble quartz river summit timber umber valley willow zephyr`.split(/\s+/);
const FOREIGN_WORDS = ["café", "größe", "señal", "δέλτα", "река", "東京", "🌲"];

type Writer = (random: Random) => string;

export const word: Writer = (random) => random.pick(WORDS);

function several(count: number, write: () => string, separator = ""): string {
  return Array.from({ length: count }, write).join(separator);
}

function hex(random: Random, digits: number): string {
  return several(digits, () => random.between(0, 15).toString(16));
}

function padded(random: Random, low: number, high: number): string {
  return String(random.between(low, high)).padStart(2, "0");
}

function phrase(random: Random, words: number): string {
  const text = several(words, () => (random.chance(0.04) ? random.pick(FOREIGN_WORDS) : word(random)), " ");
  return text.replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

const date: Writer = (random) => `${random.between(2020, 2030)}-${padded(random, 1, 12)}-${padded(random, 1, 28)}`;
const time: Writer = (random) =>
  `${padded(random, 0, 23)}:${padded(random, 0, 59)}:${padded(random, 0, 59)}` +
  (random.chance(0.3) ? `.${random.between(100, 999)}` : "") +
  random.pick(["Z", "Z", "Z", "+02:00", "-08:00", "+05:30"]);
const dateTime: Writer = (random) => `${date(random)}T${time(random)}`;
const duration: Writer = (random) =>
  random.pick(["P#D", "PT#M", "PT#S", "P#W", "P1DT#H"]).replace("#", `${random.between(1, 45)}`);
// Hosts and addresses are those reserved for documentation, so a sample never points at anything real.
const host: Writer = (random) => `${word(random)}.example.${random.pick(["com", "org", "net"])}`;
const ipv4: Writer = (random) => `${random.pick(["192.0.2", "198.51.100", "203.0.113"])}.${random.between(1, 254)}`;
const email: Writer = (random) => `${word(random)}@example.com`;
const path: Writer = (random) => several(random.between(1, 3), () => `/${word(random)}`);
const uri: Writer = (random) =>
  `https://${host(random)}${path(random)}${random.chance(0.2) ? `?q=${word(random)}` : ""}`;
const iri: Writer = (random) => `https://${host(random)}/${random.pick(FOREIGN_WORDS)}`;
const uuid: Writer = (random) =>
  [hex(random, 8), hex(random, 4), `4${hex(random, 3)}`, `a${hex(random, 3)}`, hex(random, 12)].join("-");
const sentence: Writer = (random) => `${phrase(random, random.between(3, 9))}.`;
const base64: Writer = (random) => Buffer.from(phrase(random, 2)).toString("base64");

/** Those that Tercet asserts, and some that only annotate. */
const BY_FORMAT = new Map<string, Writer>([
  ["date-time", dateTime],
  ["date", date],
  ["time", time],
  ["duration", duration],
  ["email", email],
  ["idn-email", email],
  ["hostname", host],
  ["idn-hostname", host],
  ["ipv4", ipv4],
  ["ipv6", (random) => `2001:db8::${hex(random, 4)}`],
  ["uri", uri],
  ["url", uri],
  ["uri-reference", (random) => random.pick([uri, path])(random)],
  ["iri", iri],
  ["iri-reference", (random) => random.pick([iri, path])(random)],
  ["uri-template", (random) => `https://${host(random)}/${word(random)}/{${word(random)}}`],
  ["uuid", uuid],
  ["json-pointer", path],
  ["relative-json-pointer", (random) => `${random.between(0, 3)}${path(random)}`],
  ["regex", (random) => `^${word(random)}-[0-9]+$`],
  ["byte", base64],
]);

/** By the last word of a property's name. */
const BY_NAME: [RegExp, Writer][] = [
  [/^(e?mail)s?$/, email],
  [/^(ur[il]|href|link|homepage|website|endpoint|schema)s?$/, uri],
  [/^(host|hostname|domain|server)s?$/, host],
  [/^(ip)s?$/, ipv4],
  [/^(at|time|timestamp|created|updated|modified|expires)$/, dateTime],
  [/^(date|day)s?$/, date],
  [/^(uuid|guid)s?$/, uuid],
  [/^(id|identifier|cursor)s?$/, (random) => `${word(random)}-${random.between(1, 9999)}`],
  [/^(version)s?$/, (random) => several(3, () => `${random.between(0, 12)}`, ".")],
  [/^(hash|sha|sha256|digest|checksum|fingerprint)(es|s)?$/, (random) => hex(random, 64)],
  [/^(token|secret|password|nonce|signature)s?$/, (random) => hex(random, 24)],
  [/^(blob|base64|bytes|ciphertext)$/, base64],
  [/^(path|dir|directory|folder|root)s?$/, (random) => path(random).slice(1)],
  [/^(file|filename)s?$/, (random) => `${word(random)}.${random.pick(["json", "txt", "png"])}`],
  [/^(mime|mimetype)s?$/, (random) => random.pick(["application/json", "text/plain", "image/png"])],
  [/^(colou?r)s?$/, (random) => `#${hex(random, 6)}`],
  [/^(lang|language|locale)s?$/, (random) => random.pick(["en", "en-GB", "de", "pt-BR", "ja"])],
  [/^(timezone|tz|zone)$/, (random) => random.pick(["UTC", "Europe/Paris", "Asia/Tokyo"])],
  [/^(currency)$/, (random) => random.pick(["EUR", "USD", "JPY"])],
  [/^(title|label|subject|heading)s?$/, (random) => phrase(random, random.between(2, 3))],
  [/^(description|message|text|body|comment|summary|reason|note|content|caption|instruction)s?$/, sentence],
];

export function lastWord(name: string): string {
  const words = name
    .replace(/(mime|media|content)_?type/i, "mime")
    .match(/[A-Z]?[a-z][a-z0-9]*|[A-Z][A-Z0-9]*(?![a-z])/g);
  return words?.at(-1)?.toLowerCase() ?? "";
}

/** A string such as a person might have put in a property of this name and format. */
export function plausibleText(random: Random, name: string, format: string | undefined): string {
  const last = lastWord(name);
  const write = BY_FORMAT.get(format ?? "") ?? BY_NAME.find(([names]) => names.test(last))?.[1];
  return write ? write(random) : several(random.between(1, 2), () => word(random), "-");
}
