//! Builds values as a careless hand would, and compares their direct text with what the tape says of them.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::runtime::contract::Contract;
use crate::runtime::maybe::Maybe;
use crate::runtime::secret::Secret;
use crate::runtime::text::text_of;

const VALUES_PER_TYPE: usize = 400;
const MOST_LEVELS: u32 = 12;

/// Draws on the strings and numbers of the schema, so that values often meet its conditions, and often just miss them.
pub struct Hand {
    state: u64,
    level: u32,
    strings: Vec<String>,
    numbers: Vec<f64>,
}

impl Hand {
    pub fn new(schema: &str) -> Self {
        let strings = ["", "a", "ab", "x-1", "\"\n", "\u{E000}", "😀"].map(String::from).into();
        let mut hand = Self { state: 1, level: 0, strings, numbers: vec![-1.0, 0.0, 0.5, 1.0, 2.0] };
        hand.gather(&serde_json::from_str(schema).unwrap_or_default());
        hand
    }

    fn gather(&mut self, part: &Value) {
        match part {
            Value::String(text) => self.strings.push(text.clone()),
            Value::Number(number) => self.numbers.extend([-1.0, 0.0, 1.0].map(|step| number.as_f64().unwrap() + step)),
            Value::Array(items) => items.iter().for_each(|item| self.gather(item)),
            Value::Object(members) => {
                for (key, value) in members {
                    if let ("properties", Value::Object(fields)) = (key.as_str(), value) {
                        self.strings.extend(fields.keys().cloned());
                    }
                    if key != "type" {
                        self.gather(value);
                    }
                }
            }
            _ => {}
        }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }

    /// `None` where a recursive type has gone on for too long.
    pub fn make<T: Made>(&mut self) -> Option<T> {
        self.level += 1;
        let made = if self.level < MOST_LEVELS { T::made(self) } else { None };
        self.level -= 1;
        made
    }

    /// Less often, the deeper it is.
    fn goes_on(&mut self) -> bool {
        self.below(2 + self.level as usize) < 2
    }

    fn several<T: Made, All: FromIterator<T>>(&mut self) -> Option<All> {
        let count = if self.goes_on() { self.below(4) } else { 0 };
        (0..count).map(|_| self.make()).collect()
    }
}

pub trait Made: Sized {
    fn made(hand: &mut Hand) -> Option<Self>;
}

macro_rules! made {
    ($([$($generics:tt)*] $type:ty = |$hand:pat_param| $value:expr;)*) => {$(
        impl<$($generics)*> Made for $type {
            fn made($hand: &mut Hand) -> Option<Self> {
                Some($value)
            }
        }
    )*};
}

macro_rules! integers {
    ($($integer:ty)*) => {
        made!($([] $integer = |hand| if hand.below(30) == 0 { Self::MAX } else { hand.make::<f64>()? as Self };)*);
    };
}

pub(crate) use made;

integers!(i8 i16 i32 i64 i128 u8 u16 u32 u64);

made! {
    [] () = |_| ();
    [] bool = |hand| hand.below(2) == 0;
    [] f64 = |hand| {
        let at = hand.below(hand.numbers.len());
        if hand.below(40) == 0 { f64::NAN } else { hand.numbers[at] }
    };
    [] String = |hand| {
        let at = hand.below(hand.strings.len());
        hand.strings[at].clone()
    };
    [] Value = |hand| match hand.below(7) {
        0 => Value::Null,
        1 => hand.make::<bool>()?.into(),
        2 => hand.make::<i64>()?.into(),
        3 => hand.make::<f64>()?.into(),
        4 => hand.make::<String>()?.into(),
        5 => Value::Array(hand.make()?),
        _ => Value::Object(hand.several()?),
    };
    [T: Made] Box<T> = |hand| Box::new(T::made(hand)?);
    [T: Made] Secret<T> = |hand| Secret::new(T::made(hand)?);
    [T: Made] Option<T> = |hand| if hand.goes_on() { Some(T::made(hand)?) } else { None };
    [T: Made] Maybe<T> = |hand| match hand.make::<Option<Option<T>>>()? {
        None => Maybe::Absent,
        Some(None) => Maybe::Null,
        Some(Some(value)) => Maybe::Value(value),
    };
    [T: Made] Vec<T> = |hand| hand.several()?;
    [K: Made, T: Made] (K, T) = |hand| (K::made(hand)?, T::made(hand)?);
    [K: Made + Ord, T: Made] BTreeMap<K, T> = |hand| hand.several()?;
}

#[derive(Default, Debug)]
pub struct Counts {
    pub direct: usize,
    /// Valid, but left to the tape.
    pub indirect: usize,
    pub refused: usize,
}

pub fn compare<T: Contract + Made>(hand: &mut Hand, counts: &mut Counts) {
    for _ in 0..VALUES_PER_TYPE {
        let Some(value) = hand.make::<T>() else { continue };
        match (text_of(&value, &T::ENTRY), T::ENTRY.encode(&value)) {
            (Some(text), by_tape) => {
                assert_eq!(Ok(&text), by_tape.as_ref(), "{}", std::any::type_name::<T>());
                counts.direct += 1;
            }
            (None, Ok(_)) => counts.indirect += 1,
            (None, Err(_)) => counts.refused += 1,
        }
    }
}
