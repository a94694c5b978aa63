//! Makes objects of a file's records, following prefab instances and variants.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::size::{Sizes, own_size};
use super::{Component, ComponentId, ComponentKind, Object, ObjectId, Objects, Presence, Target};
use crate::error::Error;
use crate::files::FileKind;
use crate::formats::saved::Saved;
use crate::formats::unity::{Content, Instance, Part, Record, SceneFile, Values};
use crate::game::assets::{AssetId, Assets};
use crate::limits::{GAME_PARTS, NESTING};
use crate::source::Place;
use crate::text::slashed;

/// What a file's ids stand for, in one instance of it.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) targets: FxHashMap<i64, Target>,
    pub(super) root: Option<ObjectId>,
}

/// A file's prefab instances by id, each with the id of the first that is just like it.
type Instances = FxHashMap<i64, (i64, Scope)>;

pub(super) struct Unfolder<'a> {
    assets: &'a Assets,
    files: &'a FxHashMap<AssetId, SceneFile>,
    pub(super) made: Objects,
    /// The objects and values made so far, and how many there may be.
    pub(super) parts: usize,
    most_parts: usize,
    sizes: Sizes<'a>,
    presence: Presence,
    /// The files being unfolded, outermost first.
    open: Vec<AssetId>,
    unfolded: FxHashSet<AssetId>,
}

impl<'a> Unfolder<'a> {
    pub(super) fn new(assets: &'a Assets, files: &'a FxHashMap<AssetId, SceneFile>) -> Self {
        let (made, open, unfolded) = Default::default();
        let most_parts = GAME_PARTS.0 + GAME_PARTS.1 * files.values().map(own_size).sum::<usize>();
        let (sizes, presence) = (Sizes::new(assets, files), Presence::Used);
        Self { assets, files, made, presence, open, unfolded, parts: 0, most_parts, sizes }
    }

    /// Also gives the reason for each file that was refused.
    pub(super) fn unfold_all(
        mut self,
        presence: &FxHashMap<AssetId, Presence>,
        with_behaviours: &[AssetId],
    ) -> (Objects, Vec<Error>) {
        let mut order: Vec<_> = self.files.keys().copied().collect();
        order.sort_by_key(|id| (std::cmp::Reverse(presence.get(id)), *id));
        let (mut scopes, mut errors) = (FxHashMap::default(), Vec::new());
        for id in order {
            // A prefab that is only ever inside others has been met there, unless they form a circle.
            self.presence = match presence.get(&id) {
                Some(&presence) => presence,
                None if self.unfolded.contains(&id) => continue,
                None => Presence::Unused,
            };
            let (objects, components) = (self.made.objects.len(), self.made.components.len());
            match self.unfold(id) {
                Ok(scope) => _ = scopes.insert(id, scope),
                Err(cause) => {
                    self.made.objects.truncate(objects);
                    self.made.components.truncate(components);
                    errors.push(Error::data(cause).in_file(&self.assets[id].path));
                }
            }
            self.open.clear();
            if with_behaviours.binary_search(&id).is_ok() {
                let own = (components..self.made.components.len()).map(ComponentId);
                self.made.behaviours.insert(id, own.collect());
            }
        }
        for component in &mut self.made.components {
            component.values = component.values.with_links(&|link| match link {
                Target::Asset(asset, id) => scopes
                    .get(asset)
                    .and_then(|scope| scope.targets.get(id))
                    .unwrap_or(link)
                    .clone(),
                _ => link.clone(),
            });
        }
        (self.made, errors)
    }

    fn unfold(&mut self, asset: AssetId) -> Result<Scope, String> {
        let (path, records) = (&self.assets[asset].path, &self.files[&asset].records);
        if self.open.contains(&asset) {
            return Err(format!("the prefab {} contains itself", slashed(path)));
        }
        if self.open.len() >= NESTING {
            return Err(format!("its prefabs are nested more than the limit of {NESTING} deep"));
        }
        // A scene's like instances are unfolded once, so its size is known only as it goes.
        let size =
            if self.assets[asset].kind == FileKind::Scene { 0 } else { self.sizes.of(asset, 0) };
        if self.parts.saturating_add(size) > self.most_parts {
            let limit = self.most_parts;
            return Err(format!(
                "with its prefabs unfolded, the game passes the limit of {limit} objects and values"
            ));
        }
        self.parts += records.len();
        self.open.push(asset);
        self.unfolded.insert(asset);
        let (first_object, mut scope) = (self.made.objects.len(), Scope::default());

        // Each record gets its target first, since any may refer to one further down.
        for record in records {
            let place = || Place { path: path.clone(), span: record.span };
            let target = match &record.content {
                Content::Object { name, tag, is_active } => {
                    let object = self.add_object(name.clone(), place(), record.is_dangling);
                    self.made.objects[object.0].tag = tag.clone();
                    self.made.objects[object.0].is_active = *is_active;
                    Target::Object(object)
                }
                Content::Component { part, .. } => {
                    Target::Component(self.add_component(self.kind_of(part), place()))
                }
                _ => continue,
            };
            scope.targets.insert(record.id, target);
        }
        let instances = self.add_instances(asset, &mut scope)?;
        for record in records {
            let target = self.stood_for(record, &scope, &instances);
            scope.targets.extend(target.map(|target| (record.id, target)));
        }
        for record in records {
            self.link(record, &scope, &instances, Place { path: path.clone(), span: record.span });
        }
        records.iter().for_each(|record| _ = self.order_children(record, &scope));
        let mut made = (first_object..self.made.objects.len()).map(ObjectId);
        scope.root = made.find(|&object| self.made[object].parent.is_none());
        self.open.pop();
        Ok(scope)
    }

    /// `GetComponentInChildren` takes the first that it meets.
    fn order_children(&mut self, record: &Record, scope: &Scope) -> Option<()> {
        let Content::Transform { children, .. } = &record.content else {
            return None;
        };
        let listed = children.iter().enumerate().rev();
        let ranks: FxHashMap<_, _> =
            listed.filter_map(|(rank, &id)| Some((scope.object(id)?, rank))).collect();
        let own = &mut self.made.objects[scope.object(record.id)?.0].children;
        own.sort_by_key(|child| ranks.get(child).copied().unwrap_or(usize::MAX));
        Some(())
    }

    fn add_instances(&mut self, asset: AssetId, scope: &mut Scope) -> Result<Instances, String> {
        let (file, is_scene) = (&self.files[&asset], self.assets[asset].kind == FileKind::Scene);
        let extended = extended_instances(file);
        let (mut instances, mut twins) = (Instances::default(), FxHashMap::default());
        for record in &file.records {
            let Content::Instance(instance) = &record.content else { continue };
            // A level has hundreds of coins. All but the first keep only their names.
            let first = match is_scene && !extended.contains(&record.id) {
                true => *twins.entry(likeness(instance)).or_insert(record.id),
                false => record.id,
            };
            let prefab =
                self.assets.find(&instance.prefab).filter(|id| self.files.contains_key(id));
            let mut within = match prefab.filter(|_| first == record.id) {
                Some(prefab) => self.unfold(prefab)?,
                None => Scope::default(),
            };
            if within.root.is_none() {
                let renamed = instance.changes.iter().rfind(|change| change.path == "m_Name");
                let name = match renamed.map(|change| &change.value) {
                    Some(Saved::Text(name)) => name.clone(),
                    _ => prefab
                        .and_then(|id| self.assets[id].path.file_stem()?.to_str())
                        .unwrap_or("")
                        .into(),
                };
                let place = Place { path: self.assets[asset].path.clone(), span: record.span };
                within.root = Some(self.add_object(name, place, true));
            }
            if !is_scene {
                // Unity's own way to give the objects of a nested prefab their ids.
                let mixed =
                    |(&id, target): (&i64, &Target)| ((id ^ record.id) & i64::MAX, target.clone());
                self.parts += within.targets.len();
                scope.targets.extend(within.targets.iter().map(mixed));
            }
            instances.insert(record.id, (first, within));
        }
        Ok(instances)
    }

    /// What a transform or a stand-in stands for.
    fn stood_for(
        &mut self,
        record: &Record,
        scope: &Scope,
        instances: &Instances,
    ) -> Option<Target> {
        match record.content {
            Content::Transform { object, .. } => scope.object(object).map(Target::Object),
            Content::StandIn { instance, source, is_transform_or_object } => {
                let (_, within) = instances.get(&instances.get(&instance)?.0)?;
                within.targets.get(&source).cloned().or_else(|| {
                    let root = within.root.filter(|_| is_transform_or_object)?;
                    self.made.objects[root.0].is_opaque = true;
                    Some(Target::Object(root))
                })
            }
            _ => None,
        }
    }

    fn link(
        &mut self,
        record: &Record,
        scope: &Scope,
        instances: &Instances,
        place: Place,
    ) -> Option<()> {
        let (child, parent) = match (&record.content, scope.targets.get(&record.id)) {
            (Content::Component { object, values, .. }, Some(&Target::Component(id))) => {
                values.visit(&mut |_| self.parts += 1);
                self.made.components[id.0].values = self.resolve(values, scope);
                return scope.object(*object).map(|object| self.attach(id, object));
            }
            (&Content::Transform { parent, position, .. }, Some(&Target::Object(object))) => {
                self.made.objects[object.0].position = position;
                self.made.objects[object.0].is_opaque |= record.is_dangling;
                (object, parent)
            }
            (Content::Instance(instance), _) => {
                let (first, within) = instances.get(&record.id)?;
                if *first == record.id {
                    self.apply(instance, within, scope, &place);
                }
                (within.root?, instance.parent)
            }
            _ => return None,
        };
        let parent = scope
            .object(parent)
            .filter(|&one| one != child && self.made[child].parent.is_none())?;
        self.made.objects[child.0].parent = Some(parent);
        self.made.objects[parent.0].children.push(child);
        Some(())
    }

    fn kind_of(&self, part: &Part) -> ComponentKind {
        match part {
            Part::Animator => ComponentKind::Animator,
            Part::Body => ComponentKind::Body,
            Part::Harmless => ComponentKind::Engine,
            Part::Script(guid) => {
                self.assets.find(guid).map_or(ComponentKind::Foreign, ComponentKind::Script)
            }
        }
    }

    fn add_object(&mut self, name: Arc<str>, place: Place, is_opaque: bool) -> ObjectId {
        let ((tag, parent, children, components, position), presence) =
            (Default::default(), self.presence);
        self.made.objects.push(Object {
            name,
            tag,
            is_active: true,
            parent,
            children,
            components,
            position,
            is_opaque,
            presence,
            place,
        });
        ObjectId(self.made.objects.len() - 1)
    }

    pub(super) fn add_component(&mut self, kind: ComponentKind, place: Place) -> ComponentId {
        let (values, presence) = (Saved::default(), self.presence);
        self.made.components.push(Component { object: None, kind, values, presence, place });
        ComponentId(self.made.components.len() - 1)
    }

    pub(super) fn attach(&mut self, component: ComponentId, object: ObjectId) {
        self.made.components[component.0].object = Some(object);
        self.made.objects[object.0].components.push(component);
    }

    pub(super) fn resolve(&self, values: &Values, scope: &Scope) -> Saved<Target> {
        values.with_links(&|link| match link.as_ref().map(|link| (link.id, link.guid.as_deref())) {
            None => Target::Null,
            Some((id, None)) => scope.targets.get(&id).cloned().unwrap_or(Target::Other),
            Some((id, Some(guid))) => match self.assets.find(guid) {
                Some(asset) => Target::Asset(asset, id),
                None => Target::Elsewhere(guid.into()),
            },
        })
    }
}

impl Scope {
    fn object(&self, id: i64) -> Option<ObjectId> {
        if let Some(&Target::Object(object)) = self.targets.get(&id) { Some(object) } else { None }
    }
}

/// All that makes one instance differ from another, but for its name.
fn likeness(instance: &Instance) -> impl std::hash::Hash + Eq {
    let changes: Vec<_> =
        instance.changes.iter().filter(|change| change.path != "m_Name").collect();
    (&instance.prefab, instance.parent, changes, &instance.removed)
}

/// The instances to which the file adds a child or a component.
fn extended_instances(file: &SceneFile) -> FxHashSet<i64> {
    let holders = file.records.iter().filter_map(|record| match &record.content {
        Content::Transform { parent, .. } | Content::Instance(Instance { parent, .. }) => {
            Some(*parent)
        }
        Content::Component { object, .. } => Some(*object),
        _ => None,
    });
    let holders: FxHashSet<_> = holders.collect();
    let stand_ins = file.records.iter().filter(|record| holders.contains(&record.id));
    let instances = stand_ins.filter_map(|record| match record.content {
        Content::StandIn { instance, .. } => Some(instance),
        _ => None,
    });
    instances.collect()
}
