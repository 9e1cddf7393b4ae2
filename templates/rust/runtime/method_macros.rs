//! What `methods.rs` is written in.

/// The constructor of a record.
macro_rules! new {
    ($name:ident($($parameter:ident: $type:ty),* $(,)?) { $($fields:tt)* }) => {
        impl types::$name {
            /// From its required fields. Any other field gets its default, or is left out.
            #[inline]
            pub fn new($($parameter: $type),*) -> Self {
                Self { $($fields)* }
            }
        }
    };
}

macro_rules! default {
    ($name:ident, $value:expr) => {
        impl Default for types::$name {
            #[inline]
            fn default() -> Self {
                $value
            }
        }
    };
}

macro_rules! from {
    ($name:ident, |$value:ident: $source:ty| $result:expr) => {
        impl From<$source> for types::$name {
            #[inline]
            fn from($value: $source) -> Self {
                $result
            }
        }
    };
}

/// Displays a type as a part of it is displayed.
macro_rules! display {
    ($name:ident, |$this:ident| $part:expr) => {
        impl fmt::Display for types::$name {
            #[inline]
            fn fmt(&$this, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt($part, f)
            }
        }
    };
}

/// For a newtype.
macro_rules! deref_to {
    ($name:ident, $inner:ty) => {
        impl std::ops::Deref for types::$name {
            type Target = $inner;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl std::ops::DerefMut for types::$name {
            #[inline]
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }
    };
}

/// The accessor of a field that all the variants of a union have.
macro_rules! shared {
    ($name:ident.$field:ident -> $type:ty, |$held:ident| { $($($variant:ident)|+ => $value:expr),* $(,)? }) => {
        impl types::$name {
            /// The field of this name, whichever the variant.
            #[inline]
            pub fn $field(&self) -> $type {
                match self {
                    $($(Self::$variant($held) => $value,)+)*
                }
            }
        }
    };
}

/// The methods of an enum of strings. `..` ends one that is open.
macro_rules! text_enum {
    ($name:ident $(by $view:ident)? { $($member:ident = $text:literal $(| $bytes:literal)?),* $(,)? }) => {
        enumeration!($name [$($member)*], as_str -> &'static str { $(Self::$member => $text,)* },
            |value: &str| -> Option<Self> { value$(.$view())?; $(pattern!($text $($bytes)?) => Some(Self::$member),)* _ => None },
            Json::Str);
        text_enum!($name);
    };
    ($name:ident $(by $view:ident)? { $($member:ident = $text:literal $(| $bytes:literal)?,)* .. $(,)? }) => {
        enumeration!($name [$($member)*], as_str -> &str { $(Self::$member => $text,)* Self::Unknown(text) => text },
            |value: &str| -> Self { value$(.$view())?; $(pattern!($text $($bytes)?) => Self::$member,)* _ => Self::Unknown(value.to_owned()) },
            Json::Str);
        text_enum!($name);
    };
    ($name:ident) => {
        impl AsRef<str> for types::$name {
            #[inline]
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }
    };
}

/// Likewise for integers.
macro_rules! integer_enum {
    ($name:ident { $($member:ident = $number:literal),* $(,)? }) => {
        enumeration!($name [$($member)*], value -> i64 { $(Self::$member => $number,)* },
            |value: i64| -> Option<Self> { value; $($number => Some(Self::$member),)* _ => None },
            integer_or_text);
    };
    ($name:ident { $($member:ident = $number:literal,)* .. $(,)? }) => {
        enumeration!($name [$($member)*], value -> i64 { $(Self::$member => $number,)* Self::Unknown(number) => *number },
            |value: i64| -> Self { value; $($number => Self::$member,)* _ => Self::Unknown(value) },
            integer_or_text);
    };
}

macro_rules! enumeration {
    (
        $name:ident [$($member:ident)*], $getter:ident -> $written:ty { $($write:tt)* },
        |$value:ident: $given:ty| -> $found:ty { $subject:expr; $($read:tt)* },
        $json_of_text:expr
    ) => {
        impl types::$name {
            /// Every member that the schema lists, in its order.
            pub const ALL_VALUES: &'static [Self] = &[$(Self::$member),*];

            /// As it is written in JSON.
            #[inline]
            pub fn $getter(&self) -> $written {
                match self { $($write)* }
            }

            /// The member that is written like this in JSON.
            pub fn from_value($value: $given) -> $found {
                match $subject { $($read)* }
            }
        }

        impl std::str::FromStr for types::$name {
            type Err = ContractError;

            #[inline]
            fn from_str(text: &str) -> Result<Self, ContractError> {
                from_scalar($json_of_text(text))
            }
        }
    };
}

pub(crate) use {default, deref_to, display, enumeration, from, integer_enum, new, shared, text_enum};
