//! Writes Unity's prefabs and scenes. The library's unit tests use it too.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub(crate) fn guid(file: &str) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(file)).repeat(2)
}

/// To an object of another file.
pub(crate) fn link(file: &str, id: i64) -> String {
    format!("{{fileID: {id}, guid: {}, type: 3}}", guid(file))
}

/// The path and the text of a file in `Assets`, and those of its `.meta`.
pub(crate) fn asset(file: &str, text: &str) -> [(String, String); 2] {
    let meta = format!("fileFormatVersion: 2\nguid: {}\n", guid(file));
    [(format!("Assets/{file}"), text.to_owned()), (format!("Assets/{file}.meta"), meta)]
}

pub(crate) fn yaml(objects: &[String]) -> String {
    format!("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n{}", objects.concat())
}

/// Its transform has the next id. `parent` is that of another transform, or 0.
pub(crate) fn object(id: i64, name: &str, parent: i64) -> String {
    let transform = id + 1;
    format!(
        "--- !u!1 &{id}\nGameObject:\n  m_Component:\n  - component: {{fileID: {transform}}}\n  \
         m_Name: {name}\n  m_TagString: Untagged\n\
         --- !u!4 &{transform}\nTransform:\n  m_GameObject: {{fileID: {id}}}\n  \
         m_Father: {{fileID: {parent}}}\n"
    )
}

pub(crate) fn animator(id: i64, object: i64, controller: &str) -> String {
    format!(
        "--- !u!95 &{id}\nAnimator:\n  m_GameObject: {{fileID: {object}}}\n  m_Enabled: 1\n  \
         m_Controller: {}\n",
        link(controller, 9_100_000)
    )
}

/// `values` are lines of YAML, indented by two.
pub(crate) fn script(id: i64, object: i64, file: &str, values: &str) -> String {
    format!(
        "--- !u!114 &{id}\nMonoBehaviour:\n  m_GameObject: {{fileID: {object}}}\n  m_Enabled: 1\n  \
         m_Script: {}\n  m_Name: \n  m_EditorClassIdentifier: \n{values}",
        link(file, 11_500_000)
    )
}

/// Each change is an id in the prefab, a path and a value, which may be a reference.
pub(crate) fn instance(
    id: i64,
    prefab: &str,
    parent: i64,
    changes: &[(i64, &str, &str)],
) -> String {
    let changes = changes.iter().map(|&(target, path, value)| {
        let (text, reference) =
            if value.starts_with('{') { ("", value) } else { (value, "{fileID: 0}") };
        format!(
            "    - target: {}\n      propertyPath: {path}\n      value: {text}\n      \
             objectReference: {reference}\n",
            link(prefab, target)
        )
    });
    format!(
        "--- !u!1001 &{id}\nPrefabInstance:\n  m_Modification:\n    \
         m_TransformParent: {{fileID: {parent}}}\n    m_Modifications:\n{}    \
         m_RemovedComponents: []\n  m_SourcePrefab: {}\n",
        changes.collect::<String>(),
        link(prefab, 100_100_000)
    )
}
