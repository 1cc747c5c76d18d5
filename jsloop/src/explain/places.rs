//! What waits where, found by replaying the moves of a trace.

use std::collections::BTreeSet;

use super::trace::{Move, Place, Work};

/// The order within a place: timers by due time, and everything by arrival.
type Rank = (u64, usize);

/// The contents of every [`Place`] at one moment.
#[derive(Default)]
pub(super) struct Places {
    contents: [BTreeSet<(Rank, usize)>; Place::Running as usize + 1],
    /// Where each work is, by its index.
    seats: Vec<Option<(Place, Rank)>>,
    arrivals: usize,
}

impl Places {
    pub(super) fn apply(&mut self, change: Move, works: &[Work]) {
        if self.seats.len() <= change.work {
            self.seats.resize(change.work + 1, None);
        }
        if let Some((place, rank)) = self.seats[change.work].take() {
            self.contents[place as usize].remove(&(rank, change.work));
        }
        if let Some(place) = change.to {
            self.arrivals += 1;
            // The bits of a float that is not negative sort as the float does.
            let due = works[change.work].due.filter(|_| place == Place::Timer);
            let rank = (due.map_or(0, f64::to_bits), self.arrivals);
            self.contents[place as usize].insert((rank, change.work));
            self.seats[change.work] = Some((place, rank));
        }
    }

    pub(super) fn place_of(&self, work: usize) -> Option<Place> {
        Some(self.seats.get(work).copied()??.0)
    }

    /// The works in a place, from the front.
    pub(super) fn iter(&self, place: Place) -> impl Iterator<Item = usize> + '_ {
        self.contents[place as usize].iter().map(|&(_, work)| work)
    }

    pub(super) fn len(&self, place: Place) -> usize {
        self.contents[place as usize].len()
    }

    /// The front of the first of these places that holds anything.
    pub(super) fn first(&self, places: &[Place]) -> Option<usize> {
        places.iter().find_map(|&place| self.iter(place).next())
    }
}

impl Place {
    /// The places where work waits, most urgent first, under the names that the views give them.
    pub(super) const WAITING: [(Place, &str); 8] = [
        (Place::NextTick, "nextTick"),
        (Place::Microtask, "microtasks"),
        (Place::Task, "ready tasks"),
        (Place::Immediate, "immediates"),
        (Place::Frame, "next frame"),
        (Place::Timer, "timers"),
        (Place::Io, "I/O"),
        (Place::Promise, "on promises"),
    ];
}
