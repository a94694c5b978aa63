//! Finds a project's uses: exactly if that is affordable, and otherwise coarsely.

use super::Uses;
use super::animator::saved_uses;
use super::flow::Flow;
use super::needs::Needs;
use crate::game::objects::Presence;
use crate::game::project::Project;

/// Expressions, calls and the values in them: this many, and some more for each script on an object.
const STEPS: (usize, usize) = (15_000_000, 5_000);
/// With more steps than these, or more functions to follow, a game is followed coarsely.
const EXACT_STEPS: (usize, usize) = (2_000_000, 4_000);
const EXACT_FUNCTIONS: usize = 1_000;

impl Uses {
    pub(crate) fn of_project(project: &Project) -> Self {
        let needs = Needs::of(&project.program);
        let scripts =
            project.objects.component_ids().filter(|&id| project.class_of(id).is_some()).count();
        let follow = |is_coarse, (steps, for_each): (usize, usize)| {
            Flow::new(project, &needs, is_coarse, steps + for_each * scripts).follow()
        };
        let is_small = needs.followed(false).len() <= EXACT_FUNCTIONS;
        let exact = is_small.then(|| follow(false, EXACT_STEPS)).filter(|uses| !uses.gave_up);
        let mut uses = exact.unwrap_or_else(|| follow(true, STEPS));
        let saved = saved_uses(project);
        uses.certain.extend(
            saved
                .iter()
                .filter(|one| {
                    one.by.is_some_and(|by| project.objects[by].presence > Presence::Unused)
                })
                .cloned(),
        );
        uses.possible.extend(saved);
        uses.added = needs.added;
        uses.index();
        uses
    }
}
