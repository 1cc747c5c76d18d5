//! A trace as JSON. The views index freely, so a trace from outside is checked on the way in.

use serde::Deserialize;

use crate::explain::error::Error;
use crate::explain::model::{About, Action, At, Kind, Place, Trace, VERSION};
use crate::explain::verdict::find_races;

impl Trace {
    /// The trace as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a trace holds only numbers, text and lists")
    }

    /// Reads what [`to_json`](Self::to_json) wrote, in this release or an earlier one.
    ///
    /// # Errors
    ///
    /// If the text is not a trace, is damaged, or is in a later format.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let not_a_trace = |error: serde_json::Error| Error::NotATrace(error.to_string());
        let json = json.trim_start_matches('\u{feff}');
        let Header { version } = serde_json::from_str(json).map_err(not_a_trace)?;
        match version {
            0 => return Err(Error::NotATrace("there is no format version 0".into())),
            1..=VERSION => {}
            _ => return Err(Error::LaterVersion(version)),
        }
        let mut trace: Self = serde_json::from_str(json).map_err(not_a_trace)?;
        if let Some(table) = trace.damaged_table() {
            return Err(Error::Damaged(table));
        }
        if version == 1 {
            trace.upgrade_from_version_1();
        }
        Ok(trace)
    }

    /// Version 1 has no promises, and one cause for each work. Its steps tell the rest.
    fn upgrade_from_version_1(&mut self) {
        self.version = VERSION;
        for index in 0..self.works.len() {
            let work = &self.works[index];
            let made_by = work.attached.map_or(work.cause, |step| self.steps[step].work);
            let is_last_round = |&maker: &usize| {
                let maker = &self.works[maker];
                work.kind == Kind::Interval && (maker.kind, maker.at) == (work.kind, work.at)
            };
            let previous = made_by.filter(is_last_round);
            (self.works[index].made_by, self.works[index].previous) = (made_by, previous);
        }
        for (index, step) in self.steps.iter().enumerate() {
            for change in step.moves.iter().filter(|change| change.to == Some(Place::Task)) {
                self.works[change.work].ready = Some(index);
            }
        }
        // The steps keep the marks that they were saved with.
        let marks: Vec<_> = self.steps.iter().map(|step| step.race).collect();
        let sentences = self.sentences.len();
        find_races(self, &Default::default());
        self.steps.iter_mut().zip(marks).for_each(|(step, mark)| step.race = mark);
        self.sentences.truncate(sentences);
    }

    /// The first table with an index that leads nowhere.
    fn damaged_table(&self) -> Option<&'static str> {
        let below = |index: Option<usize>, len: usize| index.is_none_or(|index| index < len);
        let is_at = |at: Option<At>| below(at.map(|at| at.source), self.sources.len());
        let is_step = |index| below(index, self.steps.len());
        let is_work = |index| below(index, self.works.len());
        let is_sentence = |index| below(index, self.sentences.len());

        let is_promise = |index| below(index, self.promises.len());

        let works = self.works.iter().enumerate().all(|(index, work)| {
            let pass = work.pass.map(|pass| pass.step);
            is_at(work.at)
                && [work.attached, work.queued, work.ready, work.ran, pass].into_iter().all(is_step)
                && is_work(work.cause)
                && [work.made_by, work.previous].into_iter().all(|earlier| below(earlier, index))
                && [work.waits_on, work.settles].into_iter().all(is_promise)
        });
        let promises = self.promises.iter().all(|promise| {
            is_at(promise.at)
                && is_promise(promise.follows.and_then(|follows| follows.leader))
                && promise.settled.iter().all(|it| is_step(Some(it.step)) && is_work(it.by))
                && promise.too_late.iter().all(|&work| is_work(Some(work)))
        });
        let mut other_lines = self.other_orders.iter().flat_map(|order| &order.lines);
        let mut frames = self.frames.iter().enumerate();
        let frames = frames.all(|(index, frame)| is_at(frame.at) && below(frame.parent, index));
        let console = self.console.iter().all(|line| is_step(Some(line.step)))
            && self.console.is_sorted_by_key(|line| line.step)
            && other_lines.all(|&line| line < self.console.len());
        let steps = self.steps.last().is_some_and(|last| last.action == Action::End)
            && self.steps.iter().all(|step| {
                is_at(step.at)
                    && is_work(step.work)
                    && below(step.stack, self.frames.len())
                    && below(step.printed, self.console.len())
                    && is_sentence(Some(step.says))
                    && step.moves.iter().all(|change| is_work(Some(change.work)))
                    && step.about.iter().all(|about| match *about {
                        About::Work(work) => is_work(Some(work)),
                        About::Promise(promise) => is_promise(Some(promise)),
                    })
                    && is_work(step.race.map(|race| race.rival))
                    && is_sentence(step.race.map(|race| race.says))
            });
        [
            (works, "works"),
            (promises, "promises"),
            (frames, "frames"),
            (console, "console lines"),
            (steps, "steps"),
        ]
        .into_iter()
        .find_map(|(sound, table)| (!sound).then_some(table))
    }
}
