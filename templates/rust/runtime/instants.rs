//! The operations of rules on timestamps and durations. Both are held as nanoseconds, a timestamp's from 1970.

use super::rules::Term;
use super::time::{days_before, instant_of};

pub const SECOND: i128 = 1_000_000_000;
/// The starts of the years 1 and 10000.
const EARLIEST: i128 = -62_135_596_800 * SECOND;
const TOO_LATE: i128 = 253_402_300_800 * SECOND;

/// `ms` stands before `m`, which starts it.
const UNITS: [(&str, i128); 8] = [
    ("ns", 1),
    ("us", 1_000),
    ("\u{b5}s", 1_000),
    ("\u{3bc}s", 1_000),
    ("ms", 1_000_000),
    ("s", SECOND),
    ("m", 60 * SECOND),
    ("h", 3600 * SECOND),
];
const DECIMAL_PLACES: usize = 18;

impl Term<'_> {
    fn instant(nanoseconds: i128) -> Self {
        if (EARLIEST..TOO_LATE).contains(&nanoseconds) { Term::Time(nanoseconds) } else { Term::Error }
    }

    fn span(nanoseconds: Option<i128>) -> Self {
        Term::integer_in(nanoseconds, i64::MIN.into(), i64::MAX.into())
    }

    pub fn timestamp(self, well_formed: impl FnOnce(&str) -> bool) -> Self {
        let Term::Str(text) = self else { return Term::Error };
        let Some((seconds, fraction)) = instant_of(&text).filter(|_| well_formed(&text)) else { return Term::Error };
        Term::instant(i128::from(seconds) * SECOND + i128::from(fraction))
    }

    pub fn seconds_to_instant(&self) -> Self {
        if let Term::Int(seconds) = self { Term::instant(seconds * SECOND) } else { Term::Error }
    }

    pub fn later(self, duration: Self) -> Self {
        let (Term::Time(instant), Term::Int(duration)) = (self, duration) else { return Term::Error };
        Term::instant(instant + duration)
    }

    pub fn since(self, start: Self) -> Self {
        let (Term::Time(end), Term::Time(start)) = (self, start) else { return Term::Error };
        Term::span(Some(end - start))
    }

    pub fn duration(self) -> Self {
        if let Term::Str(text) = self { Term::span(nanoseconds_of(&text)) } else { Term::Error }
    }

    pub fn duration_text(self) -> Self {
        let Term::Int(duration) = self else { return Term::Error };
        let (sign, size) = (if duration < 0 { "-" } else { "" }, duration.abs());
        Term::made(format!("{sign}{}{}s", size / SECOND, fraction_text(size % SECOND)))
    }
}

fn nanoseconds_of(duration: &str) -> Option<i128> {
    let mut rest = duration.strip_prefix(['+', '-']).unwrap_or(duration);
    if rest == "0" {
        return Some(0);
    }
    let mut total: i128 = 0;
    loop {
        let (whole, after) = split_digits(rest);
        let (fraction, after) = after.strip_prefix('.').map_or(("", after), split_digits);
        let (name, unit) = UNITS.into_iter().find(|(name, _)| after.starts_with(name))?;
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let fraction = &fraction[..fraction.len().min(DECIMAL_PLACES)];
        let part = value_of(fraction)? * unit / 10i128.pow(fraction.len() as u32);
        total = total.checked_add(value_of(whole)? * unit + part)?;
        rest = &after[name.len()..];
        if rest.is_empty() {
            return Some(if duration.starts_with('-') { -total } else { total });
        }
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn value_of(digits: &str) -> Option<i128> {
    if digits.is_empty() { Some(0) } else { digits.parse::<u64>().ok().map(i128::from) }
}

fn fraction_text(nanoseconds: i128) -> String {
    format!(".{nanoseconds:09}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// In RFC 3339, in UTC.
pub fn text_of_instant(instant: i128) -> String {
    let (seconds, fraction) = (instant.div_euclid(SECOND) as i64, fraction_text(instant.rem_euclid(SECOND)));
    let (days, time) = (seconds.div_euclid(86_400), seconds.rem_euclid(86_400));
    // 400 years have 146,097 days, which gives the year to within one.
    let near = 1970 + (days * 400).div_euclid(146_097);
    let year = near - 1 + (near..=near + 1).filter(|&year| days_before(year, 1) <= days).count() as i64;
    let month = (1..=12).filter(|&month| days_before(year, month) <= days).count() as i64;
    let day = days - days_before(year, month) + 1;
    format!("{year:04}-{month:02}-{day:02}T{:02}:{:02}:{:02}{fraction}Z", time / 3600, time / 60 % 60, time % 60)
}
