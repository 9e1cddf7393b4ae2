//! Reads JSON text into a tape, under the wire rules.

use super::builder::{Builder, Role, has_repeats};
use super::error::ContractError;
use super::numbers::shortest_decimal;
use super::tape::{Children, Json, MAX_DEPTH, MAX_SAFE, Node, Span, Tape};

/// Strings with escapes are decoded into `copies`; all others are borrowed from `bytes`.
pub fn scan<'a>(bytes: &'a [u8], max_bytes: u64, copies: &'a mut String) -> Result<Tape<'a>, ContractError> {
    if bytes.len() as u64 > max_bytes {
        return Err(ContractError::too_large());
    }
    scan_with(bytes, copies, number_of)
}

/// The same tape, but with `false` for each number whose text has another value than the shortest text of its double.
pub fn scan_spelling<'a>(bytes: &'a [u8], copies: &'a mut String) -> Result<Tape<'a>, ContractError> {
    scan_with(bytes, copies, |literal| {
        // Two texts of one double have the same magnitude, so only their digits are compared.
        let digits = literal.split(['e', 'E']).next()?.replace(['-', '.'], "");
        let shortest = shortest_decimal(literal.parse().ok()?).0.to_string();
        Some(Json::Bool(digits.trim_matches('0') == shortest.trim_matches('0')))
    })
}

type ReadNumber = fn(&str) -> Option<Json<'static>>;

#[inline]
fn scan_with<'a>(bytes: &'a [u8], copies: &'a mut String, read_long: ReadNumber) -> Result<Tape<'a>, ContractError> {
    let text = std::str::from_utf8(bytes).map_err(|error| ContractError::syntax(error.valid_up_to()))?;
    let mut scanner = Scanner { text, tape: Builder::new(bytes.len() / 16 + 8, copies), depth: 0, read_long };
    let start = if text.starts_with('\u{feff}') { 3 } else { 0 };
    match scanner.value("", start).map(|end| scanner.token(end).1) {
        Ok(end) if end == bytes.len() => Ok(scanner.tape.finish()),
        Err(_) if scanner.depth > MAX_DEPTH => Err(ContractError::too_deep()),
        Ok(offset) | Err(offset) => Err(ContractError::syntax(offset)),
    }
}

/// The offset after what was read, or else that of the fault.
type Scanned = Result<usize, usize>;

/// Up to this many members, a key that may be a repeat is looked for one by one.
const FEW_MEMBERS: u32 = 32;

struct Scanner<'a> {
    text: &'a str,
    tape: Builder<'a>,
    depth: u32,
    /// For a number with an exponent or over 15 digits.
    read_long: ReadNumber,
}

impl<'a> Scanner<'a> {
    /// Zero past the end, which nothing accepts.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// The first byte that isn't white space, and its offset.
    #[inline(always)]
    fn token(&self, mut at: usize) -> (u8, usize) {
        loop {
            let byte = self.byte(at);
            if byte > b' ' || !matches!(byte, b' ' | b'\n' | b'\r' | b'\t') {
                return (byte, at);
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn value(&mut self, key: &'a str, at: usize) -> Scanned {
        let (byte, at) = self.token(at);
        if byte == b'"' {
            let (text, end) = self.string(Role::Value, at + 1)?;
            self.tape.nodes.push(Node { key, value: Json::Str(text) });
            return Ok(end);
        }
        match byte {
            b'{' => self.object(key, at),
            b'[' => self.list(key, at),
            b't' => self.word(key, at, b"true", Json::Bool(true)),
            b'f' => self.word(key, at, b"false", Json::Bool(false)),
            b'n' => self.word(key, at, b"null", Json::Null),
            _ => self.number(key, at),
        }
    }

    #[inline(always)]
    fn word(&mut self, key: &'a str, at: usize, word: &[u8], value: Json<'a>) -> Scanned {
        if self.text.as_bytes().get(at..at + word.len()) != Some(word) {
            return Err(at);
        }
        self.tape.nodes.push(Node { key, value });
        Ok(at + word.len())
    }

    /// Gives the index of the new node, whose value is filled in when it closes.
    #[inline(always)]
    fn open(&mut self, key: &'a str, at: usize) -> Result<usize, usize> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(at);
        }
        self.tape.nodes.push(Node { key, value: Json::Null });
        Ok(self.tape.nodes.len() - 1)
    }

    fn list(&mut self, key: &'a str, at: usize) -> Scanned {
        let list = self.open(key, at)?;
        let mut len = 0;
        let (mut byte, mut at) = self.token(at + 1);
        while byte != b']' {
            let end = self.value("", at)?;
            len += 1;
            (byte, at) = self.token(end);
            match byte {
                b',' => at += 1,
                b']' => {}
                _ => return Err(at),
            }
        }
        self.tape.nodes[list].value = Json::List(Span::after(list, &self.tape.nodes, len));
        self.depth -= 1;
        Ok(at + 1)
    }

    fn object(&mut self, key: &'a str, at: usize) -> Scanned {
        let object = self.open(key, at)?;
        let mut len = 0;
        let mut seen = 0;
        let (mut byte, mut at) = self.token(at + 1);
        if byte != b'}' {
            loop {
                if byte != b'"' {
                    return Err(at);
                }
                let (key, end) = self.string(Role::Key, at + 1)?;
                let bit = fingerprint(key.as_bytes());
                if seen & bit != 0 && len < FEW_MEMBERS {
                    self.tape.repeats |= self.members_of(object).any(|member| member.key == key);
                }
                seen |= bit;
                (byte, at) = self.token(end);
                if byte != b':' {
                    return Err(at);
                }
                let end = self.value(key, at + 1)?;
                len += 1;
                (byte, at) = self.token(end);
                match byte {
                    b',' => (byte, at) = self.token(at + 1),
                    b'}' => break,
                    _ => return Err(at),
                }
            }
        }
        if len > FEW_MEMBERS {
            self.tape.repeats |= has_repeats(self.members_of(object));
        }
        self.tape.nodes[object].value = Json::Object(Span::after(object, &self.tape.nodes, len));
        self.depth -= 1;
        Ok(at + 1)
    }

    /// Those read so far, of an object that is still open.
    #[inline]
    fn members_of(&self, object: usize) -> Children<'_> {
        Children(&self.tape.nodes[object + 1..])
    }

    /// From after the opening quote. A string with escapes comes back empty, and is filled in at the end.
    #[inline(always)]
    fn string(&mut self, role: Role, start: usize) -> Result<(&'a str, usize), usize> {
        let end = end_of_plain_text(self.text.as_bytes(), start);
        if self.byte(end) == b'"' {
            return Ok((self.text.get(start..end).ok_or(end)?, end + 1));
        }
        Ok(("", self.escaped_string(role, start, end)?))
    }

    #[inline(never)]
    fn escaped_string(&mut self, role: Role, mut start: usize, mut end: usize) -> Scanned {
        let copy = self.tape.copies.len();
        loop {
            self.tape.copies.push_str(self.text.get(start..end).ok_or(end)?);
            match self.byte(end) {
                b'"' => break,
                b'\\' => {}
                _ => return Err(end),
            }
            let (character, length) = self.escape(end).ok_or(end)?;
            self.tape.copies.push(character);
            start = end + length;
            end = end_of_plain_text(self.text.as_bytes(), start);
        }
        self.tape.lend(role, copy);
        Ok(end + 1)
    }

    /// The character that an escape stands for, and the escape's length.
    fn escape(&self, at: usize) -> Option<(char, usize)> {
        let character = match self.byte(at + 1) {
            byte @ (b'"' | b'\\' | b'/') => byte as char,
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            _ => {
                let unit = self.code_unit(at)?;
                return match char::from_u32(unit.into()) {
                    Some(character) => Some((character, 6)),
                    None => Some((char::decode_utf16([unit, self.code_unit(at + 6)?]).next()?.ok()?, 12)),
                };
            }
        };
        Some((character, 2))
    }

    fn code_unit(&self, at: usize) -> Option<u16> {
        let digits = self.text.as_bytes().get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | (digit as char).to_digit(16)? as u16))
    }

    /// Appends one or more digits to `digits`, which wraps past 19 of them.
    #[inline(always)]
    fn digits(&self, start: usize, digits: &mut u64) -> Scanned {
        let mut at = start;
        while let digit @ 0..=9 = self.byte(at).wrapping_sub(b'0') {
            *digits = digits.wrapping_mul(10).wrapping_add(digit.into());
            at += 1;
        }
        if at == start { Err(at) } else { Ok(at) }
    }

    #[inline(always)]
    fn number(&mut self, key: &'a str, start: usize) -> Scanned {
        let negative = self.byte(start) == b'-';
        let first = start + usize::from(negative);
        let mut digits = 0;
        let point = if self.byte(first) == b'0' { first + 1 } else { self.digits(first, &mut digits)? };
        let end = if self.byte(point) == b'.' { self.digits(point + 1, &mut digits)? } else { point };
        if end - first > 15 || matches!(self.byte(end), b'e' | b'E') {
            return self.long_number(key, start, end);
        }
        let signed = if negative { -(digits as i64) } else { digits as i64 };
        let value = if end == point {
            Json::Int(signed)
        } else {
            // Both operands are exact, so the quotient is the nearest double.
            Json::from_double(signed as f64 / POWERS_OF_TEN[end - point - 1])
        };
        self.tape.nodes.push(Node { key, value });
        Ok(end)
    }

    /// The text up to `end` is well formed, and an exponent may follow.
    #[inline(never)]
    fn long_number(&mut self, key: &'a str, start: usize, mut end: usize) -> Scanned {
        if matches!(self.byte(end), b'e' | b'E') {
            end = self.digits(end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-')), &mut 0)?;
        }
        let value = (self.read_long)(&self.text[start..end]).ok_or(start)?;
        self.tape.long_numbers = true;
        self.tape.wide |= value.is_wide();
        self.tape.nodes.push(Node { key, value });
        Ok(end)
    }
}

const POWERS_OF_TEN: [f64; 14] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13];
const _: () = assert!(999_999_999_999_999 <= MAX_SAFE, "15 digits are always safe");

/// The value of a well-formed literal, unless it overflows a double.
pub fn number_of(literal: &str) -> Option<Json<'static>> {
    if let Some(exact) = literal.parse().ok().and_then(Json::from_integer) {
        return Some(exact);
    }
    literal.parse().ok().filter(|number: &f64| number.is_finite()).map(Json::from_double)
}

/// One of 64 bits. Keys with different bits are different, which settles most objects without comparing any.
#[inline(always)]
fn fingerprint(key: &[u8]) -> u64 {
    let (Some(&first), Some(&last)) = (key.first(), key.last()) else { return 1 };
    let sample = u32::from_le_bytes([first, key[key.len() / 2], last, key.len() as u8]);
    1 << (sample.wrapping_mul(0x9E37_79B1) >> 26)
}

/// The offset of the first quote, backslash or control character from `at` on, else the length. Reads 8 bytes a step.
#[inline(always)]
pub fn end_of_plain_text(bytes: &[u8], mut at: usize) -> usize {
    while let Some(chunk) = bytes.get(at..at + 8).and_then(|chunk| chunk.try_into().ok()) {
        let word = u64::from_le_bytes(chunk);
        // Flipping one bit turns a quote into a space, and keeps the control characters below that.
        let quote_or_control = (word ^ const { each(b'"' ^ b' ') }).wrapping_sub(const { each(b' ' + 1) });
        let backslash = (word ^ const { each(b'\\') }).wrapping_sub(const { each(1) });
        // Only a byte that was less than what is subtracted from it gains its top bit.
        let found = (quote_or_control | backslash) & !word & const { each(1 << 7) };
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while bytes.get(at).is_some_and(|&byte| !is_special(byte)) {
        at += 1;
    }
    at
}

/// A word that has this in each of its bytes.
const fn each(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// Whether a string can hold the byte only as an escape.
#[inline(always)]
pub fn is_special(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}
