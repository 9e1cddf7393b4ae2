//! The three states of a field that is both optional and nullable.

/// A field that may be left out, be `null`, or hold a value. All three are written back as they were read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Maybe<T> {
    /// The key is not there.
    #[default]
    Absent,
    /// The key is there, with `null`.
    Null,
    /// The key is there, with a value.
    Value(T),
}

impl<T> Maybe<T> {
    /// Whether the key is left out.
    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// Whether the key is there with `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The value, if there is one.
    pub fn value(&self) -> Option<&T> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The value, if there is one.
    pub fn into_value(self) -> Option<T> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The same state, with a reference to the value.
    pub fn as_ref(&self) -> Maybe<&T> {
        self.as_part(|value| value)
    }

    /// The same state, with a reference to what the value dereferences to.
    pub fn as_deref(&self) -> Maybe<&T::Target>
    where
        T: std::ops::Deref,
    {
        self.as_part(|value| &**value)
    }

    fn as_part<Part: ?Sized>(&self, part: fn(&T) -> &Part) -> Maybe<&Part> {
        match self {
            Self::Absent => Maybe::Absent,
            Self::Null => Maybe::Null,
            Self::Value(value) => Maybe::Value(part(value)),
        }
    }

    /// The value, `None` for `null`, and `fallback` when the key is left out.
    pub fn or_if_absent(self, fallback: T) -> Option<T> {
        if self.is_absent() { Some(fallback) } else { self.into_value() }
    }
}

impl<T> From<T> for Maybe<T> {
    fn from(value: T) -> Self {
        Self::Value(value)
    }
}
