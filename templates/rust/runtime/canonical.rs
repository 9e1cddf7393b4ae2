//! RFC 8785 text with exact 64-bit integers.

use super::numbers::shortest_decimal;
use super::scan::{end_of_plain_text, is_special};
use super::tape::{Children, Json, Node};

const BACKSPACE: u8 = b'\x08';
const FORM_FEED: u8 = b'\x0c';

#[inline]
pub fn canonical(nodes: &[Node], node: &Node) -> String {
    let mut out = Vec::with_capacity((node.descendants() * 32 + 32).min(1 << 22));
    write_value(nodes, node, &mut out);
    String::from_utf8(out).expect("only whole strings and ASCII were written")
}

#[inline]
pub fn write_value(nodes: &[Node], node: &Node, out: &mut Vec<u8>) {
    write_item(nodes, node, out);
    out.pop();
}

/// Writes a comma after the value, where its list or object puts its bracket if there are no more.
#[inline(always)]
pub fn write_item(nodes: &[Node], node: &Node, out: &mut Vec<u8>) {
    match node.value {
        Json::Str(text) => write_string(text, b',', out),
        Json::Null => write_null(out),
        Json::Bool(value) => write_boolean(value, out),
        Json::Int(number) => write_integer(number < 0, number.unsigned_abs(), out),
        Json::Uint(number) => write_integer(false, number, out),
        Json::Float(number) => write_double(number, out),
        Json::List(_) => write_list(nodes, node, out),
        Json::Object(span) if span.sorted => write_members(nodes, Children::of(nodes, node), out),
        Json::Object(_) => write_unsorted(nodes, node, out),
    }
}

#[inline]
pub fn write_null(out: &mut Vec<u8>) {
    out.extend_from_slice(b"null,");
}

#[inline]
pub fn write_boolean(value: bool, out: &mut Vec<u8>) {
    if value { out.extend_from_slice(b"true,") } else { out.extend_from_slice(b"false,") }
}

#[inline(never)]
pub fn write_integer(is_negative: bool, mut magnitude: u64, out: &mut Vec<u8>) {
    if is_negative {
        out.push(b'-');
    }
    let (start, count) = (out.len(), magnitude.checked_ilog10().unwrap_or(0) as usize + 1);
    // Wherever the digits end, a comma stands after them.
    out.extend_from_slice(&[b','; 21]);
    for digit in out[start..][..count].iter_mut().rev() {
        *digit = b'0' + (magnitude % 10) as u8;
        magnitude /= 10;
    }
    out.truncate(start + count + 1);
}

#[inline(never)]
fn write_list(nodes: &[Node], list: &Node, out: &mut Vec<u8>) {
    out.push(b'[');
    for item in Children::of(nodes, list) {
        write_item(nodes, item, out);
    }
    close(b']', out);
}

#[inline(never)]
fn write_unsorted(nodes: &[Node], object: &Node, out: &mut Vec<u8>) {
    write_members(nodes, Children::of(nodes, object).in_canonical_order().into_iter(), out);
}

#[inline(never)]
fn write_members<'a>(nodes: &[Node], members: impl Iterator<Item = &'a Node<'a>>, out: &mut Vec<u8>) {
    out.push(b'{');
    for member in members {
        write_string(member.key, b':', out);
        write_item(nodes, member, out);
    }
    close(b'}', out);
}

#[inline(always)]
pub fn close(bracket: u8, out: &mut Vec<u8>) {
    if let [.., b','] = out[..] {
        out.pop();
    }
    out.extend([bracket, b',']);
}

/// Most strings are short and need no escape. Each is tested and copied as two overlapping pieces of a fixed size,
/// which takes no loop and no call.
#[inline(always)]
pub fn write_string(text: &str, separator: u8, out: &mut Vec<u8>) {
    let text = text.as_bytes();
    let written = match text.len() {
        2..4 => write_if_plain::<2>(text, separator, out),
        4..8 => write_if_plain::<4>(text, separator, out),
        8..16 => write_if_plain::<8>(text, separator, out),
        16..32 => write_if_plain::<16>(text, separator, out),
        32..=64 => write_if_plain::<32>(text, separator, out),
        _ => false,
    };
    if !written {
        write_any_string(text, out);
        out.push(separator);
    }
}

/// `text` has from `N` to twice `N` bytes, and `N` is at most 32.
#[inline(always)]
fn write_if_plain<const N: usize>(text: &[u8], separator: u8, out: &mut Vec<u8>) -> bool {
    let (Some(head), Some(tail)) = (text.first_chunk::<N>(), text.last_chunk::<N>()) else { return false };
    let mut has_special = false;
    for at in 0..N {
        has_special |= is_special(head[at]) | is_special(tail[at]);
    }
    if has_special {
        return false;
    }
    let start = out.len();
    // Wherever the text ends, a quote stands after it.
    out.extend_from_slice(&[b'"'; 2 * 32 + 3][..2 * N + 3]);
    let inside = &mut out[start + 1..][..text.len() + 2];
    inside[..N].copy_from_slice(head);
    inside[text.len() - N..][..N].copy_from_slice(tail);
    inside[text.len() + 1] = separator;
    out.truncate(start + text.len() + 3);
    true
}

#[inline(never)]
fn write_any_string(mut text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    loop {
        let (plain, rest) = text.split_at(end_of_plain_text(text, 0));
        out.extend_from_slice(plain);
        let Some((&byte, rest)) = rest.split_first() else { return out.push(b'"') };
        write_escape(byte, out);
        text = rest;
    }
}

fn write_escape(byte: u8, out: &mut Vec<u8>) {
    match byte {
        b'"' => out.extend(b"\\\""),
        b'\\' => out.extend(b"\\\\"),
        BACKSPACE => out.extend(b"\\b"),
        FORM_FEED => out.extend(b"\\f"),
        b'\n' => out.extend(b"\\n"),
        b'\r' => out.extend(b"\\r"),
        b'\t' => out.extend(b"\\t"),
        _ => {
            out.extend(b"\\u00");
            out.extend(hexadecimal(byte));
        }
    }
}

pub fn hexadecimal(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)])
}

/// The decimal digits of `number`, at the end of `buffer`.
#[inline]
pub fn digits_of(mut number: u64, buffer: &mut [u8; 20]) -> &[u8] {
    let mut start = buffer.len();
    loop {
        start -= 1;
        buffer[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            return &buffer[start..];
        }
    }
}

/// As ECMAScript's `Number::toString` does.
#[inline(never)]
pub fn write_double(number: f64, out: &mut Vec<u8>) {
    // Most are fractions of a usual size, which have only one shortest text without an exponent.
    let start = out.len();
    let is_usual = (1e-5..1e15).contains(&number.abs()) && number as i64 as f64 != number;
    if !is_usual || serde_json::to_writer(&mut *out, &number).is_err() || out[start..].contains(&b'e') {
        out.truncate(start);
        lay_out_double(number, out);
    }
    out.push(b',');
}

fn lay_out_double(number: f64, out: &mut Vec<u8>) {
    if number < 0.0 {
        out.push(b'-');
    }
    let (digits, exponent) = shortest_decimal(number);
    let mut buffer = [0; 20];
    let digits = digits_of(digits, &mut buffer);
    let zeros = |count: i32| std::iter::repeat_n(b'0', count as usize);
    let point = digits.len() as i32 + exponent;
    if (-5..=0).contains(&point) {
        out.extend(b"0.");
        out.extend(zeros(-point));
        return out.extend(digits);
    }
    let plain = (1..=21).contains(&point);
    let (whole, fraction) = digits.split_at(if plain { digits.len().min(point as usize) } else { 1 });
    out.extend(whole);
    if !fraction.is_empty() {
        out.push(b'.');
        out.extend(fraction);
    }
    if plain {
        out.extend(zeros(exponent.max(0)));
    } else {
        out.extend(if point > 0 { b"e+" } else { b"e-" });
        out.extend(digits_of((point - 1).unsigned_abs().into(), &mut [0; 20]));
    }
}
