//! What `checks.rs` is written in, so that a member of an object takes one line.

/// Declares a `Check`, perhaps with the method of the checker that remembers its results, and its number there.
macro_rules! check {
    ($name:ident, |$cx:ident, $v:ident| $verdict:expr) => {
        pub fn $name($cx: &mut Checker, $v: &Node) -> bool {
            $verdict
        }
    };
    ($name:ident, $remember:ident($id:literal), |$cx:ident, $v:ident| $verdict:expr) => {
        check!($name, |cx, v| cx.$remember($id, v, |$cx, $v| $verdict));
    };
}

/// Visits the members of the object `v`, and returns `false` if the check should stop.
///
/// Each row has a key, and a check or a block. The `required` rows come first, in the order of their JSON Pointers,
/// and one whose pointer is more than a slash and its key says `at` which. `by as_bytes` matches keys as bytes.
macro_rules! members {
    ($cx:ident, $v:ident $(by $view:ident)? {
        $(required $required:literal $(at $pointer:literal)? => $check_required:tt $(,)?)*
        $($optional:literal => $check_optional:tt $(,)?)*
        $(_ => $check_other:tt $(,)?)?
    }) => {{
        #[allow(unused_mut)]
        let mut found = 0;
        for $v in $cx.children($v) {
            match $v.key$(.$view())? {
                $($required => { count(&mut found); run!($cx, $v, $check_required) })*
                $($optional => run!($cx, $v, $check_optional),)*
                _ => { $(run!($cx, $v, $check_other))? }
            }
        }
        let pointers: &[&str] = &[$(last!(concat!("/", $required) $(, $pointer)?)),*];
        if found < pointers.len() && $cx.lacks($v, pointers) {
            return false;
        }
    }};
}

macro_rules! run {
    ($cx:ident, $v:ident, $check:ident) => {
        if !$check($cx, $v) {
            return false;
        }
    };
    ($cx:ident, $v:ident, $steps:block) => {
        $steps
    };
}

/// A whole check that only visits `members!`. What is not an object fails with the keyword and message, if there are any.
macro_rules! object {
    ($name:ident $(, $keyword:literal, $message:literal)? $(by $view:ident)? { $($rows:tt)* }) => {
        pub fn $name(cx: &mut Checker, v: &Node) -> bool {
            if v.is_object() {
                members!(cx, v $(by $view)? { $($rows)* });
            } $(else if cx.fail(v, $keyword, $message) { return false; })?
            true
        }
    };
}

/// A whole check that only runs another on each child. What is of another kind fails with the keyword and message.
macro_rules! each {
    ($name:ident, $($remember:ident($id:literal),)? $keyword:literal, $message:literal, $is_kind:ident => $child:ident) => {
        check!($name, $($remember($id),)? |cx, v| {
            if v.$is_kind() { cx.each(v, $child) } else { !cx.fail(v, $keyword, $message) }
        });
    };
}

/// The second if there is one, else the first.
macro_rules! last {
    ($only:expr) => {
        $only
    };
    ($first:expr, $second:expr) => {
        $second
    };
}

pub(crate) use {check, each, last, members, object, run};
