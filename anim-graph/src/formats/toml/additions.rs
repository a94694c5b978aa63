//! The in-between clips, events and speeds of an `*.anim.toml`.

use std::collections::BTreeSet;
use std::sync::Arc;

use toml::Spanned;

use super::document::{Document, InBetweenEntry, States};
use crate::error::Error;
use crate::graph::{Addition, Graph, Occasion, StateId};
use crate::limits::{Parts, check_name};
use crate::source::Source;

pub(super) fn read(
    source: &Source,
    document: &Document,
    graph: Graph,
    parts: Parts,
) -> Result<Graph, Error> {
    let Document { in_betweens, events, speeds, .. } = document;
    if in_betweens.is_empty() && events.is_empty() && speeds.is_empty() {
        return Ok(graph);
    }
    let mut reader = Reader { source, graph, parts };
    in_betweens.iter().try_for_each(|entry| reader.add_in_between(entry))?;
    reader.add_events(document)?;
    for (clip, formula) in speeds {
        reader.add_speed(clip, formula).map_err(source.error_at(formula))?;
    }
    reader.graph.tracks.source = Some(Arc::new(source.clone()));
    reader.graph.linked()
}

struct Reader<'a> {
    source: &'a Source,
    graph: Graph,
    parts: Parts,
}

impl Reader<'_> {
    fn add_in_between(&mut self, spanned: &Spanned<InBetweenEntry>) -> Result<(), Error> {
        let (entry, source) = (spanned.get_ref(), self.source);
        let (occasion, states) = match (&entry.from, &entry.to, &entry.turn_in) {
            (Some(from), Some(to), None) => (Occasion::From(self.states(from)?), self.states(to)?),
            (None, None, Some(states)) => (Occasion::Turn, self.states(states)?),
            _ => {
                let cause = "an in-between has `from` and `to`, or else `turn_in`";
                return Err(source.error_at(spanned)(cause));
            }
        };
        let at = Some(spanned.span().start);
        check_name(&entry.clip)
            .and_then(|clip| self.graph.add_in_between(clip, occasion, states, at))
            .map_err(source.error_at(spanned))
    }

    fn states(&mut self, list: &Spanned<States>) -> Result<BTreeSet<StateId>, Error> {
        let (States::Named(names), refuse) = (list.get_ref(), self.source.error_at(list));
        let mut states = BTreeSet::new();
        for name in names.names() {
            // Each name is tried against every state.
            self.parts.add(self.graph.layers[0].states.len()).map_err(&refuse)?;
            states.extend(self.graph.states_named(name).map_err(&refuse)?);
        }
        if states.is_empty() {
            Err(refuse("this list has no state".to_owned()))
        } else {
            Ok(states)
        }
    }

    fn add_events(&mut self, document: &Document) -> Result<(), Error> {
        for (clip, events) in &document.events {
            // Events on one frame fire in the order written.
            let mut events: Vec<_> = events.iter().collect();
            events.sort_by_key(|(_, frames)| frames.span().start);
            for (name, frames) in events {
                let (list, refuse) = (frames.get_ref().list(), self.source.error_at(frames));
                let clip: Arc<str> = check_name(clip).map_err(&refuse)?.into();
                let name: Arc<str> = check_name(name).map_err(&refuse)?.into();
                self.parts.add(list.len()).map_err(&refuse)?;
                for &frame in list {
                    let event = Addition::Event { name: name.clone(), frame };
                    self.graph.tracks.add(clip.clone(), event, Some(frames.span().start));
                }
            }
        }
        Ok(())
    }

    fn add_speed(&mut self, clip: &str, formula: &Spanned<String>) -> Result<(), String> {
        // Each name in it is tried against every parameter.
        self.parts.add(self.graph.parameters.len())?;
        let speed = Addition::Speed(self.graph.read_speed(formula.get_ref())?);
        self.graph.tracks.add(check_name(clip)?, speed, Some(formula.span().start));
        Ok(())
    }
}
