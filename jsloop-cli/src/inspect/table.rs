//! `console.table`.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::layout::width;
use super::options::Options;
use super::shape::{map_entries, set_items};
use super::walk::inspect;
use crate::value::{items, own};

/// A heading and its cells. The cells of the last rows may be missing.
type Column = (String, Vec<String>);

/// Draws `data`, showing only the properties listed in `only` if there is such a list.
pub fn table(data: &JsObject, only: Option<JsObject>, cx: &mut Context) -> JsResult<String> {
    let counted = |rows: usize| {
        ("(iteration index)".to_owned(), (0..rows).map(|row| row.to_string()).collect())
    };
    let columns = if let Some(pairs) = map_entries(data)? {
        let (keys, values): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        vec![counted(keys.len()), column("Key", &keys, cx)?, column("Values", &values, cx)?]
    } else if let Some(values) = set_items(data)? {
        vec![counted(values.len()), column("Values", &values, cx)?]
    } else {
        property_columns(data, only, cx)?
    };
    Ok(draw(&columns))
}

fn column(heading: &str, values: &[JsValue], cx: &mut Context) -> JsResult<Column> {
    let cells = values.iter().map(|value| cell(value, cx)).collect::<JsResult<_>>()?;
    Ok((heading.to_owned(), cells))
}

fn property_columns(
    data: &JsObject,
    only: Option<JsObject>,
    cx: &mut Context,
) -> JsResult<Vec<Column>> {
    let only = only.map(|list| {
        items(&list, cx)?.iter().map(|name| name.to_property_key(cx)).collect::<JsResult<Vec<_>>>()
    });
    let only = only.transpose()?;
    let rows = keys(data, cx)?;
    let mut found: Vec<(PropertyKey, Vec<String>)> = Vec::new();
    let mut plain = Vec::new();
    for (row, key) in rows.iter().enumerate() {
        let value = data.get(key.clone(), cx)?;
        let names = match (&only, value.as_object()) {
            (Some(only), _) => only.clone(),
            (None, Some(object)) => keys(&object, cx)?,
            (None, None) => {
                plain.resize(row, String::new());
                plain.push(cell(&value, cx)?);
                continue;
            }
        };
        for name in names {
            let index = found.iter().position(|(other, _)| *other == name).unwrap_or(found.len());
            if index == found.len() {
                found.push((name.clone(), Vec::new()));
            }
            if let Some(object) = value.as_object()
                && object.has_own_property(name.clone(), cx)?
            {
                found[index].1.resize(row, String::new());
                found[index].1.push(cell(&object.get(name, cx)?, cx)?);
            }
        }
    }
    // Headings are ordered as an object's keys are: whole numbers first.
    found.sort_by_key(|(name, _)| match name {
        PropertyKey::Index(index) => index.get(),
        _ => u32::MAX,
    });
    let mut columns = vec![("(index)".to_owned(), rows.iter().map(ToString::to_string).collect())];
    columns.extend(found.into_iter().map(|(name, cells)| (name.to_string(), cells)));
    if !plain.is_empty() {
        columns.push(("Values".to_owned(), plain));
    }
    Ok(columns)
}

fn keys(object: &JsObject, cx: &mut Context) -> JsResult<Vec<PropertyKey>> {
    let mut keys = object.own_property_keys(cx)?;
    keys.retain(|key| {
        !matches!(key, PropertyKey::Symbol(_))
            && own(object, key.clone()).is_none_or(|it| it.expect_enumerable())
    });
    Ok(keys)
}

fn cell(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    let is_wide = match value.as_object() {
        Some(object) if !object.is_array() && !object.is_callable() => keys(&object, cx)?.len() > 2,
        _ => false,
    };
    let depth = if is_wide { -1.0 } else { 0.0 };
    let options =
        Options { depth, max_array_length: 3.0, break_length: f64::INFINITY, ..Options::default() };
    inspect(value, options, cx)
}

fn draw(columns: &[Column]) -> String {
    let widest =
        |(heading, cells): &Column| cells.iter().chain([heading]).map(|it| width(it)).max();
    let widths: Vec<usize> = columns.iter().filter_map(widest).collect();
    let rule = |left, middle, right| {
        let spans: Vec<String> = widths.iter().map(|width| "─".repeat(width + 2)).collect();
        format!("{left}{}{right}", spans.join(middle))
    };
    let line = |row: Option<usize>| {
        let mut line = "│".to_owned();
        for ((heading, cells), room) in columns.iter().zip(&widths) {
            let text = row.map_or(Some(heading), |row| cells.get(row)).map_or("", String::as_str);
            line += &format!(" {text}{} │", " ".repeat(room - width(text)));
        }
        line
    };
    let mut lines = vec![rule("┌", "┬", "┐"), line(None), rule("├", "┼", "┤")];
    lines.extend((0..columns[0].1.len()).map(|row| line(Some(row))));
    lines.push(rule("└", "┴", "┘"));
    lines.join("\n")
}
