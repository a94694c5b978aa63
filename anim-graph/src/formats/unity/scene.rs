//! What a scene, a prefab or an asset says of its objects. Most of such a file is tiles, particles and
//! transforms, so the few fields that matter are found by line, and only scripts' values are parsed.

use std::sync::Arc;

use memchr::memmem;

use super::objects::{Objects, Reference};
use super::yaml::{Yaml, scalar, value_of};
use crate::error::Error;
use crate::formats::saved::Saved;
use crate::limits::{PIECE_BYTES, too_large};
use crate::source::{Source, Span};

const GAME_OBJECT: u32 = 1;
const TRANSFORM: u32 = 4;
const RIGIDBODY_2D: u32 = 50;
const RIGIDBODY: u32 = 54;
const ANIMATOR: u32 = 95;
const SCRIPT: u32 = 114;
const CHARACTER_CONTROLLER: u32 = 143;
const RECT_TRANSFORM: u32 = 224;
const PREFAB_INSTANCE: u32 = 1001;

/// Of the engine's own scripts, which have no source in a project, a field that marks each kind that
/// never drives an Animator by itself.
const HARMLESS: [&str; 12] = [
    "m_RaycastTarget:",
    "m_Navigation:",
    "m_UiScaleMode:",
    "m_IgnoreReversedGraphics:",
    "m_ChildAlignment:",
    "m_HorizontalFit:",
    "m_IgnoreLayout:",
    "m_LightType:",
    "m_ShadowGroup:",
    "m_NotificationBehavior:",
    "m_ImpulseDefinition:",
    "m_BoneTransforms:",
];

const SOURCE_KEYS: [&str; 2] = ["m_SourcePrefab", "m_ParentPrefab"];
const DANGLING: &str = "an object here lists a component or a child that the file lacks, so faults \
                        there may be missed; open it in Unity and save it again";

/// `None` is a null reference.
pub(crate) type Values = Saved<Option<Reference>>;

#[derive(Default)]
pub(crate) struct SceneFile {
    pub(crate) records: Vec<Record>,
    /// The guids of the assets that its scripts hold, and so may create or use.
    pub(crate) mentions: Vec<String>,
    /// Where it first lists a component or a child that it lacks.
    pub(crate) dangling: Option<Error>,
}

impl SceneFile {
    /// The guid of each instance's prefab.
    pub(crate) fn prefabs(&self) -> impl Iterator<Item = &str> {
        self.records.iter().filter_map(|record| match &record.content {
            Content::Instance(instance) => Some(&*instance.prefab),
            _ => None,
        })
    }
}

pub(crate) struct Record {
    pub(crate) id: i64,
    pub(crate) span: Span,
    pub(crate) content: Content,
    /// It lists a component or a child that is not in the file.
    pub(crate) is_dangling: bool,
}

pub(crate) enum Content {
    Object {
        name: Arc<str>,
        tag: Arc<str>,
        is_active: bool,
    },
    Transform {
        object: i64,
        parent: i64,
        position: [f64; 2],
        /// Transforms, in the order of the Hierarchy.
        children: Vec<i64>,
    },
    Component {
        object: i64,
        part: Part,
        values: Values,
    },
    Instance(Instance),
    /// Stands for an object within a prefab instance.
    StandIn {
        instance: i64,
        source: i64,
        is_transform_or_object: bool,
    },
}

#[derive(Clone)]
pub(crate) enum Part {
    Animator,
    Body,
    /// By its guid.
    Script(String),
    /// One of the engine's scripts that leaves Animators alone, apart from what its values say.
    Harmless,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    pub(crate) prefab: String,
    pub(crate) parent: i64,
    pub(crate) changes: Vec<Change>,
    pub(crate) removed: Vec<i64>,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Change {
    pub(crate) target: i64,
    /// Such as `moves.Array.data[2].name`.
    pub(crate) path: String,
    pub(crate) value: Values,
}

/// `has_source` says whether a script's guid is that of one in the project.
pub(crate) fn read_scene(
    source: &Source,
    has_source: &dyn Fn(&str) -> bool,
) -> Result<SceneFile, Error> {
    let objects = Objects::split(source)?;
    let mut file = SceneFile::default();
    for (id, class, span) in objects.in_order() {
        let text = &source.text[span.start..span.end];
        let header = text.lines().next().unwrap_or_default();
        // Unity 5.0 did not mark them.
        let is_stand_in = header.trim_end().ends_with("stripped")
            || (text
                .lines()
                .nth(2)
                .is_some_and(|line| line.starts_with("  m_PrefabParentObject:"))
                && text.lines().nth(6).is_none());
        let keys = last_needed(class);
        if span.end == source.text.len()
            && !is_stand_in
            && let Some(key) = keys.first()
            && keys.iter().all(|key| value_of(text, key).is_none())
        {
            return Err(objects.missing(format_args!("`{key}`"), span.start));
        }
        let is_dangling = parts_of(class, text).any(|part| objects.class_of(part).is_none());
        if is_dangling && file.dangling.is_none() {
            file.dangling = Some(source.error(span.start, DANGLING));
        }
        let content = match class {
            _ if is_stand_in => Some(Content::StandIn {
                instance: id_at(text, &["m_PrefabInstance", "m_PrefabInternal"]),
                source: id_at(text, &["m_CorrespondingSourceObject", "m_PrefabParentObject"]),
                is_transform_or_object: matches!(class, GAME_OBJECT | TRANSFORM | RECT_TRANSFORM),
            }),
            GAME_OBJECT => {
                let [name, tag] = ["m_Name", "m_TagString"].map(|key| text_at(text, key).into());
                Some(Content::Object { name, tag, is_active: text_at(text, "m_IsActive") != "0" })
            }
            TRANSFORM | RECT_TRANSFORM => Some(transform(text)),
            ANIMATOR => Some(component(text, Part::Animator, &["m_Enabled", "m_Controller"])),
            RIGIDBODY_2D | RIGIDBODY | CHARACTER_CONTROLLER => {
                Some(component(text, Part::Body, &["m_Mass", "m_GravityScale", "m_BodyType"]))
            }
            SCRIPT => {
                file.mentions.extend(guids_in(text));
                let script = script(text, has_source);
                Some(script.map_err(|cause| source.error(span.start, cause))?)
            }
            PREFAB_INSTANCE => instance(text, &mut file.mentions).map(Content::Instance),
            _ => None,
        };
        let marked = if class == GAME_OBJECT { text.find("m_Name:") } else { None };
        let start = span.start + marked.unwrap_or(header.len() + 1).min(text.len());
        let end = source.text[start..span.end].find('\n').map_or(span.end, |length| start + length);
        file.records.extend(content.map(|content| Record {
            id,
            span: (start..end).into(),
            content,
            is_dangling,
        }));
    }
    Ok(file)
}

/// The last of the fields that are read. An object that ends before it was cut off.
fn last_needed(class: u32) -> &'static [&'static str] {
    match class {
        GAME_OBJECT => &["m_Name"],
        TRANSFORM | RECT_TRANSFORM => &["m_Father"],
        ANIMATOR => &["m_Controller"],
        SCRIPT => &["m_Script"],
        PREFAB_INSTANCE => &SOURCE_KEYS,
        _ => &[],
    }
}

/// The ids of an object's components, or of a transform's children.
fn parts_of(class: u32, text: &str) -> impl Iterator<Item = i64> {
    let list = match class {
        GAME_OBJECT => value_of(text, "m_Component"),
        TRANSFORM | RECT_TRANSFORM => value_of(text, "m_Children"),
        _ => None,
    };
    let items =
        list.unwrap_or_default().lines().skip(1).take_while(|line| line.starts_with("  - "));
    items.filter_map(|item| Some(reference(&item[item.find('{')?..])?.id))
}

/// Every guid in `text`, whether of a reference or of an Addressable.
pub(crate) fn guids_in(text: &str) -> impl Iterator<Item = String> {
    let found =
        ["guid: ", "GUID: "].into_iter().flat_map(|key| memmem::find_iter(text.as_bytes(), key));
    found.filter_map(|at| {
        text[at + "guid: ".len()..].split([',', '}', '\n']).next().map(str::to_owned)
    })
}

/// Such as `{fileID: 1, guid: ab, type: 3}`, which may be wrapped.
fn reference(text: &str) -> Option<Reference> {
    let inside = text.trim_start().strip_prefix('{')?.split('}').next()?;
    let part = |key| inside.split(',').find_map(|part| Some(part.trim().strip_prefix(key)?.trim()));
    let id = part("fileID:")?.parse().ok().filter(|&id| id != 0)?;
    Some(Reference { id, guid: part("guid:").map(str::to_owned) })
}

/// The first of `keys` that is there. Older editors used other names.
fn reference_at(text: &str, keys: &[&str]) -> Option<Reference> {
    reference(keys.iter().find_map(|key| value_of(text, key))?)
}

fn id_at(text: &str, keys: &[&str]) -> i64 {
    reference_at(text, keys).map_or(0, |reference| reference.id)
}

fn text_at(text: &str, key: &str) -> String {
    value_of(text, key).map(scalar).unwrap_or_default()
}

fn transform(text: &str) -> Content {
    let vector = value_of(text, "m_LocalPosition").unwrap_or_default();
    let mut numbers =
        vector.split([',', '}']).map(|part| part.split(':').nth(1)?.trim().parse().ok());
    let listed = value_of(text, "m_Children").unwrap_or_default().lines().skip(1);
    let children = listed.map_while(|line| reference(line.trim_start().strip_prefix('-')?));
    Content::Transform {
        children: children.map(|child| child.id).collect(),
        object: id_at(text, &["m_GameObject"]),
        parent: id_at(text, &["m_Father"]),
        position: [(); 2].map(|()| numbers.next().flatten().unwrap_or(0.0)),
    }
}

fn component(text: &str, part: Part, keys: &[&str]) -> Content {
    let values = keys.iter().filter_map(|&key| {
        let value = value_of(text, key)?;
        let is_link = value.trim_start().starts_with('{');
        Some((
            key.into(),
            if is_link { Saved::Link(reference(value)) } else { Saved::Text(scalar(value).into()) },
        ))
    });
    Content::Component {
        object: id_at(text, &["m_GameObject"]),
        part,
        values: Saved::Map(values.collect()),
    }
}

fn script(text: &str, has_source: &dyn Fn(&str) -> bool) -> Result<Content, String> {
    let guid = reference_at(text, &["m_Script"]).and_then(|script| script.guid);
    let is_own = guid.as_deref().is_some_and(has_source);
    let part = match guid {
        Some(guid) if is_own || !HARMLESS.iter().any(|key| text.contains(key)) => {
            Part::Script(guid)
        }
        _ => Part::Harmless,
    };
    let calls_something = || text.contains("m_MethodName:") || text.contains("m_Transition: 3");
    let is_wanted = is_own || calls_something();
    if is_wanted && text.len() > PIECE_BYTES {
        return Err(format!("this object {}", too_large(PIECE_BYTES)));
    }
    let Content::Component { object, part, mut values } = component(text, part, &["m_Enabled"])
    else {
        return Err("this is not a script".to_owned());
    };
    // The script's own values come after those that every script has.
    let own = ["m_EditorClassIdentifier", "m_Name"].iter().find_map(|key| value_of(text, key));
    let own = own.and_then(|rest| rest.split_once('\n')).map_or("", |(_, own)| own);
    if is_wanted && !own.trim().is_empty() {
        // Unity closes text that ends in a line break with a quote in the margin, which YAML forbids.
        let own = own.replace("\n'", &format!("\n{:64}'", ""));
        let tree =
            Yaml::parse(&own).map_err(|(_, cause)| format!("{cause}: the file is damaged"))?;
        if let Saved::Map(entries) = &mut values {
            entries.extend(tree.entries().map(|(key, value)| (key.into(), saved(value))));
        }
    }
    Ok(Content::Component { object, part, values })
}

fn saved(yaml: &Yaml<'_>) -> Values {
    match (yaml, yaml.get("fileID").and_then(Yaml::text)) {
        (Yaml::Text(text), _) => Saved::Text((&**text).into()),
        (Yaml::List(items), _) => Saved::List(items.iter().map(saved).collect()),
        (Yaml::Map(_), None) => {
            Saved::Map(yaml.entries().map(|(key, value)| (key.into(), saved(value))).collect())
        }
        (Yaml::Map(_), Some(id)) => {
            let guid = yaml.get("guid").and_then(Yaml::text).map(str::to_owned);
            Saved::Link(id.parse().ok().filter(|&id| id != 0).map(|id| Reference { id, guid }))
        }
    }
}

/// `None` for the record that older editors keep in the prefab itself.
fn instance(text: &str, mentions: &mut Vec<String>) -> Option<Instance> {
    const PLACEMENT: [&str; 5] = ["m_Local", "m_RootOrder", "m_Anchor", "m_SizeDelta", "m_Pivot"];
    let prefab = reference_at(text, &SOURCE_KEYS)?.guid?;
    let changes = text.split("- target:").skip(1).filter_map(|entry| {
        let path = value_of(entry, "propertyPath")?;
        if PLACEMENT.iter().any(|prefix| path.trim_start().starts_with(prefix)) {
            return None;
        }
        let value = match reference_at(entry, &["objectReference"]) {
            Some(link) => {
                mentions.extend(link.guid.clone());
                Saved::Link(Some(link))
            }
            None => Saved::Text(text_at(entry, "value").into()),
        };
        Some(Change { target: reference(entry)?.id, path: scalar(path), value })
    });
    let changes = changes.collect();
    let removed = ["m_RemovedComponents", "m_RemovedGameObjects"].into_iter().flat_map(|key| {
        let list = value_of(text, key).and_then(|rest| rest.split(" m_").next());
        list.into_iter().flat_map(|list| list.split("- ").filter_map(reference))
    });
    let (parent, removed) =
        (id_at(text, &["m_TransformParent"]), removed.map(|one| one.id).collect());
    Some(Instance { prefab, parent, changes, removed })
}
