//! Proves each player layer of one file, under the binding that a check plays it with.

use std::path::Path;

use super::driven::Driven;
use super::load::{Job, Loaded};
use super::place::Placer;
use super::plan::Plan;
use super::played::describe;
use super::player::{LayerKind, PlaytestSetup};
use super::refute::Refuter;
use super::threads::with_large_stacks;
use super::{Checker, GraphProof, premises};
use crate::binding::{Binding, Guess, OptionalMoves, Rig, named_moves};
use crate::error::Error;
use crate::explore::playtest::Effort;
use crate::explore::product::{self, Ending, Failure, Obstacle, Scope, Suspicion};
use crate::rules::logic::Analysis;
use crate::rules::{Fault, Player};
use crate::text::join;

/// Proves a file's graph, as `anim-graph prove FILE` does.
///
/// ```no_run
/// anim_graph::prove_graph("assets/player.anim.toml")?.assert_proved();
/// # Ok::<(), anim_graph::Error>(())
/// ```
///
/// # Errors
/// Names the file, the place and the cause if it cannot be read, or holds no graph.
pub fn prove_graph(path: impl AsRef<Path>) -> Result<GraphProof, Error> {
    Checker::new().prove(path)
}

impl Checker {
    /// As [`prove_graph`], with this controller and these settings. The settings give bindings and the
    /// tolerance; what they allow or turn off still refutes a graph.
    ///
    /// # Errors
    /// Names the file, the place and the cause if it cannot be read, or holds no graph.
    pub fn prove(&self, path: impl AsRef<Path>) -> Result<GraphProof, Error> {
        let path = path.as_ref();
        with_large_stacks(|| {
            let job = Plan::new(self, &|_, _| {}).job(path, None)?;
            job.prove(&job.load()?.or_refuse(&job.path)?)
        })
    }
}

/// What came of one layer. With no fault and no gap, it is proved.
#[derive(Default)]
struct Attempt {
    faults: Vec<Fault>,
    gap: Option<String>,
    assumptions: Vec<String>,
    nodes: usize,
}

impl Job {
    fn prove(&self, Loaded { graph, sources }: &Loaded) -> Result<GraphProof, Error> {
        let (source, placer) = (&sources[0], Placer::new(&self.files, sources, &**graph));
        let controller = &self.controller_for(&source.path);
        let mut declared = self.settings.bindings_for(&source.path, graph, controller)?;
        let guesses: Vec<_> =
            (0..graph.layers.len()).map(|index| Guess::new(graph, index, controller)).collect();
        let (effort, efforts) = (&Effort::default(), [product::effort(), product::effort()]);
        let tolerance = self.settings.tolerance();
        let mut proof = GraphProof { path: self.path.clone(), ..GraphProof::default() };
        for Driven { layers, scripts, owner } in &self.driven(graph, source, &guesses) {
            for index in layers.clone() {
                let analysis = &Analysis::new(graph, &graph.layers[index], scripts);
                let playtests = PlaytestSetup { analysis, owner, controller, tolerance, effort };
                let LayerKind { player, unplayed } =
                    playtests.classify(index, &guesses[index], declared.remove(&index));
                let name = &analysis.layer.name;
                let unplayed =
                    unplayed.map(|why| format!("{name} was not run in full: {}", why.reason()));
                proof.gaps.extend(unplayed);
                let Some(mut player) = player else { continue };

                let Attempt { faults, gap, assumptions, nodes } =
                    playtests.prove(&mut player, &efforts);
                let place = |fault| placer.place(fault, Some((index, analysis)), Some(&player));
                proof.findings.extend(faults.into_iter().map(place));
                proof.gaps.extend(gap.map(|gap| format!("in {name}, {gap}")));
                proof.bindings.push(describe(analysis, &player, &OptionalMoves::of(controller)));
                proof.discrete_states += nodes;
                for assumption in assumptions {
                    if !proof.assumptions.contains(&assumption) {
                        proof.assumptions.push(assumption);
                    }
                }
            }
        }
        if proof.bindings.is_empty() && proof.gaps.is_empty() {
            let cause = "no layer is a player's; if one should be, declare its binding with `anim-graph init`";
            proof.gaps.push(cause.to_owned());
        }
        proof.findings.sort_by(|a, b| (&a.path, a.line, a.rule).cmp(&(&b.path, b.line, b.rule)));
        Ok(proof)
    }
}

impl PlaytestSetup<'_> {
    fn prove(&self, player: &mut Player, [searching, refuting]: &[Effort; 2]) -> Attempt {
        let (analysis, binding) = (self.analysis, &player.binding.clone());
        let rig = Rig::new(analysis.graph, binding);
        let Some(scope) = &Scope::new(rig, self.controller.config, self.tolerance) else {
            return Attempt {
                gap: Some("the config is out of range".to_owned()),
                ..Attempt::default()
            };
        };
        let assumptions = premises::assumptions(analysis, binding, scope, self.tolerance);
        let refuter = Refuter { playtests: self, scope, rig };
        let faults = refuter.by_playtest(player);
        if !faults.is_empty() {
            return Attempt { faults, assumptions, ..Attempt::default() };
        }
        let Some(searched) = scope.search(searching) else {
            return Attempt {
                gap: Some("there is no state to start in".to_owned()),
                ..Attempt::default()
            };
        };
        let mut attempt = Attempt { assumptions, nodes: searched.nodes, ..Attempt::default() };
        let cause = match searched.ending {
            Ending::Clear => {
                let unreached = scope.played().without(searched.reached);
                let names = unreached.iter().filter(|one| !one.is_basic() && rig.covers(*one));
                let names = join(names.map(|one| binding.optional.name(one)), ", ");
                attempt.gap = (!names.is_empty()).then(|| {
                    format!("no run enters {names}, unless by way of a move that has no clip")
                });
                attempt.gap = attempt.gap.or_else(|| unshown_move(analysis, binding, scope));
                return attempt;
            }
            Ending::Suspects(suspicion) => suspected(analysis, player, suspicion, self.tolerance),
            Ending::Stopped(Obstacle::Limit) => "the search stopped at its limit".to_owned(),
            Ending::Stopped(Obstacle::Overflow) => {
                "a formula of the binding may overflow".to_owned()
            }
        };
        match refuter.by_search(player, refuting) {
            Ok(faults) => attempt.faults = faults,
            Err(doubt) => attempt.gap = Some(format!("{cause}. {doubt}")),
        }
        attempt
    }
}

/// A move with no clip passes whatever shows. That must not excuse one whose clip has no way in.
fn unshown_move(analysis: &Analysis<'_>, binding: &Binding, scope: &Scope<'_>) -> Option<String> {
    let mut unshown = scope.played();
    unshown.add(scope.off);
    let unshown = unshown.without(binding.covered());
    let mut lost = analysis.layer.state_ids().filter(|&state| !analysis.is_reached(state));
    let state = lost.find(|&state| named_moves(analysis.layer, state).meets(unshown))?;
    Some(format!("nothing leads to {}, and no other state shows its move", analysis.name(state)))
}

fn suspected(
    analysis: &Analysis<'_>,
    player: &Player,
    suspicion: Suspicion,
    tolerance: f32,
) -> String {
    let expected = player.binding.optional.name(suspicion.expected);
    match suspicion.failure {
        Failure::Stuck(state) if player.binding.role(state).is_foreign() => format!(
            "{}, which stands for none of the controller's states, may keep playing during {expected}",
            analysis.name(state)
        ),
        Failure::Stuck(state) => {
            format!("{} may keep playing during {expected}", analysis.name(state))
        }
        Failure::Late(state) => format!(
            "the way from {} to the clip for {expected} may take longer than {tolerance} s",
            analysis.name(state)
        ),
        Failure::Flash(state) => format!("{} may flash during {expected}", analysis.name(state)),
    }
}
