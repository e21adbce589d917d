//! Why a request has no answer.

use puzzlekit::blocks::{Place, ReadError};
use serde_json::{Value, json};

pub(crate) struct Fault {
    message: String,
    /// Where in the typed board the cause is.
    place: Option<Place>,
}

impl Fault {
    pub(crate) fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), place: None }
    }

    pub(crate) fn to_json(&self) -> Value {
        let (line, column) = self.place.map(|place| (place.line, place.column)).unzip();
        json!({ "error": self.message, "line": line, "column": column })
    }

    pub(crate) fn at_its_place(error: ReadError) -> Self {
        Self { place: Some(error.place), ..Self::new(error) }
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
