//! The library's modules form layers: none imports one that imports it, directly or not.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The code of a file or a folder, without its comments and its tests.
fn code_in(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return String::new();
    }
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn no_modules_import_each_other() {
    let mut code = BTreeMap::<String, String>::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        *code.entry(module).or_default() += &code_in(&path);
    }
    let imports = |module: &String| -> BTreeSet<&String> {
        let is_used = |other: &&String| code[module].contains(&format!("crate::{other}::"));
        code.keys().filter(|other| *other != module).filter(is_used).collect()
    };
    let mut left: BTreeMap<_, _> = code.keys().map(|module| (module, imports(module))).collect();
    assert!(left[&"memory".to_owned()].is_empty() && left[&"task".to_owned()].len() > 3);

    while let Some((&leaf, _)) =
        left.iter().find(|(_, imports)| !imports.iter().any(|it| left.contains_key(it)))
    {
        left.remove(leaf);
    }
    assert!(left.is_empty(), "there is a circle among these: {left:#?}");
}
