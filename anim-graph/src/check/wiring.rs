//! Runs the rules that look at a whole game, and gives their findings places and settings.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::load::Job;
use super::place::Placer;
use crate::game::Game;
use crate::rules::{self, Finding, Wiring, WiringFault};

/// The findings about the graphs of `jobs`, which are all of `game`, each with the job whose settings
/// apply. One about no graph is given if any of its places is in a file that `is_asked` picks.
pub(super) fn findings<'a>(
    game: &Game,
    jobs: &[&'a Job],
    is_asked: impl Fn(&Path) -> bool,
) -> Vec<(&'a Job, Finding)> {
    let by_controller: FxHashMap<_, _> = jobs
        .iter()
        .flat_map(|&job| job.controllers().into_iter().map(move |(id, at)| (id, (job, at.start))))
        .collect();
    let wiring = Wiring::new(game, by_controller.keys().copied().collect());
    let placer = Placer::new(game.files(), &[], None);
    let place = |WiringFault { fault, place: (place, label), controller }| {
        let mut shown_on = None;
        let job = match controller {
            Some(id) => {
                let ids = [id, game.project.assets.base(id)];
                let &(job, layer) = ids.iter().find_map(|one| by_controller.get(one))?;
                shown_on = Some((job.path.clone(), layer));
                job
            }
            None => {
                let mut places = fault.related.iter().map(|(place, _)| place).chain([&place]);
                let job = jobs.iter().copied().find(|job| !job.named)?;
                places
                    .any(|one| is_asked(&one.path) && !job.settings.excludes(&one.path))
                    .then_some(job)?
            }
        };
        let is_excluded = !job.named && job.settings.excludes(&place.path);
        (!is_excluded).then(|| {
            let places = fault.related.iter().map(|(place, _)| place).chain([&place]);
            let wired = places.map(|one| one.span.start..one.span.end).collect();
            let mut finding = placer.finding(fault, placer.elsewhere.locate(&place, label));
            (finding.detail.shown_on, finding.detail.wired) = (shown_on, wired);
            (job, finding)
        })
    };
    rules::check_game(&wiring).filter_map(place).collect()
}
