//! Reads a Godot project's scenes. A node is an object, and its script and its class are components.

mod nodes;
mod survey;
mod unread;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use nodes::Connection;
pub(crate) use nodes::{MixerLinks, Nodes};
use rustc_hash::FxHashMap;
use survey::Survey;
pub(in crate::game) use unread::unread_bases;

use super::{Component, ComponentId, ComponentKind, Object, ObjectId, Objects, Presence, Target};
use crate::error::Error;
use crate::files::FileKind;
use crate::formats::godot::{self, File, Index, Library, Link, MixerKey, Scene};
use crate::formats::saved::Saved;
use crate::game::Unread;
use crate::game::assets::{AssetId, Assets, Controller};
use crate::game::script_file::ScriptFile;
use crate::graph::Graph;
use crate::limits::GAME_PARTS;
use crate::source::{Place, Span};
use crate::text::listed;

const BODIES: &str = "CharacterBody2D KinematicBody2D RigidBody2D";
/// Those whose saved values a character's scripts may depend on.
const SENSORS: &str = "Timer RayCast2D ShapeCast2D Area2D";

pub(crate) struct GodotGame {
    pub(crate) objects: Objects,
    pub(crate) index: Index,
    /// For each scene, and each resource with a state machine, by its absolute path.
    pub(crate) graphs: FxHashMap<PathBuf, Result<SceneGraph, Error>>,
    pub(in crate::game) scripts: Vec<ScriptFile>,
    pub(crate) unread: Vec<Unread>,
}

/// All that one file declares or reshapes.
#[derive(Clone)]
pub(crate) struct SceneGraph {
    pub(crate) graph: Arc<Graph>,
    /// The files that its spans point into.
    pub(crate) paths: Vec<Arc<Path>>,
    /// Each node's own graph, with that node's layers in this one.
    pub(crate) mixers: Vec<(AssetId, Range<usize>)>,
}

struct Builder<'a> {
    assets: &'a mut Assets,
    survey: &'a Survey,
    library: &'a Library<'a>,
    made: Objects,
    controllers: FxHashMap<MixerKey, AssetId>,
    /// The first graph of each node, by the section that declares it.
    declared: FxHashMap<(usize, usize), AssetId>,
    built_in: FxHashMap<Place, AssetId>,
}

impl GodotGame {
    pub(crate) fn read(assets: &mut Assets, root: &Path, note_file: &(dyn Fn() + Sync)) -> Self {
        let (mut survey, files) = (Survey::of(assets, root, note_file), assets.files.clone());
        let parsed = survey
            .entries
            .iter_mut()
            .enumerate()
            .filter_map(|(at, entry)| Some((at, entry.parsed.take()?)));
        let parsed: Vec<_> = parsed.collect();
        let library = Library::new(&files, &survey.index);
        let mut opened: Vec<_> = parsed
            .into_iter()
            .map(|(at, file)| (at, library.add(survey.entries[at].absolute.clone(), file)))
            .collect();
        let parts = |file: &Rc<File>| {
            let mut parts: Vec<_> =
                file.instanced_only(&library).iter().filter_map(|path| survey.at(path)).collect();
            parts.sort_unstable();
            parts
        };
        let instanced = opened
            .iter()
            .filter_map(|(at, file)| Some((*at, parts(file.as_ref().ok()?))))
            .collect();
        let presence = survey.presence(&instanced);
        // A node's graph in the scene that declares it is the base of any other, so it has to come first.
        let depths = depths(&instanced);
        opened.sort_by_key(|(at, _)| depths.get(at));
        let (made, controllers, declared, built_in) = Default::default();
        let mut builder = Builder {
            assets,
            survey: &survey,
            library: &library,
            made,
            controllers,
            declared,
            built_in,
        };
        let (mut graphs, mut unread, mut roots) =
            (FxHashMap::default(), Vec::new(), FxHashMap::default());
        let most_objects = GAME_PARTS.0 + GAME_PARTS.1 * opened.len();
        for (at, file) in opened {
            let (entry, first) = (&survey.entries[at], ObjectId(builder.made.objects.len()));
            let graph = file.and_then(|file| match library.nodes_unfolded() > most_objects {
                true => Err(Error::data(format_args!(
                    "with their instances, the scenes pass the limit of {most_objects} nodes"
                ))
                .in_file(&builder.assets[entry.id].path)),
                false => builder.add_file(&file, presence.by_entry[at]),
            });
            roots.extend((builder.made.objects.len() > first.0).then_some((at, first)));
            let refusal = graph.as_ref().err().cloned();
            unread.extend(refusal.map(if entry.is_addon() {
                Unread::Skipped
            } else {
                Unread::Refused
            }));
            // A broken scene in an addon is only listed, unless it has a state machine.
            if graph.is_ok() || !entry.is_addon() {
                graphs.insert(entry.absolute.clone(), graph);
            }
        }
        // A resource with no state machine, such as a library of clips, is opened only when it is used.
        for (path, error) in library.damaged() {
            let is_addon = survey.at(&path).is_some_and(|at| survey.entries[at].is_addon());
            if !is_addon && !graphs.contains_key(&path) {
                unread.push(Unread::Refused(error.clone()));
                graphs.insert(path, Err(error));
            }
        }
        unread.extend(survey.damage.clone().map(Unread::Refused));
        unread.extend(library.absent().into_iter().map(Unread::Skipped));
        unread.extend(survey.unread(&files, root));
        builder.add_autoloads(&roots);
        builder.name_users_of_resources(&mut graphs);
        let is_wanted = |&(at, entry): &(usize, &survey::Entry)| {
            builder.assets[entry.id].kind != FileKind::Godot
                && (!entry.is_addon() || presence.reached[at] || entry.class_name.is_some())
        };
        let own = survey.entries.iter().enumerate().filter(is_wanted);
        let mut scripts: Vec<_> = own
            .map(|(_, entry)| ScriptFile {
                id: entry.id,
                resource: Some(entry.resource.clone()),
                built_in_at: None,
            })
            .collect();
        let mut built_in: Vec<_> = builder.built_in.into_iter().collect();
        built_in.sort();
        scripts.extend(built_in.into_iter().map(|(place, id)| ScriptFile {
            id,
            resource: Some(format!("res://{}::{}", place.path.display(), place.span.start)),
            built_in_at: Some(place.span.start),
        }));
        let objects = Objects { is_complete: true, ..builder.made };
        drop(library);
        Self { objects, index: survey.index, graphs, scripts, unread }
    }
}

/// How many levels of scenes each holds. A cycle ends where it closes.
fn depths(instanced: &FxHashMap<usize, Vec<usize>>) -> FxHashMap<usize, usize> {
    let mut depths: FxHashMap<_, _> = instanced.keys().map(|&at| (at, 0)).collect();
    for _ in 0..crate::limits::NESTING {
        let below = |parts: &Vec<usize>| {
            parts.iter().filter_map(|part| depths.get(part)).map(|depth| depth + 1).max()
        };
        depths = instanced.iter().map(|(&at, parts)| (at, below(parts).unwrap_or(0))).collect();
    }
    depths
}

impl Builder<'_> {
    fn add_file(&mut self, file: &Rc<File>, presence: Presence) -> Result<SceneGraph, Error> {
        let mut scene = Scene::of(self.library, file)?;
        let read = godot::read_file(self.library, file, &scene)?;
        let mixers = scene.nodes().filter(|&node| scene.mixer_kind(node).is_some());
        let controllers: FxHashMap<_, _> = mixers
            .map(|node| Ok((node, self.controller(&scene, node)?)))
            .collect::<Result<_, Error>>()?;
        let first = self.made.objects.len();
        for node in scene.nodes() {
            self.add_node(&scene, node, first, presence);
            if let Some(&controller) = controllers.get(&node) {
                self.add_mixer(&scene, node, first, controller);
            }
        }
        let nodes = &mut self.made.nodes;
        if let Some(root) = scene.hierarchy.members.first().filter(|_| presence == Presence::Used) {
            nodes.roots.insert(root.name.clone(), ObjectId(first));
        }
        nodes.connections.extend(std::mem::take(&mut scene.connections).into_iter().map(|one| {
            Connection {
                from: ObjectId(first + one.from),
                signal: one.signal,
                to: ObjectId(first + one.to),
                method: one.method,
            }
        }));
        nodes.hierarchy.append(scene.hierarchy);
        let mixers =
            read.mixers.iter().map(|(node, layers)| (controllers[node], layers.clone())).collect();
        Ok(SceneGraph { paths: read.paths(), graph: read.graph.into(), mixers })
    }

    fn controller(&mut self, scene: &Scene, node: usize) -> Result<AssetId, Error> {
        let key = scene.mixer_key(node);
        if let Some(&known) = self.controllers.get(&key) {
            return Ok(known);
        }
        let (read, animations) = godot::read_mixer(self.library, scene, node)?;
        for animation in animations {
            if self.assets.find(&animation.key()).is_none() {
                self.assets.add_clip(animation.place().path, animation.key(), animation.read());
            }
        }
        let (paths, base) = (read.paths(), self.declared.get(&key.declaration()).copied());
        let (path, node) = (paths[0].clone(), scene.hierarchy.members[node].name.clone());
        let id = self.assets.add_controller(
            path,
            Controller::Mixer { graph: read.graph.into(), node, paths, base },
        );
        self.declared.entry(key.declaration()).or_insert(id);
        self.controllers.insert(key, id);
        Ok(id)
    }

    /// `first` is the object of the scene's root.
    fn add_node(&mut self, scene: &Scene, node: usize, first: usize, presence: Presence) {
        let (member, class, id) =
            (&scene.hierarchy.members[node], scene.class(node), ObjectId(first + node));
        let has_script = scene.has_script(node);
        let values = match has_script || listed(SENSORS, class) {
            true => self.resolved(&scene.values(self.library, node), first),
            false => Saved::default(),
        };
        let is_player = |name: &str| name.eq_ignore_ascii_case("player");
        let is_player = is_player(&member.name) || scene.groups(node).any(is_player);
        let parent = member.parent.map(|parent| ObjectId(first + parent));
        let position = ["x", "y"]
            .map(|axis| values.get("position").and_then(|at| at.number(axis)).unwrap_or(0.0));
        self.made.objects.push(Object {
            name: member.name.clone(),
            tag: if is_player { "Player" } else { "" }.into(),
            is_active: true,
            parent,
            children: Vec::new(),
            components: Vec::new(),
            position,
            is_opaque: member.is_opaque,
            presence,
            place: scene.place(node),
        });
        parent.inspect(|parent| self.made.objects[parent.0].children.push(id));
        self.made.nodes.classes.push(class.into());
        for group in scene.groups(node).filter(|_| presence > Presence::Unused) {
            self.made.nodes.groups.entry(group.to_owned()).or_default().push(id);
        }
        if listed(BODIES, class) {
            self.attach(id, ComponentKind::Body, Saved::default());
        }
        match values.link("script") {
            Some(&Target::Asset(script, _)) => {
                _ = self.attach(id, ComponentKind::Script(script), values)
            }
            _ if has_script => _ = self.attach(id, ComponentKind::Foreign, values),
            _ if listed(SENSORS, class) => _ = self.attach(id, ComponentKind::Engine, values),
            _ => {}
        }
    }

    fn add_mixer(&mut self, scene: &Scene, node: usize, first: usize, controller: AssetId) {
        let values = Component::animator_values(controller, scene.is_active(self.library, node));
        let (object, members) = (|node| ObjectId(first + node), &scene.hierarchy.members);
        let owner = members[node].owner.map(|owner| format!("{}/", members[owner].name));
        let links = MixerLinks {
            name: owner.unwrap_or_default() + &members[node].name,
            track_root: scene.track_root(node).map(object),
            clip_holder: scene.clip_holder(node).ok().map(object),
            expression_base: scene.expression_base(node).map(object),
            autoplay: scene.autoplay(node).map(str::to_owned),
        };
        let animator = self.attach(object(node), ComponentKind::Animator, values);
        self.made.nodes.mixers.insert(animator, links);
    }

    fn attach(
        &mut self,
        object: ObjectId,
        kind: ComponentKind,
        values: Saved<Target>,
    ) -> ComponentId {
        let (id, holder) =
            (ComponentId(self.made.components.len()), &mut self.made.objects[object.0]);
        holder.components.push(id);
        let (presence, place) = (holder.presence, holder.place.clone());
        self.made.components.push(Component {
            object: Some(object),
            kind,
            values,
            presence,
            place,
        });
        id
    }

    fn resolved(&mut self, values: &Saved<Link>, first: usize) -> Saved<Target> {
        values.visit(&mut |value| {
            if let Saved::Link(Link::BuiltIn(place)) = value {
                let script = || self.assets.add(place.path.clone(), FileKind::GdScript);
                self.built_in.entry(place.clone()).or_insert_with(script);
            }
        });
        values.with_links(&|link| match link {
            Link::Null => Target::Null,
            Link::Node(node) => Target::Object(ObjectId(first + node)),
            Link::File(path) => self
                .survey
                .at(path)
                .map_or(Target::Other, |at| Target::Asset(self.survey.entries[at].id, 0)),
            Link::BuiltIn(place) => Target::Asset(self.built_in[place], 0),
            Link::Unread => Target::Other,
        })
    }

    /// `roots` has the root of each scene, by entry.
    fn add_autoloads(&mut self, roots: &FxHashMap<usize, ObjectId>) {
        for (name, path) in &self.survey.index.project.autoloads {
            let Some(at) = self.survey.named(path).next() else { continue };
            let script = self.survey.entries[at].id;
            if let Some(&root) = roots.get(&at) {
                self.made.nodes.autoloads.insert(name.clone(), root);
            } else if self.assets[script].kind != FileKind::Godot {
                let id = ObjectId(self.made.nodes.hierarchy.add_root(name));
                let (tag, parent, children, components, position) = Default::default();
                self.made.objects.push(Object {
                    name: (**name).into(),
                    tag,
                    is_active: true,
                    parent,
                    children,
                    components,
                    position,
                    is_opaque: false,
                    presence: Presence::Used,
                    place: Place { path: self.assets[script].path.clone(), span: Span::default() },
                });
                self.attach(id, ComponentKind::Script(script), Saved::default());
                self.made.nodes.classes.push("Node".into());
                self.made.nodes.autoloads.insert(name.clone(), id);
            }
        }
    }

    /// Gives a machine that is a file of its own the trees that use it.
    fn name_users_of_resources(&self, graphs: &mut FxHashMap<PathBuf, Result<SceneGraph, Error>>) {
        for id in self.assets.controllers() {
            let Ok(Controller::Mixer { paths, .. }) = self.assets.controller(id) else { continue };
            for path in
                paths.iter().filter(|path| path.extension().is_some_and(|one| one == "tres"))
            {
                if let Some(Ok(resource)) = graphs.get_mut(&self.assets.files.absolute(path)) {
                    resource.mixers.push((id, 0..resource.graph.layers.len()));
                }
            }
        }
    }
}
