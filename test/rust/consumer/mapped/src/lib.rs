//! Types of a user's, which a module of this crate holds through functions.

pub mod own;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Euros(pub i64);

fn to_euros(money: own::Money) -> Result<Euros, String> {
    if money.currency == "EUR" { Ok(Euros(money.cents)) } else { Err(money.currency) }
}

fn from_euros(euros: &Euros) -> own::Money {
    own::Money::new(euros.0, "EUR")
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Percent(pub u8);

impl Percent {
    fn decode(text: String) -> Result<Self, std::num::ParseIntError> {
        text.parse().map(Self)
    }

    fn encode(&self) -> String {
        self.0.to_string()
    }
}
