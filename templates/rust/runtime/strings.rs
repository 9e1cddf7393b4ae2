//! The operations of rules on text.

use super::rules::Term;

impl Term<'_> {
    fn on_text(&self, operation: impl FnOnce(&str) -> Self) -> Self {
        if let Term::Str(text) = self { operation(text) } else { Term::Error }
    }

    fn on_texts(self, other: Self, test: fn(&str, &str) -> bool) -> Self {
        self.on_text(|text| other.on_text(|part| Term::Bool(test(text, part))))
    }

    pub fn matches(self, pattern: impl FnOnce(&str) -> bool) -> Self {
        self.on_text(|text| Term::Bool(pattern(text)))
    }

    pub fn byte_size(self) -> Self {
        self.on_text(|text| Term::Int(text.len() as i128))
    }

    pub fn starts_with(self, other: Self) -> Self {
        self.on_texts(other, |text, part| text.starts_with(part))
    }

    pub fn ends_with(self, other: Self) -> Self {
        self.on_texts(other, |text, part| text.ends_with(part))
    }

    pub fn contains(self, other: Self) -> Self {
        self.on_texts(other, |text, part| text.contains(part))
    }

    pub fn lower_ascii(self) -> Self {
        self.on_text(|text| Term::made(text.to_ascii_lowercase()))
    }

    pub fn upper_ascii(self) -> Self {
        self.on_text(|text| Term::made(text.to_ascii_uppercase()))
    }

    pub fn trim(self) -> Self {
        if let Term::Str(text) = self { text.part(text.trim()) } else { Term::Error }
    }

    pub fn substring(self, start: Self, end: Self) -> Self {
        let (Term::Str(text), Term::Int(start), Term::Int(end)) = (self, start, end) else { return Term::Error };
        let range = || {
            let from = offset_of(&text, start)?;
            Some(from..from + offset_of(&text[from..], end - start)?)
        };
        range().map_or(Term::Error, |range| text.part(&text[range]))
    }

    pub fn split(self, separator: Self, limit: Self) -> Self {
        let (Term::Str(text), Term::Str(separator), Term::Int(limit)) = (self, separator, limit) else {
            return Term::Error;
        };
        let most = usize::try_from(limit).unwrap_or(usize::MAX);
        if !separator.is_empty() {
            return Term::List(text.splitn(most, &*separator).map(|part| text.part(part)).collect::<Vec<_>>().into());
        }
        let parts = text.char_indices().take(most).enumerate().map(|(index, (at, character))| {
            text.part(if index + 1 == most { &text[at..] } else { &text[at..at + character.len_utf8()] })
        });
        Term::List(parts.collect::<Vec<_>>().into())
    }

    pub fn concat(self, other: Self) -> Self {
        match self.items().zip(other.items()) {
            Some((first, second)) => Term::List(first.chain(second).collect::<Vec<_>>().into()),
            None => self.on_text(|first| other.on_text(|second| Term::made([first, second].concat()))),
        }
    }

    pub fn add_or_concat(self, other: Self) -> Self {
        if matches!(self, Term::Str(_)) || self.is_list() { self.concat(other) } else { self.plus(other) }
    }
}

/// Of the byte after so many code points, if the text has them.
fn offset_of(text: &str, points: i128) -> Option<usize> {
    text.char_indices().map(|(at, _)| at).chain([text.len()]).nth(usize::try_from(points).ok()?)
}
