//! Holds values as the types of an output's `types`.
//!
//! Building can't fail, so every conversion is done before it, and its result waits under the index of its node.

use std::fmt::Display;
use std::str::FromStr;

use super::ahead::apart;
use super::checker::Checker;
use super::codec::{Codec, Converted};
use super::error::CONVERSION;
use super::sink::Sink;
use super::tape::{Node, index_of};

/// Declares `$via`, and the `Codec` by which a `$held` stands in for a `$plain`.
macro_rules! conversion {
    ($via:ident: $plain:ty => $held:ty, $message:literal, decode: $decode:expr, encode: $encode:expr $(,)?) => {
        pub enum $via {}

        impl Codec<$via> for $held {
            fn convert(cx: &mut Checker, node: &Node) -> Converted {
                cx.decode::<$plain, Self>(node, $decode, $message)
            }

            fn read_tape(cx: &mut Checker, node: &Node) -> Self {
                cx.decoded(node)
            }

            fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
                write_as::<$plain, Self>(key, self, $encode, out);
            }
        }
    };
}

pub(crate) use conversion;

impl Checker<'_> {
    /// Why `decode` refuses a value is not told, since that may quote it.
    pub fn decode<Plain: Codec, Held: 'static>(
        &mut self,
        node: &Node,
        decode: fn(Plain) -> Option<Held>,
        message: &'static str,
    ) -> Converted {
        Plain::convert(self, node)?;
        let index = index_of(self.nodes, node);
        let held = apart(|| decode(Plain::read_tape(self, node)).map(Box::new));
        self.decoded.resize_with(self.nodes.len(), || None);
        self.decoded[index] = Some(held.ok_or((index, (CONVERSION.0, message)))?);
        Ok(())
    }

    pub fn decoded<Held: 'static>(&mut self, node: &Node) -> Held {
        let held = self.decoded[index_of(self.nodes, node)].take().and_then(|held| held.downcast().ok());
        *held.expect("`convert` visits what `read_tape` does")
    }

    /// Converts a member that its record doesn't declare.
    pub fn convert_extra<T: Codec<Via>, Via>(&mut self, object: &Node, member: &Node) -> Converted {
        if index_of(self.nodes, member) == self.mark {
            return Ok(());
        }
        self.convert_entry::<T, Via>(object, member)
    }
}

pub fn write_as<'a, Plain: Codec, Held>(
    key: &'a str,
    held: &Held,
    encode: fn(&Held) -> Option<Plain>,
    out: &mut impl Sink<'a>,
) {
    let Some(plain) = encode(held) else { return out.number(key, None) };
    let (plain, end) = out.kept().keep(plain);
    *out.kept() = end;
    plain.write(key, out);
}

/// Gives a time's fraction three, six or nine digits, as every language does.
pub fn with_digits_in_threes(mut text: String) -> String {
    if let Some(point) = text.find('.') {
        let digits = text[point + 1..].bytes().take_while(u8::is_ascii_digit).count();
        text.insert_str(point + 1 + digits, &"00"[..digits.next_multiple_of(3) - digits]);
    }
    text
}

/// For a type whose parser also takes other texts, and drops a part of them.
pub fn parse_exactly<T: FromStr + Display>(text: &str) -> Option<T> {
    text.parse().ok().filter(|value: &T| value.to_string() == text)
}
