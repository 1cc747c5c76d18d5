//! What waits where, found by replaying the moves of a trace.

use std::collections::BTreeSet;

use super::work::{Move, Place, Work};

/// The order within a place: timers by due time, tasks by rank, and then all by arrival.
type Seat = (u64, usize);

/// The contents of every [`Place`] at one moment.
#[derive(Default)]
pub(in crate::explain) struct Places {
    contents: [BTreeSet<(Seat, usize)>; Place::Running as usize + 1],
    /// Where each work is, by its index.
    whereabouts: Vec<Option<(Place, Seat)>>,
    arrivals: usize,
}

impl Places {
    pub fn apply(&mut self, change: Move, works: &[Work]) {
        if self.whereabouts.len() <= change.work {
            self.whereabouts.resize(change.work + 1, None);
        }
        if let Some((place, seat)) = self.whereabouts[change.work].take() {
            self.contents[place as usize].remove(&(seat, change.work));
        }
        if let Some(place) = change.to {
            self.arrivals += 1;
            let urgency = match place {
                // The bits of a float that is not negative sort as the float does.
                Place::Timer => works[change.work].due.map_or(0, f64::to_bits),
                Place::Task => works[change.work].rank.into(),
                _ => 0,
            };
            let seat = (urgency, self.arrivals);
            self.contents[place as usize].insert((seat, change.work));
            self.whereabouts[change.work] = Some((place, seat));
        }
    }

    pub fn place_of(&self, work: usize) -> Option<Place> {
        Some(self.whereabouts.get(work).copied()??.0)
    }

    /// The works in a place, from the front.
    pub fn iter(&self, place: Place) -> impl Iterator<Item = usize> + '_ {
        self.contents[place as usize].iter().map(|&(_, work)| work)
    }

    pub fn len(&self, place: Place) -> usize {
        self.contents[place as usize].len()
    }

    /// The front of the first of these places that holds anything.
    pub fn first(&self, places: &[Place]) -> Option<usize> {
        places.iter().find_map(|&place| self.iter(place).next())
    }
}

impl Place {
    /// The places where work waits, most urgent first, under the names that the views give them.
    pub(in crate::explain) const WAITING: [(Place, &str); 11] = [
        (Place::NextTick, "nextTick"),
        (Place::Microtask, "microtasks"),
        (Place::Task, "ready tasks"),
        (Place::Immediate, "immediates"),
        (Place::Frame, "next frame"),
        (Place::Timer, "timers"),
        (Place::Io, "I/O"),
        (Place::Lane, "pool workers"),
        (Place::Pool, "pool queue"),
        (Place::Promise, "on promises"),
        (Place::Waker, "on wakers"),
    ];
}
