//! What kind of object is this, how does it open, and what does it hold besides properties?

use boa_engine::builtins::array_buffer::ArrayBuffer;
use boa_engine::builtins::date::Date;
use boa_engine::builtins::error::Error;
use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::builtins::promise::PromiseState;
use boa_engine::builtins::regexp::RegExp;
use boa_engine::builtins::typed_array::TypedArray;
use boa_engine::object::builtins::{JsMap, JsPromise, JsSet};
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsBigInt, JsObject, JsResult, JsString, JsSymbol, JsValue};

use super::options::Options;
use super::primitive::{more, primitive};
use super::{error, hidden};
use crate::value::{call_method, chain, get, is_class, items, own, own_value, text};

pub enum Contents {
    None,
    /// An array of this length, which may have holes.
    Indexed(u64),
    /// Items that may be laid out in columns, as an array's are.
    Listed(Vec<JsValue>),
    Set(Vec<JsValue>),
    Map(Vec<(JsValue, JsValue)>),
    Promise(PromiseState),
    Text(Vec<String>),
}

impl Contents {
    /// Whether the first `count` entries are numbers, which line up on the right.
    pub fn all_numbers(&self, object: &JsObject, count: usize, cx: &mut Context) -> JsResult<bool> {
        for index in 0..count {
            let item = match self {
                Self::Listed(_) => object.get(index, cx)?,
                _ => own(object, index).and_then(|item| item.value().cloned()).unwrap_or_default(),
            };
            if !item.is_number() && !item.is_bigint() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

pub struct Shape {
    /// What stands before the brackets, and stands alone if there is nothing to put in them.
    pub base: String,
    pub open: String,
    pub close: char,
    pub contents: Contents,
    pub keys: Vec<PropertyKey>,
    /// What is shown past the depth limit, such as `[Object]`.
    pub summary: String,
}

/// The names by which an object is introduced.
struct Names {
    /// `None` for an object with no prototype.
    class: Option<String>,
    /// Its `Symbol.toStringTag`, unless that repeats the class.
    tag: String,
}

impl Names {
    /// Such as `Map(2) `, or `[Object: null prototype] `.
    fn prefix(&self, builtin: &str, size: &str) -> String {
        let tag = if self.tag.is_empty() { String::new() } else { format!("[{}] ", self.tag) };
        match &self.class {
            Some(class) => format!("{class}{size} {tag}"),
            None if self.tag == builtin => format!("[{builtin}{size}: null prototype] "),
            None => format!("[{builtin}{size}: null prototype] {tag}"),
        }
    }

    /// The prefix, or nothing if the object is a plain `builtin`.
    fn unless_plain(&self, builtin: &str, size: &str) -> String {
        let is_plain = self.class.as_deref() == Some(builtin) && self.tag.is_empty();
        if is_plain { String::new() } else { self.prefix(builtin, size) }
    }
}

impl Shape {
    pub fn of(object: &JsObject, options: &Options, cx: &mut Context) -> JsResult<Self> {
        let class = class_name(object, cx)?;
        let tag = object.get(JsSymbol::to_string_tag(), cx)?.as_string();
        let is_listed = own(object, JsSymbol::to_string_tag()).and_then(|tag| tag.enumerable());
        let tag = tag.map(|tag| tag.to_std_string_lossy());
        let tag = tag.filter(|tag| Some(tag) != class.as_ref() && is_listed != Some(true));
        let names = Names { class, tag: tag.unwrap_or_default() };

        let mut keys = object.own_property_keys(cx)?;
        keys.retain(|key| {
            options.show_hidden || own(object, key.clone()).is_none_or(|it| it.expect_enumerable())
        });
        let name = names.prefix(if object.is_array() { "Array" } else { "Object" }, "");
        let name = name.trim_end();
        let mut shape = Self {
            base: String::new(),
            open: "{".to_owned(),
            close: '}',
            contents: Contents::None,
            keys,
            summary: if names.class.is_some() { format!("[{name}]") } else { name.to_owned() },
        };
        if !shape.fill_collection(object, &names, cx)? && !shape.fill_base(object, &names, cx)? {
            shape.open = names.unless_plain("Object", "") + "{";
        }
        Ok(shape)
    }

    /// The whole text, if there is nothing to put between the brackets.
    pub fn without_entries(&self) -> Option<String> {
        let is_empty = match &self.contents {
            Contents::None | Contents::Indexed(0) => true,
            Contents::Listed(items) => items.is_empty(),
            Contents::Set(items) => items.is_empty() && !self.open.starts_with('['),
            Contents::Map(pairs) => pairs.is_empty(),
            _ => false,
        };
        (is_empty && self.keys.is_empty()).then(|| match self.base.as_str() {
            "" => format!("{}{}", self.open, self.close),
            base => base.to_owned(),
        })
    }

    fn hold(&mut self, prefix: String, contents: Contents) {
        let is_list = matches!(contents, Contents::Indexed(_) | Contents::Listed(_));
        if is_list {
            self.close = ']';
            self.drop_indices();
        }
        self.open = prefix + if is_list { "[" } else { "{" };
        self.contents = contents;
    }

    fn drop_indices(&mut self) {
        self.keys.retain(|key| !matches!(key, PropertyKey::Index(_)));
    }

    /// Handles the objects that hold values. Returns whether this was one.
    fn fill_collection(
        &mut self,
        object: &JsObject,
        names: &Names,
        cx: &mut Context,
    ) -> JsResult<bool> {
        let sized = |builtin, size: usize| names.prefix(builtin, &format!("({size})"));
        let length = own_value(object, "length").and_then(|length| length.as_number());
        let is_arguments =
            own(object, JsString::from("callee")).is_some_and(|it| !it.expect_enumerable());
        if let Some(length) = length.filter(|_| object.is_array()) {
            self.hold(
                names.unless_plain("Array", &format!("({length})")),
                Contents::Indexed(length as u64),
            );
        } else if is_arguments {
            self.hold("[Arguments] ".to_owned(), Contents::None);
        } else if object.is::<TypedArray>() {
            let items = items(object, cx)?;
            self.hold(sized("TypedArray", items.len()), Contents::Listed(items));
        } else if let Some(pairs) = map_entries(object)? {
            self.hold(sized("Map", pairs.len()), Contents::Map(pairs));
        } else if let Some(items) = set_items(object)? {
            self.hold(sized("Set", items.len()), Contents::Set(items));
        } else if let Ok(promise) = JsPromise::from_object(object.clone()) {
            self.hold(names.prefix("Promise", ""), Contents::Promise(promise.state()));
        } else if let Some(buffer) = object.downcast_ref::<ArrayBuffer>() {
            self.hold(names.prefix("ArrayBuffer", ""), bytes(buffer.data().unwrap_or_default()));
        } else if matches!(names.tag.as_str(), "Map Iterator" | "Set Iterator") {
            let kind = if hidden::yields_entries(object, cx) { "Entries" } else { "Iterator" };
            let items = hidden::remaining(object, cx)?;
            self.hold(format!("[{} {kind}] ", &names.tag[..3]), Contents::Set(items));
        } else if let Some(class @ ("WeakMap" | "WeakSet")) = names.class.as_deref() {
            self.hold(format!("{class} "), Contents::Text(vec!["<items unknown>".to_owned()]));
        } else if names.class.is_none() && names.tag == "Module" {
            self.hold(names.prefix("Module", ""), Contents::None);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Handles the objects that have a text of their own. Returns whether this was one.
    fn fill_base(&mut self, object: &JsObject, names: &Names, cx: &mut Context) -> JsResult<bool> {
        let builtins = cx.intrinsics().constructors();
        let error_prototype = builtins.error().prototype();
        let is_error =
            object.is::<Error>() || chain(object).skip(1).any(|it| it == error_prototype);
        self.base = if object.is_callable() {
            function(object, names, cx)?
        } else if is_error {
            let class = names.class.as_deref().unwrap_or("[Error: null prototype]");
            error::describe(object, class, &mut self.keys, cx)?
        } else if object.is::<RegExp>() {
            names.unless_plain("RegExp", "") + &text(&object.clone().into(), cx)?
        } else if object.is::<Date>() {
            let iso = call_method(object, "toISOString", &[], cx).and_then(|iso| text(&iso, cx));
            names.unless_plain("Date", "") + iso.as_deref().unwrap_or("Invalid Date")
        } else if let Some((kind, value)) = boxed(object) {
            self.drop_indices();
            let class = names.class.as_deref().filter(|class| *class != kind);
            let class = class.map(|class| format!(" ({class})")).unwrap_or_default();
            format!("[{kind}{class}: {}]", primitive(&value))
        } else {
            return Ok(false);
        };
        Ok(true)
    }
}

/// The name of the nearest constructor that `object` is an instance of.
pub fn class_name(object: &JsObject, cx: &mut Context) -> JsResult<Option<String>> {
    let this = JsValue::from(object.clone());
    for holder in chain(object) {
        if let Some(class) = own_value(&holder, "constructor").and_then(|it| it.as_callable()) {
            let name = text(&get(&class, "name", cx)?, cx)?;
            if !name.is_empty() && this.instance_of(&class.into(), cx).unwrap_or(false) {
                return Ok(Some(name));
            }
        }
    }
    Ok(object.prototype().map(|_| "Object <[Object: null prototype] {}>".to_owned()))
}

pub fn map_entries(object: &JsObject) -> JsResult<Option<Vec<(JsValue, JsValue)>>> {
    let Ok(map) = JsMap::from_object(object.clone()) else { return Ok(None) };
    let mut pairs = Vec::new();
    map.for_each_native(|key, value| {
        pairs.push((key, value));
        Ok(())
    })?;
    Ok(Some(pairs))
}

pub fn set_items(object: &JsObject) -> JsResult<Option<Vec<JsValue>>> {
    let Ok(set) = JsSet::from_object(object.clone()) else { return Ok(None) };
    let mut items = Vec::new();
    set.for_each_native(|item| {
        items.push(item);
        Ok(())
    })?;
    Ok(Some(items))
}

fn bytes(data: &[u8]) -> Contents {
    let mut shown: Vec<String> = data.iter().take(100).map(|byte| format!("{byte:02x}")).collect();
    if data.len() > shown.len() {
        shown.push(more(data.len() - shown.len(), "byte"));
    }
    let contents = format!("[Uint8Contents]: <{}>", shown.join(" "));
    Contents::Text(vec![contents, format!("[byteLength]: {}", data.len())])
}

fn function(function: &JsObject, names: &Names, cx: &mut Context) -> JsResult<String> {
    let name_of = |function: &JsObject, cx: &mut Context| {
        let name = get(function, "name", cx)?.as_string().filter(|name| !name.is_empty());
        JsResult::Ok(name.map(|name| name.to_std_string_lossy()))
    };
    let name = name_of(function, cx)?;
    if is_class(function) {
        let parent = function.prototype().map(|parent| name_of(&parent, cx)).transpose()?.flatten();
        let extends = parent.map(|parent| format!(" extends {parent}")).unwrap_or_default();
        return Ok(format!("[class {}{extends}]", name.as_deref().unwrap_or("(anonymous)")));
    }
    let class = names.class.as_deref().unwrap_or("Function");
    let is_kind = function.is::<OrdinaryFunction>() && class.ends_with("Function");
    let kind = if is_kind { class } else { "Function" };
    let name = name.map_or_else(|| " (anonymous)".to_owned(), |name| format!(": {name}"));
    Ok(format!("[{kind}{name}]") + &if class == kind { String::new() } else { format!(" {class}") })
}

/// The kind and value of an object such as `new Number(1)`.
fn boxed(object: &JsObject) -> Option<(&'static str, JsValue)> {
    None.or_else(|| Some(("Number", (*object.downcast_ref::<f64>()?).into())))
        .or_else(|| Some(("Boolean", (*object.downcast_ref::<bool>()?).into())))
        .or_else(|| Some(("String", object.downcast_ref::<JsString>()?.clone().into())))
        .or_else(|| Some(("Symbol", object.downcast_ref::<JsSymbol>()?.clone().into())))
        .or_else(|| Some(("BigInt", object.downcast_ref::<JsBigInt>()?.clone().into())))
}
