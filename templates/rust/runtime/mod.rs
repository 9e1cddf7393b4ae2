//! What the checks and codecs of every contract share. A document is read once into a tape, checked there, and only
//! then built into its type. Encoding goes the other way.

pub mod ahead;
pub mod builder;
pub mod canonical;
pub mod checker;
pub mod codec;
pub mod contest;
pub mod contract;
pub mod deserialize;
pub mod draft;
pub mod edits;
pub mod engine;
pub mod equality;
pub mod error;
pub mod form;
pub mod hashing;
pub mod limits;
pub mod lookup;
pub mod matching;
pub mod maybe;
pub mod memo;
pub mod numbers;
pub mod operators;
pub mod report;
pub mod rules;
pub mod scan;
pub mod secret;
pub mod serialize;
pub mod sha256;
pub mod spare;
pub mod tape;
pub mod time;
pub mod writer;
