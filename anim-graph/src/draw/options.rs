use crate::graph::{Layer, StateId};
use crate::layout::View;
use crate::text::{first_few, unknown};

/// What a [`Drawing`](crate::Drawing) shows. By default that is everything, in the places where the
/// engine's editor has it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawOptions {
    /// Show only the ways into and out of this state, by name or by a path such as `Airborne/Jump`.
    pub focus: Option<String>,
    /// Leave the host's controls (launch, resume and reset) out of the controller's graph.
    pub no_host_controls: bool,
    /// Arrange the states afresh, and not as the engine's editor has them.
    pub auto_layout: bool,
}

impl DrawOptions {
    pub(super) fn view(&self, layer: Option<&Layer>) -> Result<View, String> {
        Ok(View {
            focus: self.focus.as_deref().map(|name| find_state(layer, name)).transpose()?,
            hides_host_controls: self.no_host_controls,
            ignores_positions: self.auto_layout,
            ..View::default()
        })
    }
}

/// By its whole path, or else by the end of it.
fn find_state(layer: Option<&Layer>, name: &str) -> Result<StateId, String> {
    let paths: Vec<String> = layer
        .map(|layer| layer.state_ids().map(|state| layer.path(state).join("/")).collect())
        .unwrap_or_default();
    if let Some(index) = paths.iter().position(|path| path == name) {
        return Ok(StateId(index));
    }
    let tail = format!("/{name}");
    let found: Vec<usize> = (0..paths.len()).filter(|&at| paths[at].ends_with(&tail)).collect();
    match found[..] {
        [] => Err(unknown("state", name, paths.iter().map(String::as_str))),
        [index] => Ok(StateId(index)),
        _ => {
            let paths = first_few(found.iter().map(|&index| &paths[index]), ", ");
            Err(format!("more than one state is called `{name}`; give one of: {paths}"))
        }
    }
}
