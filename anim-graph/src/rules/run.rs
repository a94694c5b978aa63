//! Runs the rules.

use super::list::with_every_rule;
use super::logic::Analysis;
use super::mender::Mender;
use super::{Check, Definition, Fault, Player, Rule, Wiring, WiringFault, parked};
use crate::graph::Graph;

macro_rules! define_lookup {
    ($($variant:ident $name:literal $module:ident,)*) => {
        impl Rule {
            pub(crate) fn definition(self) -> &'static Definition {
                match self {
                    $(Self::$variant => &super::$module::RULE,)*
                }
            }
        }
    };
}

with_every_rule!(define_lookup);

impl Rule {
    pub(crate) fn is_about_the_check(self) -> bool {
        matches!(self.definition().check, Check::Checker)
    }
}

fn checks() -> impl Iterator<Item = &'static Check> {
    Rule::ALL.iter().map(|rule| &rule.definition().check)
}

pub(crate) fn check_layer(analysis: &Analysis<'_>, player: Option<&Player>) -> Vec<Fault> {
    let mut faults = Vec::new();
    for check in checks().filter(|_| !analysis.layer.is_clip_list) {
        if let Check::Layer(find) = check {
            faults.extend(find(analysis, player));
        }
    }
    if let Some(player) = player {
        let mender = Mender::new(analysis, player);
        for check in checks() {
            if let Check::Played(find) = check {
                faults.extend(find(analysis, player, &mender));
            }
        }
    }
    parked::lower(analysis, player.is_some(), &mut faults);
    faults
}

pub(crate) fn check_graph(graph: &Graph) -> impl Iterator<Item = Fault> {
    checks().flat_map(|check| if let Check::Graph(find) = check { find(graph) } else { Vec::new() })
}

pub(crate) fn check_game(wiring: &Wiring<'_>) -> impl Iterator<Item = WiringFault> {
    checks().flat_map(|check| if let Check::Game(find) = check { find(wiring) } else { Vec::new() })
}
