//! What `Deserialize` asks a format for. One that has only text, as a query string does, has to be told where it should
//! read a number, a boolean or a list.

use super::error::Issue;
use super::tape::is_among;

#[derive(Clone, Copy)]
pub enum Form {
    /// Whatever the format says that it is.
    Any,
    Boolean,
    /// One that a double holds exactly.
    Integer,
    Int64,
    Uint64,
    Number,
    Nullable(&'static Form),
    List(&'static Form),
    /// An object that is made of its declared keys. Those that aren't listed are `Any`.
    Record(Members),
    /// An object whose other keys are data too, of this form.
    Map(Members, &'static Form),
}

type Members = &'static [(&'static str, Form)];

/// What is expected of a value, and the field of the root that it is or lies in.
#[derive(Clone, Copy)]
pub struct Place {
    pub field: Option<&'static str>,
    pub form: Form,
}

impl Place {
    /// Of an item, or of a value that has turned out not to be `null`.
    #[inline]
    pub fn inside(&self) -> Self {
        let form = if let Form::List(inner) | Form::Nullable(inner) = self.form { *inner } else { Form::Any };
        Self { form, ..*self }
    }
}

impl Form {
    /// Of a member of the root, which has fields with the `declared` keys.
    pub fn place_of(self, key: &str, declared: &[&str]) -> Place {
        let (members, others) = match self {
            Form::Map(members, others) if !is_among(declared, key) => (members, *others),
            Form::Record(members) | Form::Map(members, _) => (members, Form::Any),
            _ => (&[][..], Form::Any),
        };
        let member = members.iter().find(|member| member.0 == key);
        Place { field: member.map(|member| member.0), form: member.map_or(others, |member| member.1) }
    }

    /// For a value that the format can't give in this form.
    pub fn mismatch(&self) -> Issue {
        let message = match self {
            Form::Any => "must be a JSON value",
            Form::Boolean => "must be a boolean",
            Form::Integer | Form::Int64 | Form::Uint64 => "must be an integer",
            Form::Number => "must be a number",
            Form::Nullable(inner) => return inner.mismatch(),
            Form::List(_) => "must be an array",
            Form::Record(_) | Form::Map(..) => "must be an object",
        };
        ("type", message)
    }
}
