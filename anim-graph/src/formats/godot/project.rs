//! The few settings of `project.godot` that bear on animation.

#[derive(Debug, Default)]
pub(crate) struct ProjectFile {
    pub(crate) is_godot_3: bool,
    /// In 4.0 alone, At End comes when a looping clip wraps.
    pub(super) ends_at_wrap: bool,
    /// Before 4.2, a tree is inactive unless its scene says otherwise.
    pub(super) trees_start_off: bool,
    /// Each name, with its `res://` path or its `uid://`.
    pub(crate) autoloads: Vec<(String, String)>,
    pub(crate) main_scene: Option<String>,
    /// Downward, in pixels.
    pub(crate) gravity: f64,
}

impl ProjectFile {
    pub(crate) fn read(text: &str) -> Self {
        let (mut project, mut section, mut gravity) = (Self::default(), "", None);
        for line in text.lines().map(str::trim) {
            let Some((key, value)) = line.split_once('=') else {
                section = if line.starts_with('[') { line } else { section };
                continue;
            };
            let value = value.trim().trim_matches('"');
            match (section, key.trim()) {
                ("", "config_version") => project.is_godot_3 = matches!(value, "3" | "4"),
                ("[application]", "config/features") => {
                    project.ends_at_wrap = value.contains("\"4.0\"");
                    project.trees_start_off = project.ends_at_wrap || value.contains("\"4.1\"");
                }
                ("[application]", "run/main_scene") => project.main_scene = Some(value.to_owned()),
                ("[physics]", "2d/default_gravity") => gravity = value.parse().ok(),
                ("[autoload]", name) if !name.starts_with(';') => project
                    .autoloads
                    .push((name.to_owned(), value.trim_start_matches('*').to_owned())),
                _ => {}
            }
        }
        project.trees_start_off |= project.is_godot_3;
        Self {
            gravity: gravity.unwrap_or(if project.is_godot_3 { 98.0 } else { 980.0 }),
            ..project
        }
    }
}
