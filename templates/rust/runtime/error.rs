//! How a document fails.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

/// Why a document or a value was refused. It serialises as `{"code", "issues": [{"path", "keyword", "message"}]}`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ContractError {
    /// The kind of failure.
    pub code: ContractErrorCode,
    /// At most 100, ordered by path, keyword and message.
    pub issues: Vec<ContractIssue>,
}

/// One thing that is wrong. It never repeats the value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ContractIssue {
    /// A JSON Pointer; empty for the whole document.
    pub path: String,
    /// The schema keyword that failed.
    pub keyword: &'static str,
    /// What was expected.
    pub message: String,
}

/// The kinds of failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ContractErrorCode {
    /// The bytes are not JSON.
    InvalidJson,
    /// The document is too large, too deeply nested, or too costly to check or to hold.
    LimitExceeded,
    /// The value breaks its schema.
    ValidationError,
    /// The message declares a version that this contract doesn't support.
    IncompatibleVersion,
    /// The message's tag is not one of this contract's.
    UnknownMessageType,
    /// The lifecycle doesn't allow this change of state.
    TransitionRefused,
}

impl ContractErrorCode {
    /// The code as it is written in JSON, such as `validation_error`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::InvalidJson => "invalid_json",
            Self::LimitExceeded => "limit_exceeded",
            Self::ValidationError => "validation_error",
            Self::IncompatibleVersion => "incompatible_version",
            Self::UnknownMessageType => "unknown_message_type",
            Self::TransitionRefused => "transition_refused",
        }
    }
}

/// A keyword and a message.
pub type Issue = (&'static str, &'static str);

pub const NOT_JSON: Issue = ("type", "must be a JSON value");
pub const MISSING: Issue = ("required", "is required");
pub const DIGITS: Issue = ("format", "must have no more digits than a double holds (decimal)");
pub const CONVERSION: Issue = ("conversion", "can't be held as ");
pub const SHADOW: Issue = ("additionalProperties", "must not be both a field and an extra key");

impl ContractError {
    #[cold]
    fn at_root(code: ContractErrorCode, keyword: &'static str, message: impl Into<String>) -> Self {
        Self { code, issues: vec![ContractIssue { path: String::new(), keyword, message: message.into() }] }
    }

    pub(super) fn syntax(offset: usize) -> Self {
        Self::at_root(ContractErrorCode::InvalidJson, "json", format!("must be valid JSON (at byte {offset})"))
    }

    pub(super) fn too_deep() -> Self {
        Self::at_root(ContractErrorCode::LimitExceeded, "maxDepth", "must not be nested more than 127 levels deep")
    }

    pub(super) fn too_large() -> Self {
        Self::at_root(ContractErrorCode::LimitExceeded, "maxBytes", "must not be larger than the contract's maxBytes")
    }

    pub(super) fn too_costly() -> Self {
        Self::at_root(ContractErrorCode::LimitExceeded, "maxSteps", "must not take so many steps to check")
    }

    pub(super) fn too_heavy() -> Self {
        Self::at_root(ContractErrorCode::LimitExceeded, "maxMemory", "must not take so much memory to hold")
    }

    pub(super) fn invalid(path: String, (keyword, message): Issue) -> Self {
        let issues = vec![ContractIssue { path, keyword, message: message.to_owned() }];
        Self { code: ContractErrorCode::ValidationError, issues }
    }

    pub(super) fn not_json() -> Self {
        Self::invalid(String::new(), NOT_JSON)
    }

    /// A type is meant to hold every valid value, so this is a fault of the generator's, and better than lost data.
    pub(super) fn misfit() -> Self {
        Self::at_root(ContractErrorCode::ValidationError, "type", "must fit the generated Rust type")
    }
}

impl fmt::Display for ContractErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for ContractIssue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A path holds the sender's keys, which must not start a new line in a log.
        for character in self.path.chars() {
            if character.is_control() { write!(f, "{}", character.escape_debug())? } else { write!(f, "{character}")? }
        }
        write!(f, "{}{}", if self.path.is_empty() { "" } else { " " }, self.message)
    }
}

impl fmt::Display for ContractError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.code)?;
        for (index, issue) in self.issues.iter().enumerate() {
            write!(f, "{} {issue}", if index == 0 { ':' } else { ';' })?;
        }
        Ok(())
    }
}

impl std::error::Error for ContractError {}

impl Serialize for ContractErrorCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl Serialize for ContractIssue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut issue = serializer.serialize_struct("ContractIssue", 3)?;
        issue.serialize_field("path", &self.path)?;
        issue.serialize_field("keyword", self.keyword)?;
        issue.serialize_field("message", &self.message)?;
        issue.end()
    }
}

impl Serialize for ContractError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut error = serializer.serialize_struct("ContractError", 2)?;
        error.serialize_field("code", &self.code)?;
        error.serialize_field("issues", &self.issues)?;
        error.end()
    }
}
