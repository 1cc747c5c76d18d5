//! Tim Peters's merge sort, which makes the same comparisons in the same order as Node 24's.
//!
//! It cuts the items into *runs* that are already in order, lengthens the short ones by insertion,
//! and merges neighbours of similar length. While one run of a merge keeps winning, it *gallops*:
//! it looks 1, 3, 7, .. items ahead instead of at each.

use rquickjs::Result;

/// Galloping goes on while it passes this many items at a time.
const WORTH_GALLOPING: usize = 7;

/// What is sorted. A long sort mostly waits for memory, so it says which items it will need.
pub trait Item: Copy {
    /// `near` will be compared very soon, and `far` a little after that.
    fn foresee(near: Self, far: Self);
}

/// Keeps every item, even if `is_less` contradicts itself.
pub fn sort<T: Item>(items: &mut [T], is_less: impl FnMut(T, T) -> Result<bool>) -> Result<()> {
    let mut sorter = Sorter { is_less, patience: WORTH_GALLOPING, merged: Vec::new() };
    let shortest = shortest_run(items.len());
    // The lengths of the runs that make up `items[..done]`.
    let (mut runs, mut done) = (Vec::new(), 0);
    while done < items.len() {
        let length = sorter.make_run(&mut items[done..], shortest)?;
        runs.push(length);
        done += length;
        while let Some(at) = next_merge(&runs, false) {
            sorter.merge_at(&mut items[..done], &mut runs, at)?;
        }
    }
    while let Some(at) = next_merge(&runs, true) {
        sorter.merge_at(items, &mut runs, at)?;
    }
    Ok(())
}

/// A length of at most 64 that divides `count` into a power of two of runs, or slightly fewer.
fn shortest_run(count: usize) -> usize {
    count.div_ceil((count / 64 + 1).next_power_of_two())
}

/// Which run to merge with the one after it. Until the end, runs wait while each is longer than the
/// next two together.
fn next_merge(runs: &[usize], is_end: bool) -> Option<usize> {
    let at = runs.len().checked_sub(2)?;
    let is_short =
        |back| at >= back && runs[at - back] <= runs[at - back + 1] + runs[at - back + 2];
    if is_end || is_short(1) || is_short(2) {
        Some(at - usize::from(at > 0 && runs[at - 1] < runs[at + 1]))
    } else {
        (runs[at] <= runs[at + 1]).then_some(at)
    }
}

struct Sorter<T, F> {
    is_less: F,
    /// How many wins in a row start a gallop. It shrinks while galloping pays.
    patience: usize,
    merged: Vec<T>,
}

/// Of two neighbouring runs, the earlier and the later. Ties go to the earlier.
const LEFT: usize = 0;
const RIGHT: usize = 1;

impl<T: Item, F: FnMut(T, T) -> Result<bool>> Sorter<T, F> {
    /// Puts at least the first `shortest` items in order, and says how many are.
    fn make_run(&mut self, items: &mut [T], shortest: usize) -> Result<usize> {
        if items.len() < 2 {
            return Ok(items.len());
        }
        let (descends, mut end) = ((self.is_less)(items[1], items[0])?, 2);
        while end < items.len() && (self.is_less)(items[end], items[end - 1])? == descends {
            end += 1;
        }
        if descends {
            items[..end].reverse();
        }
        while end < shortest.min(items.len()) {
            let place = self.bisect(items, LEFT, items[end], 0, end)?;
            items[place..=end].rotate_right(1);
            end += 1;
        }
        Ok(end)
    }

    /// Whether `item`, of the run on `side`, belongs before `key`, of the other run.
    fn precedes(&mut self, item: T, side: usize, key: T) -> Result<bool> {
        Ok(if side == LEFT { !(self.is_less)(key, item)? } else { (self.is_less)(item, key)? })
    }

    /// The place for `key` in `run`, which is known to be from `low` to `high`.
    fn bisect(
        &mut self,
        run: &[T],
        side: usize,
        key: T,
        mut low: usize,
        mut high: usize,
    ) -> Result<usize> {
        while low < high {
            let middle = low.midpoint(high);
            match self.precedes(run[middle], side, key)? {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        Ok(low)
    }

    /// How many items of `run` lie between one of its ends and the place for `key`.
    fn gallop(&mut self, run: &[T], side: usize, key: T, from_end: bool) -> Result<usize> {
        let (mut passed, mut ahead, count) = (0, 0, run.len());
        let item = |ahead: usize| run[if from_end { count - 1 - ahead } else { ahead }];
        while ahead < count && self.precedes(item(ahead), side, key)? != from_end {
            (passed, ahead) = (ahead + 1, 2 * ahead + 1);
        }
        let ahead = ahead.min(count);
        match from_end {
            true => Ok(count - self.bisect(run, side, key, count - ahead, count - passed)?),
            false => self.bisect(run, side, key, passed, ahead),
        }
    }

    /// Merges the run `at` with the next. The last of `runs` ends where `items` do.
    fn merge_at(&mut self, items: &mut [T], runs: &mut Vec<usize>, at: usize) -> Result<()> {
        let start = items.len() - runs[at..].iter().sum::<usize>();
        let middle = start + runs[at];
        runs[at] += runs.remove(at + 1);
        let end = start + runs[at];

        // The start of the left run and the end of the right one may be in place already.
        let start = start + self.gallop(&items[start..middle], LEFT, items[middle], false)?;
        if start == middle {
            return Ok(());
        }
        let end = end - self.gallop(&items[middle..end], RIGHT, items[middle - 1], true)?;
        if end == middle {
            return Ok(());
        }

        let mut merge = Merge {
            runs: [&items[start..middle], &items[middle..end]],
            from_end: middle - start > end - middle,
            merged: std::mem::take(&mut self.merged),
        };
        self.interleave(&mut merge)?;
        self.merged = merge.finish();
        items[start..end].copy_from_slice(&self.merged);
        self.merged.clear();
        Ok(())
    }

    fn interleave(&mut self, merge: &mut Merge<T>) -> Result<()> {
        if merge.take(merge.opener(), 1) {
            return Ok(());
        }
        loop {
            let (mut leader, mut wins) = (LEFT, 0);
            while wins < self.patience {
                let is_swapped = (self.is_less)(merge.peek(RIGHT, 0), merge.peek(LEFT, 0))?;
                let winner = if is_swapped == merge.from_end { LEFT } else { RIGHT };
                (leader, wins) = (winner, if winner == leader { wins + 1 } else { 1 });
                T::foresee(merge.peek(winner, 4), merge.peek(winner, 8));
                if merge.take(winner, 1) {
                    return Ok(());
                }
            }
            loop {
                let mut most = 0;
                for (side, other) in [(LEFT, RIGHT), (RIGHT, LEFT)] {
                    let key = merge.peek(other, 0);
                    let passed = self.gallop(merge.runs[side], side, key, merge.from_end)?;
                    if merge.take(side, passed) || merge.take(other, 1) {
                        return Ok(());
                    }
                    most = most.max(passed);
                }
                if most < WORTH_GALLOPING {
                    break;
                }
                self.patience = (self.patience - 1).max(1);
            }
            self.patience += 1;
        }
    }
}

/// Two runs that are being emptied, both from their starts or both from their ends.
struct Merge<'r, T> {
    runs: [&'r [T]; 2],
    from_end: bool,
    /// The items in the order in which they were taken.
    merged: Vec<T>,
}

impl<T: Copy> Merge<'_, T> {
    /// The run that is known to give the first item. The other is known to give the last.
    fn opener(&self) -> usize {
        if self.from_end { LEFT } else { RIGHT }
    }

    /// The item that comes after `skipped` others in one run, or else its last.
    fn peek(&self, side: usize, skipped: usize) -> T {
        let (run, last) = (self.runs[side], self.runs[side].len() - 1);
        run[if self.from_end { last.saturating_sub(skipped) } else { last.min(skipped) }]
    }

    /// Takes `count` items of one run, and says whether the order of the rest is now known.
    #[inline]
    fn take(&mut self, side: usize, count: usize) -> bool {
        for _ in 0..count {
            self.merged.push(self.peek(side, 0));
            let run = self.runs[side];
            self.runs[side] = if self.from_end { &run[..run.len() - 1] } else { &run[1..] };
        }
        self.runs[self.opener()].is_empty() || self.runs[1 - self.opener()].len() <= 1
    }

    fn finish(mut self) -> Vec<T> {
        for side in [self.opener(), 1 - self.opener()] {
            self.take(side, self.runs[side].len());
        }
        if self.from_end {
            self.merged.reverse();
        }
        self.merged
    }
}
