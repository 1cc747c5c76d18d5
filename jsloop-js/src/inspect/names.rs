//! What is an object called, and which of its properties are listed?

use rquickjs::atom::PredefinedAtom;
use rquickjs::object::Filter;
use rquickjs::{Atom, IntoAtom, Object, Result, Value};

use super::options::Options;
use super::raw;
use crate::value::{chain, function_name, lossy, own_value};

/// The names by which an object is introduced.
pub struct Names {
    /// `None` for an object with no prototype.
    pub class: Option<String>,
    /// Its `Symbol.toStringTag`, unless that repeats the class.
    pub tag: String,
}

impl Names {
    pub fn of<'js>(object: &Object<'js>, options: &Options<'js>) -> Result<Self> {
        let class = class_name(object);
        let key = PredefinedAtom::SymbolToStringTag.into_atom(object.ctx())?.to_value()?;
        let is_listed =
            raw::own(object, &key)?.is_some_and(|it| it.is_enumerable || options.show_hidden);
        let tag = read(object, key, options)?.and_then(Value::into_string).map(|tag| lossy(&tag));
        let tag = tag.filter(|tag| Some(tag) != class.as_ref() && !is_listed);
        Ok(Self { class, tag: tag.unwrap_or_default() })
    }

    /// Such as `Map(2) `, or `[Object: null prototype] `.
    pub fn prefix(&self, builtin: &str, size: &str) -> String {
        let tag = if self.tag.is_empty() { String::new() } else { format!("[{}] ", self.tag) };
        match &self.class {
            Some(class) => format!("{class}{size} {tag}"),
            None if self.tag == builtin => format!("[{builtin}{size}: null prototype] "),
            None => format!("[{builtin}{size}: null prototype] {tag}"),
        }
    }

    /// The prefix, or nothing if the object is a plain `builtin`.
    pub fn unless_plain(&self, builtin: &str, size: &str) -> String {
        let is_plain = self.class.as_deref() == Some(builtin) && self.tag.is_empty();
        if is_plain { String::new() } else { self.prefix(builtin, size) }
    }
}

/// The name of the nearest constructor that `object` is an instance of.
pub fn class_name<'js>(object: &Object<'js>) -> Option<String> {
    let ancestors: Vec<Object> = chain(object).skip(1).collect();
    let name_in = |holder: Object<'js>| {
        let class = own_value(&holder, "constructor")?;
        let prototype = own_value(class.as_object()?, "prototype")?;
        let is_instance = ancestors.iter().any(|ancestor| ancestor.as_value() == &prototype);
        function_name(&class).filter(|_| is_instance)
    };
    let rootless = || "Object <[Object: null prototype] {}>".to_owned();
    chain(object).find_map(name_in).or_else(|| (!ancestors.is_empty()).then(rootless))
}

/// A property's value, or `None` if its getter throws or may not be run.
pub fn read<'js>(
    object: &Object<'js>,
    key: impl IntoAtom<'js>,
    options: &Options,
) -> Result<Option<Value<'js>>> {
    let key = key.into_atom(object.ctx())?;
    if !options.is_preview {
        return Ok(attempt(object, object.get(key))?.ok());
    }
    for holder in chain(object).take_while(|holder| !holder.is_proxy()) {
        if let Some(found) = raw::own(&holder, &key.to_value()?)? {
            return Ok(found.value);
        }
    }
    Ok(None)
}

/// Catches what the program threw in the course of `result`. A stop goes on its way.
pub fn attempt<'js, T>(
    near: &Object<'js>,
    result: Result<T>,
) -> Result<std::result::Result<T, Value<'js>>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) if !error.is_exception() => Err(error),
        Err(_) => match near.ctx().catch() {
            stop if stop.is_uncatchable_error() => Err(near.ctx().throw(stop)),
            thrown => Ok(Err(thrown)),
        },
    }
}

/// The keys of the properties that are printed. A list's indices are left to its contents.
pub fn listed_keys<'js>(
    object: &Object<'js>,
    is_list: bool,
    options: &Options,
) -> Result<Vec<Value<'js>>> {
    // A preview is made at every step, so its cost must not grow with the list.
    if is_list && options.is_preview {
        return Ok(Vec::new());
    }
    let all = object.own_keys(Filter::new().string().symbol()).collect::<Result<Vec<Atom>>>()?;
    // Indices come first.
    let first = if is_list { all.partition_point(|key| index(key).is_some()) } else { 0 };
    let most = if options.is_preview { options.max_array_length as usize + 1 } else { usize::MAX };
    let mut keys = Vec::new();
    for key in all[first..].iter().take(most) {
        let key = key.to_value()?;
        let own = attempt(object, raw::own(object, &key))?.unwrap_or_default();
        if options.show_hidden || own.is_none_or(|own| own.is_enumerable) {
            keys.push(key);
        }
    }
    Ok(keys)
}

/// The position in an array that `key` stands for.
pub fn index(key: &Atom) -> Option<u32> {
    let name = lossy(&key.to_value().ok()?.into_string()?);
    name.parse().ok().filter(|&index: &u32| index < u32::MAX && index.to_string() == name)
}

/// Whether `key` is the string `name`.
pub fn is_key(key: &Value, name: &str) -> bool {
    key.as_string().is_some_and(|key| lossy(key) == name)
}
