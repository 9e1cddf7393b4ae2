//! Questions about numbers. Those that a double can't answer are put to the digits of the canonical text.

use super::tape::{Json, MAX_SAFE, Node};

impl<'a> Node<'a> {
    #[inline]
    pub fn is_safe_integer(&self) -> bool {
        matches!(self.value, Json::Int(number) if (-MAX_SAFE..=MAX_SAFE).contains(&number))
    }

    #[inline]
    pub fn is_exact_integer(&self) -> bool {
        matches!(self.value, Json::Int(_) | Json::Uint(_))
    }

    /// The nearest double; zero for anything but a number.
    #[inline]
    pub fn number(&self) -> f64 {
        match self.value {
            Json::Int(number) => number as f64,
            Json::Uint(number) => number as f64,
            Json::Float(number) => number,
            _ => 0.0,
        }
    }

    /// With the nearest double in place of an integer outside the safe range.
    #[inline]
    pub fn rounded(&self) -> Self {
        if self.value.is_wide() { Node { key: self.key, value: Json::Float(self.number()) } } else { *self }
    }

    /// The whole part of what the canonical text spells, saturating. Against 2^53 or more, a fraction decides nothing.
    pub fn whole_digits(&self) -> i128 {
        self.integer_text().unwrap_or_else(|| self.number() as i128)
    }

    /// The integer that the canonical text spells, if that is nothing but digits.
    #[inline]
    pub fn integer_text(&self) -> Option<i128> {
        match self.value {
            Json::Int(number) => Some(number as i128),
            Json::Uint(number) => Some(number as i128),
            Json::Float(number) if number.abs() > MAX_SAFE as f64 && number.abs() < 1e21 => {
                let (digits, exponent) = shortest_decimal(number);
                Some(i128::from(digits) * 10i128.pow(exponent.unsigned_abs()) * number.signum() as i128)
            }
            _ => None,
        }
    }

    /// Whether it is a multiple of `step` × 10^`step_exponent`.
    pub fn is_multiple_of(&self, step: u64, step_exponent: i32) -> bool {
        let (digits, exponent) = match self.value {
            Json::Int(number) => without_zeros(number.unsigned_abs(), 0),
            Json::Uint(number) => without_zeros(number, 0),
            _ => shortest_decimal(self.number()),
        };
        if digits == 0 || exponent < step_exponent {
            return digits == 0;
        }
        // A 64-bit step has fewer than 64 factors of two or five, so further tens change nothing.
        let tens = (exponent - step_exponent).min(64);
        (0..tens).fold(digits % step, |rest, _| (u128::from(rest) * 10 % u128::from(step)) as u64) == 0
    }
}

fn without_zeros(mut digits: u64, mut exponent: i32) -> (u64, i32) {
    while digits != 0 && digits / 10 * 10 == digits {
        digits /= 10;
        exponent += 1;
    }
    (digits, exponent)
}

/// The fewest digits, and their power of ten, that give back the magnitude of `number`.
pub fn shortest_decimal(number: f64) -> (u64, i32) {
    // Of two equally near candidates, ECMAScript and serde_json take the even one, and `Display` the greater.
    let mut buffer = [0; 32];
    let _ = serde_json::to_writer(&mut buffer[..], &number.abs());
    let (mut digits, mut exponent, mut fractional) = (0, 0, false);
    let mut bytes = buffer.into_iter().take_while(|&byte| byte != 0);
    for byte in bytes.by_ref().take_while(|&byte| byte != b'e') {
        if byte == b'.' {
            fractional = true;
        } else {
            digits = digits * 10 + u64::from(byte - b'0');
            exponent -= i32::from(fractional);
        }
    }
    let (sign, power) = bytes.fold((1, 0), |(sign, power), byte| match byte {
        b'-' => (-1, power),
        b'+' => (1, power),
        _ => (sign, power * 10 + i32::from(byte - b'0')),
    });
    without_zeros(digits, exponent + sign * power)
}
