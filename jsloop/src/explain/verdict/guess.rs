//! Marks a guess at the order of a program's lines.

use serde::{Deserialize, Serialize};

use crate::explain::error::Error;
use crate::explain::model::Trace;

/// How good a guess is: the answer of [`Trace::check_guess`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// Whether a real host could print the lines in that order.
    pub right: bool,
    /// If the guess was judged by an order other than the recorded one, what has to happen for
    /// that, as a clause to follow "if".
    pub when: Option<String>,
    /// One for each line of the guess.
    pub places: Vec<Mark>,
}

/// How one line of a guess stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// Whether it can stay where it is. As few lines as possible are wrong, so one early mistake
    /// does not spoil the rest.
    pub right: bool,
    /// If not, it and a line that it is on the wrong side of, for [`Trace::why`].
    pub pair: Option<(usize, usize)>,
}

impl Trace {
    /// Marks a guess, which lists some or all of the [`console`](Self::console)'s lines by their
    /// indices. Lines that read the same can stand for each other, and any order of a race is right.
    ///
    /// # Errors
    ///
    /// If the guess names a line twice, or one that was not printed.
    pub fn check_guess(&self, guess: &[usize]) -> Result<Marks, Error> {
        let mut recorded = guess.to_vec();
        recorded.sort_unstable();
        recorded.dedup();
        if recorded.len() < guess.len() || recorded.last() >= Some(&self.console.len()) {
            return Err(Error::NoSuchLines("a guess names each printed line at most once".into()));
        }
        let others = self.other_orders.iter().map(|order| {
            let guessed = order.lines.iter().filter(|line| recorded.binary_search(line).is_ok());
            (Some(&order.when), guessed.copied().collect::<Vec<_>>())
        });
        let orders = [(None, recorded.clone())].into_iter().chain(others);
        let marked = orders.filter(|(_, order)| order.len() == guess.len()).map(|(when, order)| {
            let places = self.mark(guess, &order);
            Marks { right: places.iter().all(|mark| mark.right), when: when.cloned(), places }
        });
        let mistakes = |marks: &Marks| marks.places.iter().filter(|mark| !mark.right).count();
        Ok(marked.min_by_key(mistakes).expect("the recorded order has every line"))
    }

    /// Marks a guess against one order of the same lines.
    fn mark(&self, guess: &[usize], order: &[usize]) -> Vec<Mark> {
        // Where each guessed line belongs.
        let mut unused: Vec<_> = (0..order.len()).collect();
        let mut belongs = |line: usize| {
            let reads_the_same =
                |&at: &usize| self.console[order[at]].text == self.console[line].text;
            unused.remove(unused.iter().position(reads_the_same).expect("they are the same lines"))
        };
        let places: Vec<_> = guess.iter().map(|&line| belongs(line)).collect();
        let stays = longest_rising(&places);

        let mark = |this: usize| {
            let pair = |other: usize| {
                let (a, b) = (order[places[this]], order[places[other]]);
                (a.min(b), a.max(b))
            };
            // The nearest line that is right, and that no race could put on the other side.
            let crossed =
                (0..places.len()).filter(|&other| (other < this) != (places[other] < places[this]));
            let culprit = crossed.min_by_key(|&other| {
                let (first, second) = pair(other);
                (
                    self.order_that_swaps(first, second).is_some(),
                    !stays[other],
                    other.abs_diff(this),
                )
            });
            Mark { right: false, pair: culprit.map(pair) }
        };
        let right = Mark { right: true, pair: None };
        (0..places.len()).map(|this| if stays[this] { right } else { mark(this) }).collect()
    }
}

/// Which of the numbers make up a longest rising sequence.
fn longest_rising(numbers: &[usize]) -> Vec<bool> {
    // For each length, the index of the smallest number that ends a sequence so long.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::new();
    for (index, &number) in numbers.iter().enumerate() {
        let length = ends.partition_point(|&end| numbers[end] < number);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut is_in = vec![false; numbers.len()];
    std::iter::successors(ends.last().copied(), |&index| before[index])
        .for_each(|index| is_in[index] = true);
    is_in
}
