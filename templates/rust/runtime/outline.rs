//! What a check can be told of a value without putting it on a tape.

use std::collections::BTreeMap;

use super::tape::{Json, Span};

pub trait Outline {
    /// All of a scalar. A list or an object has its size, and nothing inside.
    fn outline(&self) -> Json<'_>;
}

impl Outline for String {
    #[inline]
    fn outline(&self) -> Json<'_> {
        Json::Str(self)
    }
}

impl Outline for f64 {
    #[inline]
    fn outline(&self) -> Json<'_> {
        Json::from_double(*self)
    }
}

macro_rules! integer_outline {
    ($($integer:ty)*) => {$(
        impl Outline for $integer {
            #[inline]
            fn outline(&self) -> Json<'_> {
                Json::from_integer(i128::from(*self)).unwrap_or(Json::Null)
            }
        }
    )*};
}

integer_outline!(i8 i16 i32 i64 i128 u8 u16 u32 u64);

impl<T: Outline> Outline for Option<T> {
    fn outline(&self) -> Json<'_> {
        self.as_ref().map_or(Json::Null, T::outline)
    }
}

impl<T> Outline for Vec<T> {
    fn outline(&self) -> Json<'_> {
        self[..].outline()
    }
}

impl<T> Outline for [T] {
    fn outline(&self) -> Json<'_> {
        Json::List(Span { len: self.len() as u32, ..Span::default() })
    }
}

impl<K, T> Outline for BTreeMap<K, T> {
    fn outline(&self) -> Json<'_> {
        Json::Object(Span { len: self.len() as u32, ..Span::default() })
    }
}
