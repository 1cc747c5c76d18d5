//! Limits on the differences between some whole numbers, and the least numbers that keep them.
//!
//! This is a difference-bound matrix, as model checkers of timed systems use. Each new limit is
//! combined with all the others at once, so whether one more could be kept is a single look-up.

/// `x[high] - x[low] <= most`.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub high: usize,
    pub low: usize,
    pub most: i64,
}

/// `x[0]` is always 0.
#[derive(Clone)]
pub(super) struct Bounds {
    /// The most that `x[high] - x[low]` can be, in a row for each `high`.
    table: Vec<i64>,
    width: usize,
    len: usize,
}

impl Bounds {
    /// With room for `count` more numbers.
    pub fn new(count: usize) -> Bounds {
        let width = count + 1;
        Bounds { table: vec![0; width * width], width, len: 1 }
    }

    /// Adds a number that is from `least` to `most` above `x[base]`, and gives its index.
    pub fn add(&mut self, base: usize, least: i64, most: i64) -> usize {
        let new = self.len;
        for other in 0..new {
            self.table[new * self.width + other] = self.most(base, other) + most;
            self.table[other * self.width + new] = self.most(other, base) - least;
        }
        self.len += 1;
        new
    }

    fn most(&self, high: usize, low: usize) -> i64 {
        self.table[high * self.width + low]
    }

    pub fn allows(&self, Limit { high, low, most }: Limit) -> bool {
        self.most(low, high) + most >= 0
    }

    /// Keeps `limit` from now on, if that is possible, and says whether it is.
    pub fn keep(&mut self, limit: Limit) -> bool {
        let Limit { high, low, most } = limit;
        if !self.allows(limit) {
            return false;
        }
        if most < self.most(high, low) {
            for one in 0..self.len {
                for other in 0..self.len {
                    let through = self.most(one, high) + most + self.most(low, other);
                    self.table[one * self.width + other] = self.most(one, other).min(through);
                }
            }
        }
        true
    }

    /// The least that `x[index]` can be. All the numbers can be at their least together.
    pub fn least(&self, index: usize) -> i64 {
        -self.most(0, index)
    }

    pub fn is_fixed(&self, index: usize) -> bool {
        self.least(index) == self.most(index, 0)
    }
}
