//! A game's objects joined to its scripts, with the engine's own ways of finding one from another.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::assets::{AssetId, Assets};
use super::objects::{ComponentId, ComponentKind, ObjectId, Objects, Target};
use super::scripts::{ClassId, Program};
use crate::formats::godot::ProjectFile;
use crate::formats::saved::Saved;
use crate::graph::Mixer;
use crate::source::{Place, Span};

#[derive(Default)]
pub(crate) struct Project {
    pub(crate) assets: Assets,
    pub(crate) objects: Objects,
    pub(crate) program: Program,
    /// `None` but in a Godot project.
    pub(crate) godot: Option<ProjectFile>,
    classes: FxHashMap<AssetId, ClassId>,
    /// For the name of each class and interface, the scripts that are of it.
    by_kind: FxHashMap<Box<str>, Vec<ComponentId>>,
    by_name: FxHashMap<Arc<str>, Vec<ObjectId>>,
    by_tag: FxHashMap<Arc<str>, Vec<ObjectId>>,
}

impl Project {
    /// `scripts` are the program's, in its order.
    pub(super) fn new(
        assets: Assets,
        objects: Objects,
        program: Program,
        scripts: &[AssetId],
    ) -> Self {
        let classes = scripts
            .iter()
            .enumerate()
            .filter_map(|(index, &id)| Some((id, program.of_script(index)?)));
        let mut project =
            Self { classes: classes.collect(), assets, objects, program, ..Self::default() };
        for id in project.objects.component_ids() {
            for kind in
                project.class_of(id).into_iter().flat_map(|class| project.program.kinds(class))
            {
                project.by_kind.entry(kind.into()).or_default().push(id);
            }
        }
        for id in project.objects.ids() {
            let object = &project.objects[id];
            project.by_name.entry(object.name.clone()).or_default().push(id);
            project.by_tag.entry(object.tag.clone()).or_default().push(id);
        }
        project
    }

    pub(crate) fn place(&self, span: Span) -> Place {
        Place { path: self.program.scripts[span.file].path.clone(), span }
    }

    pub(crate) fn class_of(&self, component: ComponentId) -> Option<ClassId> {
        let ComponentKind::Script(script) = self.objects[component].kind else { return None };
        self.classes.get(&script).copied()
    }

    /// The script on a Godot node.
    pub(crate) fn script_on(&self, node: ObjectId) -> Option<ComponentId> {
        self.objects.components_of(node).find(|&id| self.class_of(id).is_some())
    }

    /// The class of a Godot resource, given what was saved for it.
    pub(crate) fn class_of_saved(&self, values: &Saved<Target>) -> Option<ClassId> {
        let Target::Asset(script, _) = values.link("script")? else { return None };
        self.classes.get(script).copied()
    }

    pub(crate) fn is_godot_3(&self) -> bool {
        self.godot.as_ref().is_some_and(|settings| settings.is_godot_3)
    }

    /// `None` for anything but a Godot animator.
    pub(crate) fn mixer(&self, animator: ComponentId) -> Option<&Mixer> {
        self.assets.graph(self.objects[animator].controller_asset()?)?.mixer.as_ref()
    }

    /// Whether it is a script that may do what no script that we read does.
    pub(crate) fn is_unreadable(&self, component: ComponentId) -> bool {
        match self.objects[component].kind {
            ComponentKind::Script(_) => {
                self.class_of(component).is_none_or(|class| !self.program.is_whole(class))
            }
            kind => kind == ComponentKind::Foreign,
        }
    }

    pub(crate) fn is_a(&self, component: ComponentId, kind: &str) -> bool {
        match self.objects[component].kind {
            ComponentKind::Animator => kind == "Animator",
            ComponentKind::Body => {
                matches!(kind, "Rigidbody2D" | "Rigidbody" | "CharacterController")
            }
            _ => self.class_of(component).is_some_and(|class| self.program.is_a(class, kind)),
        }
    }

    /// The scripts of a class or an interface.
    pub(crate) fn scripts_of(&self, kind: &str) -> &[ComponentId] {
        self.by_kind.get(kind).map_or(&[], Vec::as_slice)
    }

    /// What a call such as `GetComponentInChildren<kind>()` finds from `object`, in its order, and
    /// whether that is sure to be all. `None` for any other call.
    pub(crate) fn get_components(
        &self,
        call: &str,
        object: ObjectId,
        kind: &str,
    ) -> Option<(Vec<ComponentId>, bool)> {
        let rest = call.strip_prefix("Try").unwrap_or(call).strip_prefix("GetComponent")?;
        let objects = &self.objects;
        let searched: Vec<_> = match rest.trim_start_matches('s') {
            "" => vec![object],
            "InChildren" => objects.descendants(object).collect(),
            "InParent" => objects.ancestors(object).collect(),
            _ => return None,
        };
        let all = searched
            .iter()
            .flat_map(|&one| objects.components_of(one))
            .filter(|&one| self.is_a(one, kind));
        let found: Vec<_> = all.take(if rest.starts_with('s') { usize::MAX } else { 1 }).collect();
        // Children and parents can be added as the game runs.
        let is_sure = !found.is_empty() || (rest.is_empty() && !objects[object].is_opaque);
        Some((found, is_sure))
    }

    /// What a call such as `GameObject.FindWithTag(text)` may find. `None` for any other call.
    pub(crate) fn find_objects(&self, call: &str, text: &str) -> Option<&[ObjectId]> {
        let found = match call {
            "Find" => self
                .by_name
                .get(text.rsplit('/').next().unwrap_or(text).trim_end_matches("(Clone)")),
            "FindWithTag" | "FindGameObjectWithTag" | "FindGameObjectsWithTag" => {
                self.by_tag.get(text)
            }
            _ => return None,
        };
        Some(found.map_or(&[], Vec::as_slice))
    }
}

/// Such as `FindObjectOfType` or `FindFirstObjectByType`.
pub(crate) fn finds_by_type(call: &str) -> bool {
    call.starts_with("Find") && call.ends_with("Type")
}
