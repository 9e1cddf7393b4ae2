//! A JSON document as one flat list of nodes: each list or object is followed by everything inside it.

use std::cmp::Ordering;

use super::spare;

pub const MAX_DEPTH: u32 = 127;
pub const MAX_SAFE: i64 = (1 << 53) - 1;

/// No object of a tape has a key twice, except where `Writer` notes a fault.
pub struct Tape<'a> {
    pub nodes: Vec<Node<'a>>,
    /// Whether it may hold an exact integer outside the safe range.
    pub wide: bool,
    /// Whether its text had a number that a double may not hold digit for digit.
    pub long_numbers: bool,
}

impl<'a> Tape<'a> {
    #[inline]
    pub fn root(&self) -> &Node<'a> {
        &self.nodes[0]
    }
}

impl Drop for Tape<'_> {
    #[inline]
    fn drop(&mut self) {
        spare::give_back(std::mem::take(&mut self.nodes));
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// Empty, unless the node is a member of an object.
    pub key: &'a str,
    pub value: Json<'a>,
}

#[derive(Clone, Copy)]
pub enum Json<'a> {
    Null,
    Bool(bool),
    /// An exact literal, or a whole double in the safe range.
    Int(i64),
    /// An exact literal above `i64::MAX`.
    Uint(u64),
    /// Finite, and either fractional or outside the safe range.
    Float(f64),
    Str(&'a str),
    List(Span),
    Object(Span),
}

/// Where the nodes inside a list or object are.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    /// The number of items or members.
    pub len: u32,
    /// The members are known to stand in canonical order.
    pub sorted: bool,
}

impl Span {
    /// From just after the node `parent` to the end of `nodes`.
    #[inline]
    pub fn after(parent: usize, nodes: &[Node], len: u32) -> Self {
        Self { start: parent as u32 + 1, end: nodes.len() as u32, len, sorted: false }
    }
}

impl Json<'_> {
    #[inline]
    pub fn from_double(number: f64) -> Self {
        let whole = number as i64;
        if whole as f64 == number && (-MAX_SAFE..=MAX_SAFE).contains(&whole) {
            Json::Int(whole)
        } else {
            Json::Float(number)
        }
    }

    /// `None` outside the 64-bit range.
    #[inline]
    pub fn from_integer(number: i128) -> Option<Self> {
        i64::try_from(number).map(Json::Int).or_else(|_| u64::try_from(number).map(Json::Uint)).ok()
    }

    #[inline]
    pub fn is_wide(&self) -> bool {
        match *self {
            Json::Int(number) => !(-MAX_SAFE..=MAX_SAFE).contains(&number),
            Json::Uint(_) => true,
            _ => false,
        }
    }
}

impl<'a> Node<'a> {
    pub const NULL: Self = Node { key: "", value: Json::Null };

    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self.value, Json::Null)
    }

    #[inline]
    pub fn is_boolean(&self) -> bool {
        matches!(self.value, Json::Bool(_))
    }

    #[inline]
    pub fn is_number(&self) -> bool {
        matches!(self.value, Json::Int(_) | Json::Uint(_) | Json::Float(_))
    }

    #[inline]
    pub fn is_string(&self) -> bool {
        matches!(self.value, Json::Str(_))
    }

    #[inline]
    pub fn is_array(&self) -> bool {
        matches!(self.value, Json::List(_))
    }

    #[inline]
    pub fn is_object(&self) -> bool {
        matches!(self.value, Json::Object(_))
    }

    /// Empty for anything but a string.
    #[inline]
    pub fn text(&self) -> &'a str {
        match self.value {
            Json::Str(text) => text,
            _ => "",
        }
    }

    /// Those of a string.
    #[inline]
    pub fn bytes(&self) -> Option<&'a [u8]> {
        if let Json::Str(text) = self.value { Some(text.as_bytes()) } else { None }
    }

    /// Counts code points only where the number of bytes leaves a doubt.
    #[inline]
    pub fn is_shorter_than(&self, length: u32) -> bool {
        let (text, length) = (self.text(), length as usize);
        text.len() < length || (text.len().div_ceil(4) < length && text.chars().count() < length)
    }

    /// The key, as a string value.
    #[inline]
    pub fn key_node(&self) -> Self {
        Node { key: "", value: Json::Str(self.key) }
    }

    /// Empty for a scalar.
    #[inline]
    pub fn span(&self) -> Span {
        match self.value {
            Json::List(span) | Json::Object(span) => span,
            _ => Span::default(),
        }
    }

    /// The number of items or members.
    #[inline]
    pub fn count(&self) -> u32 {
        self.span().len
    }

    /// The number of nodes inside it, at any depth.
    #[inline]
    pub fn descendants(&self) -> usize {
        let span = self.span();
        (span.end - span.start) as usize
    }
}

/// The items of a list or the members of an object.
#[derive(Clone)]
pub struct Children<'a>(pub &'a [Node<'a>]);

impl<'a> Children<'a> {
    #[inline]
    pub fn of(nodes: &'a [Node<'a>], parent: &Node) -> Self {
        let (Json::List(span) | Json::Object(span)) = &parent.value else { return Children(&[]) };
        Children(&nodes[span.start as usize..span.end as usize])
    }

    pub fn in_canonical_order(self) -> Vec<&'a Node<'a>> {
        let mut members: Vec<_> = self.collect();
        members.sort_unstable_by(|a, b| compare_utf16(a.key, b.key));
        members
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = &'a Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let [node, rest @ ..] = self.0 else { return None };
        self.0 = match node.value {
            Json::List(span) | Json::Object(span) => &rest[(span.end - span.start) as usize..],
            _ => rest,
        };
        Some(node)
    }
}

/// `node` is an element of `nodes`.
#[inline]
pub fn index_of(nodes: &[Node], node: &Node) -> usize {
    (std::ptr::from_ref(node) as usize - nodes.as_ptr() as usize) / size_of::<Node>()
}

// These three run for every key, so they are plain loops: without optimisation, iterators take ten times as long.

pub fn compare_utf16(a: &str, b: &str) -> Ordering {
    // UTF-16 differs from UTF-8 only in putting these characters last.
    const FIRST_BYTE_OF_E000: u8 = "\u{E000}".as_bytes()[0];
    const FIRST_BYTE_OF_FFFF: u8 = "\u{FFFF}".as_bytes()[0];
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, more_a @ ..], [y, more_b @ ..]) = (a, b) {
        if *x != *y {
            let x_is_late = matches!(*x, FIRST_BYTE_OF_E000 | FIRST_BYTE_OF_FFFF);
            let y_is_late = matches!(*y, FIRST_BYTE_OF_E000 | FIRST_BYTE_OF_FFFF);
            let is_less = if x_is_late == y_is_late { *x < *y } else { y_is_late };
            return if is_less { Ordering::Less } else { Ordering::Greater };
        }
        (a, b) = (more_a, more_b);
    }
    a.len().cmp(&b.len())
}

#[inline(always)]
pub fn is_same_key(a: &str, b: &str) -> bool {
    match (a.as_bytes(), b.as_bytes()) {
        (x @ [.., last_of_x], y @ [.., last_of_y]) => *last_of_x == *last_of_y && x.len() == y.len() && a == b,
        (x, y) => x.len() == y.len(),
    }
}

/// `keys` are in canonical order.
#[inline]
pub fn is_among(keys: &[&str], key: &str) -> bool {
    let (mut start, mut end) = (0, keys.len());
    while end - start > 8 {
        let middle = (start + end) / 2;
        if let Ordering::Less = compare_utf16(key, keys[middle]) { end = middle } else { start = middle }
    }
    while start < end && !is_same_key(keys[start], key) {
        start += 1;
    }
    start < end
}
