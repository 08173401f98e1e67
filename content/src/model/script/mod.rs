//! The language of triggers.
//!
//! Each event, condition, value and action is one [`Phrase`]: a sentence with typed blanks. Reading, checking, the
//! editor's choices, the schema and the reference page all follow from the [`Vocabulary`] of them.
//!
//! A phrase is stored as `{"type": KEY, BLANK: …}`, or as its key alone if its blanks all have their defaults. A number
//! or a yes-or-no stands for itself, and a record is `{KIND: NAME}`. [`Names::read`] makes typed [`Node`]s of that.

mod choices;
mod names;
mod node;
mod phrase;
mod reader;
mod types;
mod usage;
mod vocabulary;

pub use choices::{Choice, put};
pub use names::Names;
pub use node::{Fault, Node, Reading, Scope, Term};
pub use phrase::{Blank, Phrase, Piece, Purpose};
pub use types::{Declared, Type};
pub use vocabulary::Vocabulary;
