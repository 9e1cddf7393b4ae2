//! How a secret is held.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::checker::Checker;
use super::codec::{Codec, Converted};
use super::sink::Sink;
use super::tape::Node;

const MASK: &str = "[redacted]";

/// Holds a value that must not be printed. [`reveal`](Self::reveal) gives it, and `encode` and `Serialize` write it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Secret<T>(T);

impl<T> Secret<T> {
    /// Hides the value.
    pub const fn new(value: T) -> Self {
        Self(value)
    }

    /// The value.
    pub fn reveal(&self) -> &T {
        &self.0
    }

    /// The value, to change it.
    pub fn reveal_mut(&mut self) -> &mut T {
        &mut self.0
    }

    /// The value, no longer hidden.
    pub fn into_revealed(self) -> T {
        self.0
    }
}

impl<T> From<T> for Secret<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl From<&str> for Secret<String> {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl<T> fmt::Debug for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(MASK)
    }
}

impl<T> fmt::Display for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(MASK)
    }
}

impl<T: Serialize> Serialize for Secret<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Secret<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A format's own error quotes the value that it didn't expect.
        T::deserialize(deserializer).map(Self).map_err(|_| D::Error::custom("a secret is not valid"))
    }
}

impl<T: Codec<Via>, Via> Codec<Via> for Secret<T> {
    const BULKY: bool = T::BULKY;

    fn read_tape(cx: &mut Checker, node: &Node) -> Self {
        Self(T::read_tape(cx, node))
    }

    fn read_ahead(cx: &mut Checker, node: &Node) {
        T::read_ahead(cx, node);
    }

    fn convert(cx: &mut Checker, node: &Node) -> Converted {
        T::convert(cx, node)
    }

    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
        self.0.write(key, &mut *out.sensitive());
    }
}
