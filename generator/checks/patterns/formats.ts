/** A string format, as one pattern plus the few checks that a pattern can't make. */
export interface StringFormat {
  /** Anchored, and compiles to runs or an automaton. */
  pattern: string;
  /** Follows "must be ". */
  expected: string;
  maxLength?: number;
  /** Where the time of day starts, for the plan's `leapSecond` test. */
  leapSecondAt?: number;
  isFromOpenApi?: true;
}

const raw = String.raw;

function either(...branches: string[]): string {
  return `(?:${branches.join("|")})`;
}

// RFC 3339, section 5.6 and appendix A.
const FOURTH = either("0[48]", "[2468][048]", "[13579][26]");
const LEAP_YEAR = either(raw`\d\d${FOURTH}`, `${either("00", FOURTH)}00`);
const MONTH_AND_DAY = either(
  raw`(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])`,
  raw`(?:0[469]|11)-(?:0[1-9]|[12]\d|30)`,
  raw`02-(?:0[1-9]|1\d|2[0-8])`,
);
const DATE = either(raw`\d{4}-${MONTH_AND_DAY}`, `${LEAP_YEAR}-02-29`);
const HOUR_AND_MINUTE = raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const TIME = raw`${HOUR_AND_MINUTE}:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-]${HOUR_AND_MINUTE})`;
// The grammar's letters are of either case.
const DURATION_TIME = raw`[Tt](?:\d+[Hh](?:\d+[Mm](?:\d+[Ss])?)?|\d+[Mm](?:\d+[Ss])?|\d+[Ss])`;
const DURATION_DATE = raw`(?:\d+[Yy](?:\d+[Mm](?:\d+[Dd])?)?|\d+[Mm](?:\d+[Dd])?|\d+[Dd])`;
const DURATION = `[Pp]${either(`${DURATION_DATE}(?:${DURATION_TIME})?`, DURATION_TIME, raw`\d+[Ww]`)}`;

// RFC 3986, section 3.2.2.
const HEX = "[0-9A-Fa-f]";
const OCTET = either("25[0-5]", raw`2[0-4]\d`, raw`1\d\d`, raw`[1-9]?\d`);
const IPV4 = raw`${OCTET}(?:\.${OCTET}){3}`;
const GROUP = `${HEX}{1,4}`;

/** An IPv6 address that ends in a group or in `ipv4`, and has at most `besideGap` groups if it has a `::`. */
function ipv6(ipv4: string, besideGap: number): string {
  /** What may follow `::` when there is room for `room` more groups. An IPv4 address takes two. */
  const afterGap = (room: number): string => {
    if (room === 0) return "";
    const last = `(?:${GROUP}:){0,${room - 1}}${GROUP}`;
    return `${room < 2 ? either(last) : either(last, `(?:${GROUP}:){0,${room - 2}}${ipv4}`)}?`;
  };
  /** What may follow `count` groups and a colon. Written so, no prefix is spelt twice, and the automaton builds quickly. */
  const afterGroups = (count: number): string => {
    const gap = count > besideGap ? [] : [`:${afterGap(besideGap - count)}`];
    if (count === 7) return either(...gap, GROUP);
    return either(...gap, `${GROUP}:${afterGroups(count + 1)}`, ...(count === 6 ? [ipv4] : []));
  };
  return either(`::${afterGap(besideGap)}`, `${GROUP}:${afterGroups(1)}`);
}

const IPV6 = ipv6(IPV4, 7);

// RFC 1123, section 2.1.
const LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?";

// RFC 5321, sections 4.1.2 and 4.1.3. Here an octet may have leading zeros, and `::` stands for two groups or more.
const ATOM = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+";
const LOCAL_PART = either(raw`${ATOM}(?:\.${ATOM})*`, raw`"(?:[ !#-\[\]-~]|\\[ -~])*"`);
const SUBDOMAIN = "[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?";
const MAIL_OCTET = either("25[0-5]", raw`2[0-4]\d`, raw`[01]?\d?\d`);
const MAIL_IPV4 = raw`${MAIL_OCTET}(?:\.${MAIL_OCTET}){3}`;
const ADDRESS_LITERAL = raw`\[(?:${MAIL_IPV4}|[Ii][Pp][Vv]6:${ipv6(MAIL_IPV4, 6)})\]`;
const MAIL_DOMAIN = either(raw`${SUBDOMAIN}(?:\.${SUBDOMAIN})*`, ADDRESS_LITERAL);

// RFC 3987, section 2.2.
const PLANES = [..."123456789ABCD"].map((plane) => raw`\u{${plane}0000}-\u{${plane}FFFD}`).join("");
const UCS = raw`\u00A0-\uD7FF\uF900-\uFDCF\uFDF0-\uFFEF${PLANES}\u{E1000}-\u{EFFFD}`;
const PRIVATE = raw`\uE000-\uF8FF\u{F0000}-\u{FFFFD}\u{100000}-\u{10FFFD}`;
const PERCENT = `%${HEX}{2}`;

/** RFC 3986, appendix A. An IRI is the same with more letters. */
function identifier({ international, relative }: { international: boolean; relative: boolean }): string {
  const plain = raw`A-Za-z0-9\-._~!$&'()*+,;=`;
  const one = (others: string): string => either(`[${plain}${international ? UCS : ""}${others}]`, PERCENT);
  const literal = raw`\[(?:${IPV6}|[Vv]${HEX}+\.[${plain}:]+)\]`;
  const authority = raw`(?:${one(":")}*@)?(?:${literal}|${one("")}*)(?::\d*)?`;
  const path = `(?:/${one(":@/")}*)?`;
  const scheme = "[A-Za-z][A-Za-z0-9+.-]*:";
  const rooted = `(?:/${either(`/${authority}${path}`, `${one(":@")}+${path}`)}?)`;
  const start = relative
    ? either(`(?:${scheme})?${rooted}?`, either(`${scheme}${one(":@")}+`, `${one("@")}+`) + path)
    : `${scheme}${either(rooted, `${one(":@")}+${path}`)}?`;
  return raw`${start}(?:\?${one(`:@/?${international ? PRIVATE : ""}`)}*)?(?:#${one(":@/?")}*)?`;
}

// RFC 6570, section 2, with the apostrophe among the literals.
const VARIABLE_PART = either(raw`\w`, PERCENT);
const VARIABLE = raw`${VARIABLE_PART}+(?:\.${VARIABLE_PART}+)*(?::[1-9]\d{0,3}|\*)?`;
const EXPRESSION = raw`\{[+#./;?&=,!@|]?${VARIABLE}(?:,${VARIABLE})*\}`;
const TEMPLATE = `${either(raw`[!#$&-;=?-\[\]_a-z~${UCS}${PRIVATE}]`, PERCENT, EXPRESSION)}*`;

// RFC 6901, section 3.
const POINTER = "(?:/(?:[^~]|~[01])*)?";

// RFC 4648, section 4.
const SEXTET = "[A-Za-z0-9+/]";
const BASE64 = `(?:${SEXTET}{4})*${either(`${SEXTET}{2}==`, `${SEXTET}{3}=`)}?`;

/** The numbers from 1 to `most`, without leading zeros. */
function upTo(most: bigint): string {
  const digits = String(most);
  /** What may follow when the digits before `index` are those of the limit. */
  const from = (index: number): string => {
    if (index === digits.length) return "";
    const [digit, least] = [Number(digits[index]), index === 0 ? 1 : 0];
    const lower = digit > least ? [raw`[${least}-${digit - 1}]\d{${digits.length - index - 1}}`] : [];
    return either(...lower, `${digit}${from(index + 1)}`);
  };
  return either(raw`[1-9]\d{0,${digits.length - 2}}`, from(0));
}

function integerFormats(bits: bigint): [string, StringFormat][] {
  const [half, all] = [2n ** (bits - 1n), 2n ** bits];
  const within = (least: bigint, most: bigint): StringFormat =>
    format(
      either("0", upTo(most), ...(least < 0n ? [`-${upTo(-least)}`] : [])),
      `an integer from ${least} to ${most}`,
      {
        isFromOpenApi: true,
      },
    );
  return [
    [`int${bits}`, within(-half, half - 1n)],
    [`uint${bits}`, within(0n, all - 1n)],
  ];
}

function format(body: string, expected: string, checks: Partial<StringFormat> = {}): StringFormat {
  return { pattern: `^${body}$`, expected, ...checks };
}

export const STRING_FORMATS: Map<string, StringFormat> = new Map([
  ["date-time", format(`${DATE}[Tt]${TIME}`, "an RFC 3339 date-time", { leapSecondAt: 11 })],
  ["date", format(DATE, "an RFC 3339 date")],
  ["time", format(TIME, "an RFC 3339 time", { leapSecondAt: 0 })],
  ["duration", format(DURATION, "an RFC 3339 duration")],
  ["email", format(`${LOCAL_PART}@${MAIL_DOMAIN}`, "an email address")],
  ["hostname", format(raw`${LABEL}(?:\.${LABEL})*`, "a host name", { maxLength: 253 })],
  ["ipv4", format(IPV4, "an IPv4 address")],
  ["ipv6", format(IPV6, "an IPv6 address")],
  ["uri", format(identifier({ international: false, relative: false }), "a URI")],
  ["uri-reference", format(identifier({ international: false, relative: true }), "a URI reference")],
  ["iri", format(identifier({ international: true, relative: false }), "an IRI")],
  ["iri-reference", format(identifier({ international: true, relative: true }), "an IRI reference")],
  ["uri-template", format(TEMPLATE, "a URI template")],
  ["uuid", format([8, 4, 4, 4, 12].map((count) => `${HEX}{${count}}`).join("-"), "a UUID")],
  ["json-pointer", format(POINTER, "a JSON Pointer")],
  ["relative-json-pointer", format(raw`(?:0|[1-9]\d*)(?:#|${POINTER})`, "a relative JSON Pointer")],
  ["byte", format(BASE64, "base64", { isFromOpenApi: true })],
  ["decimal", format(raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`, "a decimal number", { isFromOpenApi: true })],
  ...[8n, 16n, 32n, 64n].flatMap(integerFormats),
]);
