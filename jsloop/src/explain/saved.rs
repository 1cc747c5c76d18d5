//! A trace as JSON. The views index freely, so a trace from outside is checked on the way in.

use serde::Deserialize;

use super::trace::{Action, At, Trace, VERSION};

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
    pub fn from_json(json: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let not_a_trace = |error| format!("this is not a jsloop trace: {error}");
        let json = json.trim_start_matches('\u{feff}');
        check_version(serde_json::from_str::<Header>(json).map_err(not_a_trace)?.version)?;
        let trace: Self = serde_json::from_str(json).map_err(not_a_trace)?;
        match trace.damaged_table() {
            None => Ok(trace),
            Some(table) => Err(format!("this trace is damaged: its {table} do not fit the rest")),
        }
    }

    /// The first table with an index that leads nowhere, or round in a circle.
    fn damaged_table(&self) -> Option<&'static str> {
        let below = |index: Option<usize>, len: usize| index.is_none_or(|index| index < len);
        let is_at = |at: Option<At>| below(at.map(|at| at.source), self.sources.len());
        let is_step = |index| below(index, self.steps.len());
        let is_work = |index| below(index, self.works.len());
        let is_sentence = |index| below(index, self.sentences.len());

        let works = self.works.iter().all(|work| {
            let started = |cause: usize| self.works[cause].ran;
            is_at(work.at)
                && [work.attached, work.queued, work.ran, work.pass.map(|pass| pass.step)]
                    .into_iter()
                    .all(is_step)
                && is_work(work.cause)
                && work.cause.is_none_or(|cause| {
                    started(cause).is_some() && (work.ran.is_none() || started(cause) < work.ran)
                })
        });
        let mut frames = self.frames.iter().enumerate();
        let frames = frames.all(|(index, frame)| is_at(frame.at) && below(frame.parent, index));
        let console = self.console.iter().all(|line| is_step(Some(line.step)));
        let steps = self.steps.last().is_some_and(|last| last.action == Action::End)
            && self.steps.iter().all(|step| {
                is_at(step.at)
                    && is_work(step.work)
                    && below(step.stack, self.frames.len())
                    && below(step.printed, self.console.len())
                    && is_sentence(Some(step.says))
                    && step.moves.iter().all(|change| is_work(Some(change.work)))
                    && is_work(step.race.map(|race| race.rival))
                    && is_sentence(step.race.map(|race| race.says))
            });
        [(works, "works"), (frames, "frames"), (console, "console lines"), (steps, "steps")]
            .into_iter()
            .find_map(|(sound, table)| (!sound).then_some(table))
    }
}

pub(super) fn check_version(version: u32) -> Result<(), String> {
    if (1..=VERSION).contains(&version) {
        return Ok(());
    }
    Err(format!("this trace has format version {version}, and this jsloop reads up to {VERSION}"))
}
