//! What `codecs.rs` is written in, so that a field takes one line.

/// Makes a type a `Contract`, from its entry, and how it is read from a tape and written to a sink. Any further items
/// belong to its `Codec`.
///
/// `checked if` says which of its values have to go on a tape, since their parts don't prove that they are valid.
macro_rules! codec {
    (
        $name:ident($accept:ident $(, $field:ident: $value:expr)*) $(in $sensitive:ident)?
            $(checked if |$it:pat_param| $is_unproved:expr)?,
        |$cx:ident, $v:ident| $read:expr,
        |$this:ident, $key:ident, $out:ident| $write:expr
        $(; $($more:tt)*)?
    ) => {
        impl Contract for types::$name {
            const ENTRY: Entry = Entry { $($field: $value,)* ..Entry::new(LIMITS, $accept) };
        }

        impl Codec for types::$name {
            fn read_tape($cx: &mut Checker, $v: &Node) -> Self {
                $read
            }

            fn write<'a>(&'a $this, $key: &'a str, $out: &mut impl Sink<'a>) {
                $(
                    let $it = $this;
                    if $out.is_final() && $is_unproved {
                        return $out.checked::<Self, ()>($key, $this, Self::ENTRY.accept);
                    }
                )?
                $(let $out = &mut *$out.$sensitive();)?
                $write
            }

            $($($more)*)?
        }

        impl serde::Serialize for types::$name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize(self, &<Self as Contract>::ENTRY, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for types::$name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserialize(deserializer)
            }
        }
    };
}

/// The `codec!` of a record, which is read with `gather!` or `fill!`.
///
/// Each row has a key, and a field or a constant. They stand in canonical order, which spares the encoder a sort.
/// `as` names the conversion of a field. After a colon stands the method of `Sink` that checks what its type doesn't
/// prove. `with extra` keeps the other keys.
macro_rules! record {
    ($name:ident($($entry:tt)*) $(in $sensitive:ident)? $(checked if |$it:pat_param| $is_unproved:expr)?,
        $read:ident $(by $view:ident)? $(with $extra:ident $(as $extra_via:ident)? $(in $sensitive_extra:ident)?)? {
        $($key:literal $(| $bytes:literal)?
            $(=> $presence:ident $field:ident $(as $via:ident)? $(in $sensitive_field:ident)?
                $(: $guard:ident($check:expr))?)?
            $(= $constant:expr)?,)*
    } $(; $($more:tt)*)?) => {
        codec!(
            $name($($entry)*, keys: &[$($key),*]) $(in $sensitive)? $(checked if |$it| $is_unproved)?,
            |cx, v| $read!(cx, v $(by $view)?, [$($extra: ($($extra_via)?))?],
                $(($key $($bytes)?) $($presence $field: ($($via)?))?,)*),
            |self, key, out| {
                let others = Others {
                    extra: last!(NO_EXTRA $(, &self.$extra)?),
                    is_sensitive: last!(false $($(, stringify!($sensitive_extra) == "sensitive")?)?),
                    declared: Self::ENTRY.keys,
                };
                out.record::<_, ($($($extra_via)?)?)>(key, others, |out| {$(
                    $(out$(.$sensitive_field())?.$presence(name!($key), &self.$field, writer!(($($via)?) $(, $guard, $check)?));)?
                    $(out.constant(name!($key), &$constant);)?
                )*})
            }
            $(; $($more)*)?
        );
    };
}

/// Writes a union whose variants are each just what they hold.
macro_rules! held {
    ($union:ident, $key:ident, $out:ident: $($variant:ident),* $(,)?) => {
        match $union {
            $(Self::$variant(it) => $out.value::<_, ()>($key, it),)*
        }
    };
}

/// A type that has a key with an escape is always `checked`, so its text is never used.
macro_rules! name {
    ($key:literal) => {
        &Name($key, concat!('"', $key, "\":"))
    };
}

/// The function that writes the value of a field.
macro_rules! writer {
    ($via:ty) => {
        Sink::value::<_, $via>
    };
    ($via:ty, $guard:ident, $check:expr) => {
        |out, key, value| out.$guard::<_, $via>(key, value, $check)
    };
}

/// Finds the members of an object, and builds a record from them.
macro_rules! gather {
    ($cx:ident, $v:ident $(by $view:ident)?, [$($extra:ident: $extra_via:tt)?],
        $($key:tt $($presence:ident $field:ident: $via:tt)?,)*) => {{
        $($(let mut $field = None;)?)*
        $(let mut $extra = Extra::new();)?
        for member in $cx.children($v) {
            match member.key$(.$view())? {
                $(pattern!$key => { $($field = Some(member))? })*
                _ => last!($cx.misfit(()) $(, $cx.keep::<_, $extra_via>(member, &mut $extra))?),
            }
        }
        Self { $($($field: $cx.$presence::<_, $via>($field),)?)* $($extra)? }
    }};
}

/// Builds a record from its required members, and then sets the others that are there. That is the faster way for a
/// record with many optional fields.
macro_rules! fill {
    ($cx:ident, $v:ident $(by $view:ident)?, [$($extra:ident: $extra_via:tt)?], $($key:tt
        $(required $required:ident: $required_via:tt)?
        $(optional $optional:ident: $optional_via:tt)?
        $(maybe $maybe:ident: $maybe_via:tt)?,
    )*) => {{
        $($(let mut $required = None;)?)*
        let required: &[&str] = &[$($(stringify!($required),)?)*];
        if !required.is_empty() {
            for member in $cx.children($v) {
                match member.key$(.$view())? {
                    $($(pattern!$key => $required = Some(member),)?)*
                    _ => {}
                }
            }
        }
        let mut record = Self {
            $($($required: $cx.required::<_, $required_via>($required),)? $($optional: None,)? $($maybe: Maybe::Absent,)?)*
            $($extra: Extra::new())?
        };
        for member in $cx.children($v) {
            match member.key$(.$view())? {
                $(pattern!$key => {
                    $($cx.fill_optional::<_, $optional_via>(&mut record.$optional, member))?
                    $($cx.fill_maybe::<_, $maybe_via>(&mut record.$maybe, member))?
                })*
                _ => last!($cx.misfit(()) $(, $cx.keep::<_, $extra_via>(member, &mut record.$extra))?),
            }
        }
        record
    }};
}

/// A text to match: as bytes, where those are given too.
macro_rules! pattern {
    ($text:literal) => {
        $text
    };
    ($text:literal $bytes:literal) => {
        $bytes
    };
}

pub(crate) use {codec, fill, gather, held, name, pattern, record, writer};
