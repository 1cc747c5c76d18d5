//! The terminal colours that `colors: true` asks for.

use rquickjs::{Type, Value};

/// The escape codes that start and end a style.
#[derive(Clone, Copy)]
pub struct Style(u8, u8);

pub const STRING: Style = Style(32, 39);
/// For what is not a value, such as `[Getter]` or `<pending>`.
pub const SPECIAL: Style = Style(36, 39);
pub const FAINT: Style = Style(90, 39);

impl Style {
    /// One of `util.inspect.styles`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "special" => Some(SPECIAL),
            "number" | "bigint" | "boolean" => Some(Self(33, 39)),
            "undefined" => Some(FAINT),
            "null" => Some(Self(1, 22)),
            "string" | "symbol" => Some(STRING),
            "date" => Some(Self(35, 39)),
            "regexp" => Some(Self(31, 39)),
            "module" => Some(Self(4, 24)),
            _ => None,
        }
    }

    pub fn of_primitive(value: &Value) -> Option<Self> {
        Self::named(match value.type_of() {
            Type::Undefined => "undefined",
            Type::Null => "null",
            Type::String | Type::Symbol => "string",
            _ => "number",
        })
    }

    /// The style of an object that is printed without brackets.
    pub fn of_kind(kind: &str) -> Option<Self> {
        match kind {
            "Module" => None,
            _ if kind.ends_with("Function") => Some(SPECIAL),
            _ => Self::named(&kind.to_lowercase()),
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
