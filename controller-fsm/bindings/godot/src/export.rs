//! Adds files of moves to an exported game. Godot leaves out what is not a resource, as TOML is not.

use godot::classes::{
    DirAccess, EditorExportPlugin, EditorPlugin, FileAccess, IEditorExportPlugin, IEditorPlugin,
};
use godot::prelude::*;

use crate::moves_file;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct PlatformerEditorPlugin {
    exporter: Option<Gd<PlatformerMovesExporter>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for PlatformerEditorPlugin {
    fn enter_tree(&mut self) {
        let exporter = PlatformerMovesExporter::new_gd();
        self.base_mut().add_export_plugin(&exporter);
        self.exporter = Some(exporter);
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
struct PlatformerMovesExporter {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for PlatformerMovesExporter {
    fn get_name(&self) -> GString {
        "PlatformerMoves".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _debug: bool, _path: GString, _flags: u32) {
        for path in files_of_moves(&"res://".into()) {
            self.base_mut().add_file(&path, &FileAccess::get_file_as_bytes(&path), false);
        }
    }

    // The trait requires these three, which Godot calls only for a plugin that customises resources.

    fn customize_resource(&mut self, _: Gd<Resource>, _path: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _path: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

/// Other TOML files stay out, since they may hold what a game must not ship.
fn files_of_moves(folder: &GString) -> Vec<GString> {
    let Some(mut listing) = DirAccess::open(folder) else { return Vec::new() };
    if listing.file_exists(".gdignore") {
        return Vec::new();
    }
    let mut found: Vec<GString> = (listing.get_files().as_slice().iter())
        .filter(|name| name.to_lower().ends_with(".toml"))
        .map(|name| folder.path_join(name))
        .filter(|path| moves_file::read(path, 1.0).is_ok_and(|file| !file.moves.is_empty()))
        .collect();
    for name in listing.get_directories().as_slice() {
        if !name.begins_with(".") {
            found.extend(files_of_moves(&folder.path_join(name)));
        }
    }
    found
}
