use super::assets::AssetId;

/// Where one script's text is kept.
pub(super) struct ScriptFile {
    pub(super) id: AssetId,
    /// In a Godot project, its path from `res://`.
    pub(super) resource: Option<String>,
    /// The offset of its property, if it is in the text of a scene.
    pub(super) built_in_at: Option<usize>,
}
