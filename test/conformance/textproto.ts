/** Each field of a message, with its values in order. A scalar is its text. */
export type Message = { [field: string]: (Message | string)[] | undefined };

const TOKEN = /#.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\[[\w./]+\]|[\w.+-]+|[{}<>]/g;
const CONTROLS: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** As much of Protobuf's text format as the CEL tests use. */
export function readTextproto(text: string): Message {
  const tokens = text.match(TOKEN)!.filter((token) => !token.startsWith("#"));
  let at = 0;
  const message = (): Message => {
    const fields: Message = {};
    while (at < tokens.length && !/^[}>]$/.test(tokens[at]!)) (fields[tokens[at++]!] ??= []).push(value());
    at++;
    return fields;
  };
  const value = (): Message | string => {
    if (!/^["']/.test(tokens[at]!)) return /^[{<]$/.test(tokens[at++]!) ? message() : tokens[at - 1]!;
    let quoted = "";
    while (/^["']/.test(tokens[at] ?? "")) quoted += tokens[at++]!.slice(1, -1);
    return unescaped(quoted);
  };
  return message();
}

/** Octal and `\x` escapes are bytes, so the text is put together as UTF-8. */
function unescaped(quoted: string): string {
  const bytesOf = (text: string): string => Buffer.from(text).toString("latin1");
  const bytes = bytesOf(quoted).replace(/\\([0-7]{1,3}|x[\da-f]{1,2}|u[\da-f]{4,8}|.)/gi, (escape, body: string) => {
    if (/^\d/.test(body)) return String.fromCharCode(parseInt(body, 8));
    if (/^x./i.test(body)) return String.fromCharCode(parseInt(body.slice(1), 16));
    if (!/^u./i.test(body)) return CONTROLS[body] ?? body;
    const length = escape[1] === "u" ? 5 : 9;
    return bytesOf(String.fromCodePoint(parseInt(body.slice(1, length), 16))) + body.slice(length);
  });
  return Buffer.from(bytes, "latin1").toString();
}
