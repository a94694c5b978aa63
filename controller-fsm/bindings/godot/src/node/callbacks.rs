//! What the engine calls.

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{Engine, ICharacterBody2D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::PlatformerBody2D;

#[godot_api]
impl ICharacterBody2D for PlatformerBody2D {
    // A script's `_ready` or `_physics_process` would replace this class's own, but not a notification.
    // It comes after the script's `_physics_process`, so input given there counts in the same tick.
    fn on_notification(&mut self, what: Notification) {
        let in_editor = || Engine::singleton().is_editor_hint();
        match what {
            Notification::ENTER_TREE if in_editor() => self.base_mut().set_process_internal(true),
            Notification::INTERNAL_PROCESS if in_editor() => self.refresh_editor(),
            // Before `_ready`, so that a script may turn it off there.
            Notification::ENTER_TREE if !self.base().is_node_ready() => {
                self.base_mut().set_physics_process(true);
            }
            Notification::PHYSICS_PROCESS if !in_editor() => self.tick(),
            Notification::UNPAUSED => {
                self.scripted.drop_presses();
                self.just_unpaused = true;
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings().iter().map(GString::from).collect()
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        self.listed_properties()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        self.get_listed(&property.to_string()).map(|name| name.to_variant())
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        self.set_listed(&property.to_string(), &value)
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.get_listed(&property.to_string()).map(|_| GString::new().to_variant())
    }
}
