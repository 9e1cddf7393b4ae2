//! RFC 8785 text with exact 64-bit integers. Two values are equal when their texts are.

use super::numbers::shortest_decimal;
use super::scan::end_of_plain_text;
use super::tape::{Children, Json, Node};

pub fn canonical(nodes: &[Node], node: &Node) -> String {
    let mut out = String::with_capacity((node.descendants() * 32 + 32).min(1 << 22));
    write_value(nodes, node, &mut out);
    out
}

#[inline(always)]
fn write_value(nodes: &[Node], node: &Node, out: &mut String) {
    match node.value {
        Json::Str(text) => write_string(text, out),
        _ => write_unquoted(nodes, node, out),
    }
}

fn write_unquoted(nodes: &[Node], node: &Node, out: &mut String) {
    match node.value {
        Json::Null => out.push_str("null"),
        Json::Bool(true) => out.push_str("true"),
        Json::Bool(false) => out.push_str("false"),
        Json::Int(number) => {
            if number < 0 {
                out.push('-');
            }
            write_digits(number.unsigned_abs(), out);
        }
        Json::Uint(number) => write_digits(number, out),
        Json::Float(number) => write_double(number, out),
        Json::Str(text) => write_string(text, out),
        Json::List(_) => {
            out.push('[');
            for (index, item) in Children::of(nodes, node).enumerate() {
                if index > 0 {
                    out.push(',');
                }
                write_value(nodes, item, out);
            }
            out.push(']');
        }
        Json::Object(span) if span.sorted => write_members(nodes, Children::of(nodes, node), out),
        Json::Object(_) => write_members(nodes, Children::of(nodes, node).in_canonical_order().into_iter(), out),
    }
}

fn write_members<'a>(nodes: &[Node], members: impl Iterator<Item = &'a Node<'a>>, out: &mut String) {
    out.push('{');
    for (index, member) in members.enumerate() {
        if index > 0 {
            out.push(',');
        }
        write_string(member.key, out);
        out.push(':');
        write_value(nodes, member, out);
    }
    out.push('}');
}

#[inline]
pub fn write_string(mut text: &str, out: &mut String) {
    out.push('"');
    loop {
        let (plain, rest) = text.split_at(end_of_plain_text(text.as_bytes(), 0));
        out.push_str(plain);
        let Some(&byte) = rest.as_bytes().first() else { break };
        write_escape(byte, out);
        text = &rest[1..];
    }
    out.push('"');
}

fn write_escape(byte: u8, out: &mut String) {
    match byte {
        b'"' => out.push_str("\\\""),
        b'\\' => out.push_str("\\\\"),
        0x08 => out.push_str("\\b"),
        0x0C => out.push_str("\\f"),
        b'\n' => out.push_str("\\n"),
        b'\r' => out.push_str("\\r"),
        b'\t' => out.push_str("\\t"),
        _ => {
            out.push_str("\\u00");
            write_hexadecimal(byte, out);
        }
    }
}

pub fn write_hexadecimal(byte: u8, out: &mut String) {
    out.extend([byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)] as char));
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

#[inline]
fn write_ascii(bytes: &[u8], out: &mut String) {
    out.extend(bytes.iter().map(|byte| (byte & 0x7F) as char));
}

pub fn write_digits(number: u64, out: &mut String) {
    write_ascii(digits_of(number, &mut [0; 20]), out);
}

/// As ECMAScript's `Number::toString` does.
fn write_double(number: f64, out: &mut String) {
    if number < 0.0 {
        out.push('-');
    }
    let (digits, exponent) = shortest_decimal(number);
    let mut buffer = [0; 20];
    let digits = digits_of(digits, &mut buffer);
    let zeros = |count: i32| std::iter::repeat_n('0', count as usize);
    let point = digits.len() as i32 + exponent;
    if (-5..=0).contains(&point) {
        out.push_str("0.");
        out.extend(zeros(-point));
        return write_ascii(digits, out);
    }
    let plain = (1..=21).contains(&point);
    let (whole, fraction) = digits.split_at(if plain { digits.len().min(point as usize) } else { 1 });
    write_ascii(whole, out);
    if !fraction.is_empty() {
        out.push('.');
        write_ascii(fraction, out);
    }
    if plain {
        out.extend(zeros(exponent.max(0)));
    } else {
        out.push_str(if point > 0 { "e+" } else { "e-" });
        write_digits((point - 1).unsigned_abs().into(), out);
    }
}

/// Whether no two items of a list are equal.
pub fn all_distinct(nodes: &[Node], list: &Node) -> bool {
    let mut items = Children::of(nodes, list);
    if list.count() <= 16 && items.clone().all(|item| item.is_string() || item.is_safe_integer()) {
        while let Some(item) = items.next() {
            let repeats = |later: &Node| match (item.value, later.value) {
                (Json::Str(a), Json::Str(b)) => a == b,
                (Json::Int(a), Json::Int(b)) => a == b,
                _ => false,
            };
            if items.clone().any(repeats) {
                return false;
            }
        }
        return true;
    }
    // Only items of one size can be equal. Skipping the others keeps nested lists from being written once per level.
    let mut items: Vec<_> = items.collect();
    items.sort_unstable_by_key(|item| item.descendants());
    items.chunk_by(|a, b| a.descendants() == b.descendants()).all(|alike| alike.len() < 2 || texts_differ(nodes, alike))
}

fn texts_differ(nodes: &[Node], values: &[&Node]) -> bool {
    let mut out = String::new();
    let mut ranges = Vec::with_capacity(values.len());
    for value in values {
        let start = out.len();
        write_value(nodes, value, &mut out);
        ranges.push(start..out.len());
    }
    let mut texts: Vec<_> = ranges.into_iter().map(|range| &out.as_bytes()[range]).collect();
    texts.sort_unstable();
    texts.windows(2).all(|pair| pair[0] != pair[1])
}
