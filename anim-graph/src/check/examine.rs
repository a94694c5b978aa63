//! Runs every rule on one graph.

use std::collections::BTreeMap;

use controller_fsm::Config;

use super::load::{Job, Loaded};
use super::place::Placer;
use super::player::{Casting, cast};
use super::{BindingReport, Checked, Setup};
use crate::binding::Guess;
use crate::rules::logic::Analysis;
use crate::rules::{self, Fault, Player, Subject};
use crate::text::printable;
use crate::{Error, Rule, Severity};

impl Job {
    pub(super) fn examine(
        &self,
        Loaded { graph, sources }: Loaded,
        config: &Config,
    ) -> Result<Setup, Error> {
        let (source, placer) = (&sources[0], Placer::new(&sources, &graph));
        let scripts = self.project.scripts_with(&source.text);
        let mut declared = self.settings.bindings_for(&source.path, &graph, config)?;
        let (mut findings, mut bindings) = (Vec::new(), Vec::new());
        let mut checked = Checked {
            engine: Some(graph.engine),
            scripts_seen: scripts.seen,
            ..Checked::default()
        };
        for (index, layer) in graph.layers.iter().enumerate() {
            let analysis = Analysis::new(&graph, layer, &scripts);
            let casting = cast(
                &analysis,
                Guess::new(&graph, index, config),
                declared.remove(&index),
                config,
                self.settings.tolerance(),
            );
            let player = if let Casting::Player(player) = &casting { Some(player) } else { None };
            let mut faults = rules::check_layer(&analysis, player);
            let undecided = analysis.solver.gave_up.get()
                || player.is_some_and(|player| player.outcome.out_of_nodes);
            if undecided {
                let message = format!(
                    "a search of {} stopped at its limit, so it is undecided whether there are more faults",
                    layer.name
                );
                faults.push(Fault::new(
                    Rule::Undecided,
                    Severity::Note,
                    Subject::Whole,
                    message,
                    "nothing need change",
                ));
            }
            if let Casting::Unbound(reason) = &casting {
                let message = format!("{} was not run with the controller: {reason}", layer.name);
                let help = format!(
                    "run `anim-graph init \"{}\"`, and correct the binding",
                    printable(&source.path.to_string_lossy())
                );
                faults.push(Fault::new(
                    Rule::NoBinding,
                    Severity::Note,
                    Subject::Whole,
                    message,
                    help,
                ));
            }
            findings.extend(
                faults
                    .into_iter()
                    .map(|fault| placer.place(fault, Some((index, &analysis)), player)),
            );

            checked.layers += 1;
            checked.layers_all_reachable += usize::from(
                !undecided
                    && layer
                        .state_ids()
                        .all(|state| analysis.is_reached(state) || !layer.has_clip(state)),
            );
            checked.unknown_lengths += layer
                .state_ids()
                .filter(|&state| layer.has_clip(state) && layer[state].motion.length.is_none())
                .count();
            checked.bindings.extend(player.map(|player| describe(&analysis, player)));
            bindings.extend(player.map(|player| player.binding.clone()));
        }
        for layer in graph.layers.iter().chain(&graph.dormant) {
            checked.states += layer
                .state_ids()
                .filter(|&state| layer.has_clip(state) && layer[state].span.file == 0)
                .count();
            checked.transitions +=
                layer.transitions.iter().filter(|transition| transition.span.file == 0).count();
        }
        findings.extend(
            rules::unused_parameters(&graph)
                .into_iter()
                .map(|fault| placer.place(fault, None, None)),
        );
        if source.path != self.path {
            let through = format!(", with the clips of {}", self.path.display());
            findings
                .iter_mut()
                .filter(|finding| finding.severity > Severity::Note)
                .for_each(|finding| finding.message += &through);
        }
        Ok(Setup {
            path: source.path.clone(),
            graph: graph.into(),
            config: *config,
            bindings,
            findings,
            checked,
            settings: self.settings.clone(),
        })
    }
}

fn describe(analysis: &Analysis<'_>, player: &Player) -> BindingReport {
    let binding = &player.binding;
    let mut states: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for state in analysis.layer.state_ids() {
        for meant in binding.role(state).states.iter() {
            states.entry(meant).or_default().push(analysis.name(state).to_owned());
        }
    }
    let feeds = binding
        .feeds
        .iter()
        .map(|(id, formula)| (analysis.graph.parameters[id.0].name.clone(), formula.to_string()));
    BindingReport {
        layer: analysis.layer.name.clone(),
        declared: binding.declared,
        parameters: feeds.collect(),
        states,
        never_shown: binding
            .covered()
            .iter()
            .filter(|&state| !player.outcome.shown.has(state))
            .collect(),
        runs: player.outcome.nodes,
    }
}
