//! The operations of rules on numbers, and the conversions between numbers and text.

use super::canonical::canonical;
use super::instants::{SECOND, text_of_instant};
use super::rules::Term;

type Exact = fn(i128, i128) -> Option<i128>;
type Double = fn(f64, f64) -> f64;

impl Term<'_> {
    fn as_double(&self) -> Option<f64> {
        match *self {
            Term::Int(number) => Some(number as f64),
            Term::Float(number) => Some(number),
            _ => None,
        }
    }

    fn on_integers(self, other: Self, operation: Exact) -> Self {
        let (Term::Int(a), Term::Int(b)) = (self, other) else { return Term::Error };
        Term::integer_in(operation(a, b), i64::MIN.into(), u64::MAX.into())
    }

    fn on_doubles(self, other: Self, operation: Double) -> Self {
        self.as_double().zip(other.as_double()).map_or(Term::Error, |(a, b)| Term::double(operation(a, b)))
    }

    fn on_numbers(self, other: Self, exact: Exact, double: Double) -> Self {
        let are_exact = matches!((&self, &other), (Term::Int(_), Term::Int(_)));
        if are_exact { self.on_integers(other, exact) } else { self.on_doubles(other, double) }
    }

    pub fn integer_in(number: Option<i128>, least: i128, greatest: i128) -> Self {
        match number {
            Some(number) if least <= number && number <= greatest => Term::Int(number),
            _ => Term::Error,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        self.on_numbers(other, i128::checked_add, |a, b| a + b)
    }

    pub fn minus(self, other: Self) -> Self {
        self.on_numbers(other, i128::checked_sub, |a, b| a - b)
    }

    pub fn times(self, other: Self) -> Self {
        self.on_numbers(other, i128::checked_mul, |a, b| a * b)
    }

    pub fn divide(self, other: Self) -> Self {
        self.on_integers(other, i128::checked_div)
    }

    pub fn modulo(self, other: Self) -> Self {
        self.on_integers(other, i128::checked_rem)
    }

    pub fn add_doubles(self, other: Self) -> Self {
        self.on_doubles(other, |a, b| a + b)
    }

    pub fn subtract_doubles(self, other: Self) -> Self {
        self.on_doubles(other, |a, b| a - b)
    }

    pub fn multiply_doubles(self, other: Self) -> Self {
        self.on_doubles(other, |a, b| a * b)
    }

    pub fn divide_doubles(self, other: Self) -> Self {
        self.on_doubles(other, |a, b| a / b)
    }

    pub fn sum(self) -> Self {
        self.items().map_or(Term::Error, |items| items.fold(Term::Int(0), Term::plus))
    }

    pub fn sum_doubles(self) -> Self {
        self.items().map_or(Term::Error, |items| items.fold(Term::Int(0), Term::add_doubles))
    }

    fn cut_to_integer(&self, least: i128, greatest: i128) -> Self {
        let number = match *self {
            Term::Int(number) => Some(number),
            Term::Float(number) if number > least as f64 => Some(number as i128),
            Term::Str(ref text) => text.parse().ok(),
            _ => None,
        };
        Term::integer_in(number, least, greatest)
    }

    pub fn to_int(&self) -> Self {
        match self {
            Term::Time(instant) => Term::Int(instant.div_euclid(SECOND)),
            _ => self.cut_to_integer(i64::MIN.into(), i64::MAX.into()),
        }
    }

    pub fn to_uint(&self) -> Self {
        self.cut_to_integer(0, u64::MAX.into())
    }

    pub fn to_double(&self) -> Self {
        let number = match self {
            Term::Str(text) => text.parse().ok().filter(|number: &f64| number.is_finite()),
            _ => self.as_double(),
        };
        number.map_or(Term::Error, Term::double)
    }

    pub fn to_text(&self) -> Self {
        match self {
            Term::Str(_) => self.clone(),
            Term::Time(instant) => Term::made(text_of_instant(*instant)),
            Term::Null => Term::Error,
            _ => self.json_scalar().map_or(Term::Error, |node| Term::made(canonical(&[], &node))),
        }
    }
}
