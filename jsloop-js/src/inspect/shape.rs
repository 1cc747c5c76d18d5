//! What kind of object is this, how does it open, and what does it hold besides properties?

use rquickjs::{ArrayBuffer, Object, Promise, Result, TypedArray, Value};

use super::hidden::{self, is_typed_array};
use super::names::{self, Names};
use super::options::Options;
use super::primitive::more;
use super::{base, raw};
use crate::host;

pub enum Contents<'js> {
    None,
    /// An array of this length, which may have holes.
    Indexed(u32),
    /// The first of `total` values, or of pairs that print as `key => value`.
    Items {
        items: Vec<Value<'js>>,
        total: usize,
        are_pairs: bool,
    },
    Promise(Promise<'js>),
    Text(String),
}

pub struct Shape<'js> {
    /// What stands before the brackets, and stands alone if there is nothing to put in them.
    pub base: String,
    pub open: String,
    pub contents: Contents<'js>,
    /// Getters of the prototype that are shown as if they were hidden properties.
    pub internals: &'static [&'static str],
    pub keys: Vec<Value<'js>>,
    /// What is shown past the depth limit, such as `[Object]`.
    pub summary: String,
}

impl<'js> Shape<'js> {
    pub fn of(object: &Object<'js>, kind: &str, options: &Options<'js>) -> Result<Self> {
        if *object == object.ctx().globals() && !options.is_preview {
            host::make_listed_globals(object.ctx())?;
        }
        let names = Names::of(object, options)?;
        let is_list = kind == "Array" || is_typed_array(kind);
        let name = names.prefix(kind, "");
        let name = name.trim_end();
        let mut shape = Self {
            base: String::new(),
            open: String::new(),
            contents: Contents::None,
            internals: &[],
            keys: names::listed_keys(object, is_list || kind == "String", options)?,
            summary: if names.class.is_some() { format!("[{name}]") } else { name.to_owned() },
        };
        let prefix = match base::describe(object, kind, &names, &mut shape.keys, options)? {
            Some(base) => {
                shape.base = base;
                String::new()
            }
            None => shape.fill(object, kind, &names, options)?,
        };
        shape.open = prefix + if is_list { "[" } else { "{" };
        Ok(shape)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.contents, Contents::Indexed(_))
    }

    pub fn close(&self) -> char {
        if self.is_list() { ']' } else { '}' }
    }

    /// The whole text, if there is nothing to put between the brackets.
    pub fn without_entries(&self) -> Option<String> {
        let is_empty = match &self.contents {
            Contents::None | Contents::Indexed(0) => true,
            // An iterator's brackets keep their spaces.
            Contents::Items { total, .. } => *total == 0 && !self.open.starts_with('['),
            _ => false,
        };
        let is_empty = is_empty && self.keys.is_empty() && self.internals.is_empty();
        is_empty.then(|| match self.base.as_str() {
            "" => format!("{}{}", self.open, self.close()),
            base => base.to_owned(),
        })
    }

    /// Finds the contents, and gives what stands before the opening bracket.
    fn fill(
        &mut self,
        object: &Object<'js>,
        kind: &str,
        names: &Names,
        options: &Options,
    ) -> Result<String> {
        let most = options.max_array_length as usize;
        let mut size = String::new();
        match kind {
            "Array" => {
                let length = object.get("length")?;
                self.contents = Contents::Indexed(length);
                return Ok(names.unless_plain(kind, &format!("({length})")));
            }
            _ if is_typed_array(kind) => {
                let length = hidden::call(object, "length")?;
                (self.contents, size) = (Contents::Indexed(length), format!("({length})"));
            }
            "Map" | "Set" => {
                let (total, are_pairs) = (hidden::call(object, "size")?, kind == "Map");
                let items =
                    hidden::items(object, if are_pairs { "entries" } else { "keys" }, most)?;
                (self.contents, size) =
                    (Contents::Items { items, total, are_pairs }, format!("({total})"));
            }
            "Map Iterator" | "Set Iterator" if !options.is_preview => {
                return self.fill_iterator(object, &kind[..3], most);
            }
            "Promise" => {
                self.contents = Contents::Promise(Promise::from_value(object.clone().into_value())?)
            }
            "WeakMap" | "WeakSet" => self.contents = unknown(),
            "ArrayBuffer" | "SharedArrayBuffer" if !options.is_preview => {
                self.contents = Contents::Text(bytes(object, most)?);
                self.internals = &["byteLength"];
            }
            "DataView" if !options.is_preview => {
                self.internals = &["byteLength", "byteOffset", "buffer"];
            }
            "Arguments" => return Ok("[Arguments] ".to_owned()),
            "Module" => {}
            _ => return Ok(names.unless_plain("Object", "")),
        }
        Ok(names.prefix(kind, &size))
    }

    fn fill_iterator(&mut self, iterator: &Object<'js>, of: &str, most: usize) -> Result<String> {
        let cursor = raw::cursor(iterator);
        let remaining = cursor.as_ref().map(hidden::remaining).transpose()?.flatten();
        self.contents = remaining.map_or_else(unknown, |mut items| {
            let total = items.len();
            items.truncate(most);
            Contents::Items { items, total, are_pairs: false }
        });
        let gives_entries = cursor.is_some_and(|cursor| cursor.method == "entries");
        Ok(format!("[{of} {}] ", if gives_entries { "Entries" } else { "Iterator" }))
    }
}

fn unknown<'js>() -> Contents<'js> {
    Contents::Text("<items unknown>".to_owned())
}

fn bytes(buffer: &Object, most: usize) -> Result<String> {
    let view = ArrayBuffer::from_object(buffer.clone()).map(TypedArray::from_arraybuffer);
    let Some(view) = view.transpose()? else { return Ok("(detached)".to_owned()) };
    let data = raw::bytes(&view);
    let mut shown: Vec<String> = data.iter().take(most).map(|byte| format!("{byte:02x}")).collect();
    if data.len() > shown.len() {
        shown.push(more(data.len() - shown.len(), "byte"));
    }
    Ok(format!("[Uint8Contents]: <{}>", shown.join(" ")))
}
