//! RFC 3339 times.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Converts an RFC 3339 date-time, to the nanosecond. A leap second counts as the start of the next minute.
pub fn to_system_time(date_time: &str) -> Option<SystemTime> {
    let (seconds, nanoseconds) = instant_of(date_time)?;
    let whole = Duration::from_secs(seconds.unsigned_abs());
    let time = if seconds < 0 { UNIX_EPOCH.checked_sub(whole) } else { UNIX_EPOCH.checked_add(whole) };
    time?.checked_add(Duration::from_nanos(nanoseconds.into()))
}

/// Seconds since 1970 in UTC, and nanoseconds.
pub fn instant_of(date_time: &str) -> Option<(i64, u32)> {
    let [y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1, b'T' | b't', ref time @ ..] = *date_time.as_bytes() else {
        return None;
    };
    let year = pair(y0, y1, 99)? * 100 + pair(y2, y3, 99)?;
    let (month, day) = (pair(m0, m1, 12)?, pair(d0, d1, 31)?);
    let days = days_before(year, month) + day - 1;
    if month == 0 || day == 0 || days >= days_before(year, month + 1) {
        return None;
    }
    let time = Time::of(time)?;
    Some((days * 86_400 + time.utc_minute * 60 + time.second, time.nanosecond))
}

/// Whether the well-formed time at `offset` has a second below 60, or is 23:59:60 in UTC as a month ends.
#[inline]
pub fn has_possible_second(text: &str, offset: usize) -> bool {
    text.as_bytes().get(offset + 6) != Some(&b'6') || is_leap_second(text, offset) == Some(true)
}

#[cold]
fn is_leap_second(text: &str, offset: usize) -> Option<bool> {
    let (date, time) = text.as_bytes().split_at_checked(offset)?;
    let next_minute = Time::of(time)?.utc_minute + 1;
    let [y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1, _] = *date else { return Some(next_minute % 1440 == 0) };
    let (year, month) = (pair(y0, y1, 99)? * 100 + pair(y2, y3, 99)?, pair(m0, m1, 12)?);
    // A zone that is ahead of UTC has begun the next month already.
    let days_gone = pair(d0, d1, 31)? - 1 + next_minute / 1440;
    let days_in_month = days_before(year, month + 1) - days_before(year, month);
    Some(next_minute % 1440 == 0 && (days_gone == 0 || days_gone == days_in_month))
}

struct Time {
    /// From the midnight of its date in UTC, so it may be negative or more than a day.
    utc_minute: i64,
    second: i64,
    nanosecond: u32,
}

impl Time {
    fn of(time: &[u8]) -> Option<Self> {
        let [h0, h1, b':', m0, m1, b':', s0, s1, ref rest @ ..] = *time else { return None };
        let (fraction, zone) = match rest {
            [b'.', digits @ ..] if digits.first()?.is_ascii_digit() => {
                digits.split_at(digits.iter().position(|byte| !byte.is_ascii_digit())?)
            }
            _ => rest.split_at(0),
        };
        let offset = match *zone {
            [b'Z' | b'z'] => 0,
            [b'+', h0, h1, b':', m0, m1] => pair(h0, h1, 23)? * 60 + pair(m0, m1, 59)?,
            [b'-', h0, h1, b':', m0, m1] => -pair(h0, h1, 23)? * 60 - pair(m0, m1, 59)?,
            _ => return None,
        };
        Some(Self {
            utc_minute: pair(h0, h1, 23)? * 60 + pair(m0, m1, 59)? - offset,
            second: pair(s0, s1, 60)?,
            nanosecond: (0..9).fold(0, |sum, place| sum * 10 + fraction.get(place).map_or(0, |d| u32::from(d - b'0'))),
        })
    }
}

/// Two digits that make at most `max`.
fn pair(tens: u8, ones: u8, max: i64) -> Option<i64> {
    let number = i64::from((tens as char).to_digit(10)? * 10 + (ones as char).to_digit(10)?);
    (number <= max).then_some(number)
}

/// The days from 1970 to the first of a month, which may be the 13th.
pub fn days_before(year: i64, month: i64) -> i64 {
    // Years that start in March have their leap day last.
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    year * 365 + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400) + (153 * month + 2) / 5 - 719_468
}
