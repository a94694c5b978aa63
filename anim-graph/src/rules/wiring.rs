//! What the rules about names and wiring share. They look at a whole game, since one line of a script
//! can reach many graphs, and one clip many objects.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::logic::Analysis;
use super::{Fault, Severity};
use crate::game::Game;
use crate::game::assets::AssetId;
use crate::game::objects::{ComponentId, Presence};
use crate::game::uses::Use;
use crate::graph::{Graph, Node};
use crate::source::{Place, Span};

pub(crate) struct Wiring<'a> {
    pub(super) game: &'a Game,
    /// The controllers among the files checked.
    checked: FxHashSet<AssetId>,
    /// Those on an object that is sure to be in the game.
    pub(super) used: FxHashSet<AssetId>,
}

/// A fault with its own place, which need not be in a graph.
pub(crate) struct WiringFault {
    pub(crate) fault: Fault,
    /// With its label.
    pub(crate) place: (Place, String),
    /// A controller that it is about, or whose override it is about.
    pub(crate) controller: Option<AssetId>,
}

/// A name that is asked of an animator in vain.
pub(super) struct Miss<'a> {
    pub(super) name: String,
    /// Where it is asked for.
    pub(super) place: Place,
    pub(super) call: Option<&'a Use>,
    pub(super) animator: ComponentId,
    pub(super) controller: AssetId,
    pub(super) graph: &'a Graph,
}

impl<'a> Wiring<'a> {
    pub(crate) fn new(game: &'a Game, checked: FxHashSet<AssetId>) -> Self {
        let animators = game.project.objects.animators().map(|id| &game.project.objects[id]);
        let used = animators.filter(|one| one.presence == Presence::Used);
        Self { game, checked, used: used.filter_map(|one| one.controller_asset()).collect() }
    }

    pub(super) fn is_checked(&self, controller: AssetId) -> bool {
        [controller, self.game.project.assets.base(controller)]
            .iter()
            .any(|one| self.checked.contains(one))
    }

    pub(super) fn is_present(&self, component: ComponentId) -> bool {
        let component = &self.game.project.objects[component];
        // A prefab that nothing is seen to use, beside one that is used, is likely an old copy.
        let is_spare = || {
            component.controller_asset().is_some_and(|controller| self.used.contains(&controller))
        };
        component.presence == Presence::Used
            || (component.presence == Presence::Possible && !is_spare())
    }

    /// Each checked controller that is in the game, with its graph and its animators.
    pub(super) fn held(&self) -> impl Iterator<Item = (AssetId, &'a Graph, Vec<ComponentId>)> {
        let (game, assets) = (self.game, &self.game.project.assets);
        assets.controllers().into_iter().filter(|&id| self.is_checked(id)).filter_map(move |id| {
            let holders = game.holders(id).iter().copied();
            let holders: Vec<_> = holders.filter(|&one| self.is_present(one)).collect();
            Some((id, assets.graph(id)?, holders)).filter(|(.., holders)| !holders.is_empty())
        })
    }

    /// The calls that the game is seen to make on animators that are all known, with those in the game.
    pub(super) fn calls(&self) -> impl Iterator<Item = (&'a Use, Vec<ComponentId>)> {
        let traced = self.game.uses.certain.iter().filter(|call| !call.is_untraced);
        traced.filter(|call| call.by.is_none_or(|by| self.is_present(by))).filter_map(|call| {
            let present = call.animators.iter().copied().filter(|&one| self.is_present(one));
            Some((call, present.collect::<Vec<_>>())).filter(|(_, all)| !all.is_empty())
        })
    }

    /// Each of these animators with each graph that it may have. `None` unless all are known.
    pub(super) fn graphs_of(
        &self,
        animators: &[ComponentId],
    ) -> Option<Vec<(ComponentId, AssetId, &'a Graph)>> {
        let mut graphs = Vec::new();
        for &animator in animators {
            for &controller in self.game.controllers_of(animator)? {
                graphs.push((animator, controller, self.game.project.assets.graph(controller)?));
            }
        }
        Some(graphs)
    }

    /// The calls for which no name that they may have `fits` any graph that they may reach. Also the
    /// places of those for which one does.
    pub(super) fn misses(
        &self,
        is_wanted: impl Fn(&Use) -> bool,
        fits: impl Fn(&Use, &Graph) -> bool,
    ) -> (Vec<Miss<'a>>, FxHashSet<(Place, String)>) {
        let (mut misses, mut hits) = (Vec::new(), FxHashSet::default());
        for (call, animators) in self.calls().filter(|(call, _)| is_wanted(call)) {
            let (Some(name), Some(graphs)) = (call.names.first(), self.graphs_of(&animators))
            else {
                continue;
            };
            let place = call.named_at.as_ref().unwrap_or(&call.place);
            if call.names.iter().any(|name| name.is_any())
                || graphs.iter().any(|&(.., graph)| fits(call, graph))
            {
                hits.extend(call.names.iter().map(|name| (place.clone(), name.to_string())));
                continue;
            }
            let graphs = graphs.into_iter().filter(|&(_, one, _)| self.is_checked(one));
            misses.extend(graphs.map(|(animator, controller, graph)| Miss {
                name: name.to_string(),
                place: place.clone(),
                call: Some(call),
                animator,
                controller,
                graph,
            }));
        }
        // A shared part that this kind of object has no use for is often left on it, turned off.
        let objects = &self.game.project.objects;
        misses.retain(|miss| {
            !(miss.call.and_then(|call| call.by).is_some_and(|by| objects.starts_off(by))
                && hits.contains(&(miss.place.clone(), miss.name.clone())))
        });
        (misses, hits)
    }

    /// One list for each cause: the misses of one name that share a place or a graph.
    pub(super) fn by_cause(&self, mut misses: Vec<Miss<'a>>) -> Vec<Vec<Miss<'a>>> {
        misses.sort_by(|a, b| (&a.place, a.controller).cmp(&(&b.place, b.controller)));
        let mut sets = UnionFind::new(misses.len());
        let (mut by_place, mut by_graph) = (FxHashMap::default(), FxHashMap::default());
        for (index, miss) in misses.iter().enumerate() {
            let base = self.game.project.assets.base(miss.controller);
            sets.union(index, *by_place.entry((&miss.name, &miss.place)).or_insert(index));
            sets.union(index, *by_graph.entry((&miss.name, base)).or_insert(index));
        }
        let mut causes: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (index, miss) in misses.into_iter().enumerate() {
            causes.entry(sets.find_mut(index)).or_default().push(miss);
        }
        causes.into_values().collect()
    }

    /// Joins the causes that `key` finds alike, where there are so many that one thing must lie behind
    /// them, such as a script that is missing or has the wrong Animator.
    pub(super) fn merged<K: Ord>(
        causes: Vec<Vec<Miss<'a>>>,
        key: impl Fn(&[Miss<'a>]) -> Option<K>,
    ) -> Vec<Vec<Miss<'a>>> {
        const MANY: usize = 4;
        let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
        causes.into_iter().for_each(|cause| alike.entry(key(&cause)).or_default().push(cause));
        let join = |(key, causes): (Option<K>, Vec<Vec<_>>)| match key {
            Some(_) if causes.len() >= MANY => vec![causes.into_iter().flatten().collect()],
            _ => causes,
        };
        alike.into_iter().flat_map(join).collect()
    }

    /// The states that the scripts can lead these animators into.
    pub(super) fn entered(
        &self,
        controller: AssetId,
        graph: &'a Graph,
        animators: &[ComponentId],
    ) -> Vec<&'a Node> {
        let uses = self.game.uses_on(controller, animators);
        let of_layer = |layer| {
            let analysis = Analysis::new(graph, layer, &uses);
            let entered = layer.state_ids().filter(|&state| analysis.is_entered(state));
            entered.map(|state| &layer[state]).collect::<Vec<_>>()
        };
        graph.layers.iter().flat_map(of_layer).collect()
    }

    /// For a line or a clip that works on other objects. It may be guarded by what kind of object it is,
    /// or this one may be an old copy, so it is a warning only of one that is surely in the game and on,
    /// and that its own script drives.
    pub(super) fn shared(&self, fault: Fault, cause: &[Miss<'_>], assumption: &str) -> Fault {
        let objects = &self.game.project.objects;
        let is_sure = |miss: &Miss<'_>| {
            let animator = &objects[miss.animator];
            let around = || animator.object.into_iter().flat_map(|id| objects.ancestors(id));
            let driver = miss.call.and_then(|call| objects[call.by?].object);
            let is_own =
                |driver| around().any(|id| id == driver || objects[driver].parent == Some(id));
            animator.presence == Presence::Used
                && around().all(|id| objects[id].is_active)
                && driver.is_none_or(is_own)
        };
        let severity = if cause.iter().any(is_sure) { Severity::Warning } else { Severity::Note };
        Fault { severity, ..fault.assuming(assumption) }
    }

    /// Gives a fault the name and the first place of its misses. Each graph, with the span and label
    /// from `in_graph`, each other place and each object is related.
    pub(super) fn report(
        &self,
        mut fault: Fault,
        cause: &[Miss<'a>],
        in_graph: impl Fn(&Miss<'a>) -> (Span, String),
    ) -> WiringFault {
        let first = &cause[0];
        let graphs = cause.iter().map(|miss| {
            let (span, label) = in_graph(miss);
            (self.in_graph(miss.controller, span), label)
        });
        let helpers = cause.iter().filter_map(|miss| miss.call);
        let helpers = helpers.filter(|call| call.named_at.is_some());
        let places =
            cause.iter().map(|miss| (miss.place.clone(), format!("`{}` here too", miss.name)));
        let places = places.chain(helpers.map(|call| (call.place.clone(), "by this call".into())));
        let objects = cause.iter().map(|miss| {
            let label = format!(
                "{} has {}",
                self.object_name(miss.animator),
                self.file_name(miss.controller)
            );
            (self.game.project.objects[miss.animator].place.clone(), label)
        });
        let mut seen = FxHashSet::from_iter([first.place.clone()]);
        let related = graphs.chain(places).chain(objects);
        fault.related.extend(related.filter(|(place, _)| seen.insert(place.clone())));
        fault.name = Some(first.name.clone());
        let is_used =
            |miss: &Miss<'_>| self.game.project.objects[miss.animator].presence == Presence::Used;
        if fault.severity == Severity::Error && !cause.iter().any(is_used) {
            fault = fault.assumed("a scene that was not read has this object");
        }
        let label = format!("on {}", self.object_names(cause));
        WiringFault {
            fault,
            place: (first.place.clone(), label),
            controller: Some(first.controller),
        }
    }

    pub(super) fn in_graph(&self, controller: AssetId, span: Span) -> Place {
        let assets = &self.game.project.assets;
        Place { path: assets[assets.base(controller)].path.clone(), span }
    }

    pub(super) fn file_name(&self, asset: AssetId) -> String {
        let path = &self.game.project.assets[asset].path;
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn object_name(&self, component: ComponentId) -> &'a str {
        let objects = &self.game.project.objects;
        objects[component].object.map_or("an object", |object| &objects[object].name)
    }

    pub(super) fn object_names(&self, cause: &[Miss<'_>]) -> String {
        first_and_others(cause.iter().map(|miss| self.object_name(miss.animator).to_owned()))
    }

    pub(super) fn graph_names(&self, cause: &[Miss<'_>]) -> String {
        let assets = &self.game.project.assets;
        first_and_others(cause.iter().map(|miss| self.file_name(assets.base(miss.controller))))
    }
}

/// The names of a cause's misses, each once.
pub(super) fn names_of(cause: &[Miss<'_>]) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let names = cause.iter().map(|miss| &miss.name).filter(|&name| seen.insert(name));
    names.map(|name| format!("`{name}`")).collect()
}

/// Such as `Bat`, `Bat and Crab` or `Bat and 3 others`.
fn first_and_others(names: impl Iterator<Item = String>) -> String {
    let mut seen = FxHashSet::default();
    let names: Vec<_> = names.filter(|name| seen.insert(name.clone())).collect();
    match &names[..] {
        [first, _, _, ..] => format!("{first} and {} others", names.len() - 1),
        few => few.join(" and "),
    }
}
