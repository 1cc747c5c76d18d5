//! The terminal colours that `colors: true` asks for.

use boa_engine::builtins::date::Date;
use boa_engine::builtins::regexp::RegExp;
use boa_engine::{JsValue, JsVariant};

/// The escape codes that start and end a style.
#[derive(Clone, Copy)]
pub struct Style(u8, u8);

pub const STRING: Style = Style(32, 39);
/// For what is not a value, such as `[Getter]` or `<pending>`.
pub const SPECIAL: Style = Style(36, 39);

impl Style {
    /// The style of a value that is printed without brackets of its own.
    pub fn of(value: &JsValue) -> Option<Self> {
        match value.variant() {
            JsVariant::Undefined => Some(Self(90, 39)),
            JsVariant::Null => Some(Self(1, 22)),
            JsVariant::String(_) | JsVariant::Symbol(_) => Some(STRING),
            JsVariant::Object(object) if object.is_callable() => Some(SPECIAL),
            JsVariant::Object(object) if object.is::<Date>() => Some(Self(35, 39)),
            JsVariant::Object(object) => object.is::<RegExp>().then_some(Self(31, 39)),
            _ => Some(Self(33, 39)),
        }
    }

    pub fn paint(self, text: &str) -> String {
        format!("\x1b[{}m{text}\x1b[{}m", self.0, self.1)
    }
}

/// The pieces of `text` between its escape codes.
pub fn visible(text: &str) -> impl Iterator<Item = &str> {
    let mut pieces = text.split("\x1b[");
    pieces
        .next()
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |it| it.1)))
}
