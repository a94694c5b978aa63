use super::{Export, Plan};
use crate::formats::toml::quoted;
use crate::text::join;

pub(super) fn write(plan: &Plan) -> Export {
    let states = join(plan.states.iter().map(|state| quoted(state.path())), ", ");
    let transitions = plan.pairs.iter().map(|(from, to)| {
        format!(
            "  {{ from = \"{}\", to = \"{to}\", when = \"state == {to}\" }},\n",
            from.name(),
            to = to.name()
        )
    });
    Export {
        text: format!(
            "schema = 1\nstates = [{states}]\n\ntransitions = [\n{}]\n",
            transitions.collect::<String>()
        ),
        feeding: "Add a [clips] table, or give clips with `Graph::with_clips`. Then:

    let mut animator = Animator::new(Graph::from_toml(&text)?);
    let shown = animator.update(dt, step.signals()); // after each step"
            .to_owned(),
    }
}
