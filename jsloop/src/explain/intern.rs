//! Keeps each of many equal things once.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The distinct items in order of first appearance, and for each item, its index among them.
pub(super) fn intern<T: Eq + Hash>(items: impl Iterator<Item = T>) -> (Vec<T>, Vec<usize>) {
    let mut known = FxHashMap::default();
    let indices = items
        .map(|item| {
            let next = known.len();
            *known.entry(item).or_insert(next)
        })
        .collect();
    let mut distinct: Vec<_> = known.into_iter().collect();
    distinct.sort_unstable_by_key(|&(_, index)| index);
    (distinct.into_iter().map(|(item, _)| item).collect(), indices)
}
