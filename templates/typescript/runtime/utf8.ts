// Test environments that imitate a browser, such as Jest's jsdom, hide `TextDecoder` and `TextEncoder`. The URI functions
// are part of the language, and as strict.

declare const TextDecoder: (new (label: string, options: object) => { decode(bytes: Uint8Array): string }) | undefined;
declare const TextEncoder: (new () => { encodeInto(text: string, bytes: Uint8Array): { written: number } }) | undefined;

let decoder: InstanceType<NonNullable<typeof TextDecoder>> | undefined;
let encoder: InstanceType<NonNullable<typeof TextEncoder>> | undefined;

/** Throws if the bytes are not UTF-8. A byte-order mark is kept. */
export function decodeUtf8(bytes: Uint8Array): string {
  if (typeof TextDecoder === "undefined") {
    return decodeURIComponent(Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""));
  }
  return (decoder ??= new TextDecoder("utf-8", { fatal: true, ignoreBOM: true })).decode(bytes);
}

/** Gives the number of bytes written. There must be room for them. */
export function encodeUtf8(text: string, bytes: Uint8Array): number {
  if (typeof TextEncoder !== "undefined") return (encoder ??= new TextEncoder()).encodeInto(text, bytes).written;
  const units = encodeURIComponent(text).match(/%..|./g) ?? [];
  bytes.set(units.map((unit) => (unit.length > 1 ? parseInt(unit.slice(1), 16) : unit.charCodeAt(0))));
  return units.length;
}
