//! The properties that come and go with the moves: a clip for each state, and an action for each button.

use std::collections::BTreeMap;

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::PlatformerBody2D;

const CLIPS: &str = "animation_clips/";
const BUTTONS: &str = "input_buttons/";

impl PlatformerBody2D {
    pub(super) fn listed_properties(&self) -> Vec<PropertyInfo> {
        let clips = self.player().map(|player| player.clips()).unwrap_or_default();
        let suggestions = PropertyHintInfo {
            hint: PropertyHint::ENUM_SUGGESTION,
            hint_string: clips.join(",").as_str().into(),
        };
        let buttons = self.own_buttons().map(String::from).collect();

        let mut list = vec![PropertyInfo::new_group("Input", "input_")];
        list.extend(properties(BUTTONS, buttons, &self.button_actions));
        list.push(PropertyInfo::new_group("Animation", "animation_"));
        let states = properties(CLIPS, self.state_names(), &self.clips.0);
        list.extend(states.map(|property| property.with_hint_info(suggestions.clone())));
        list
    }

    /// `None` if the property is not one of these.
    pub(super) fn get_listed(&self, property: &str) -> Option<GString> {
        let chosen = match property.strip_prefix(CLIPS) {
            Some(state) => self.clips.0.get(state),
            None => self.button_actions.get(property.strip_prefix(BUTTONS)?),
        };
        Some(chosen.map(GString::from).unwrap_or_default())
    }

    /// Whether the property is one of these.
    pub(super) fn set_listed(&mut self, property: &str, value: &Variant) -> bool {
        if self.get_listed(property).is_none() {
            return false;
        }
        if ![VariantType::STRING, VariantType::STRING_NAME].contains(&value.get_type()) {
            self.report(format_args!("{property} is {value}, but must be a name"));
            return true;
        }
        let (chosen, key) = match property.strip_prefix(CLIPS) {
            Some(state) => (&mut self.clips.0, state),
            None => (&mut self.button_actions, &property[BUTTONS.len()..]),
        };
        match value.to_string() {
            name if name.is_empty() => chosen.remove(key),
            name => chosen.insert(key.into(), name),
        };
        self.animated_state = None;
        true
    }
}

/// A choice for a move that is off is hidden but still stored, in case the move is turned on again.
fn properties(
    prefix: &str,
    shown: Vec<String>,
    chosen: &BTreeMap<String, String>,
) -> impl Iterator<Item = PropertyInfo> {
    let hidden: Vec<String> = chosen.keys().filter(|key| !shown.contains(key)).cloned().collect();
    let shown = shown.into_iter().map(|key| match chosen.contains_key(&key) {
        true => (key, PropertyUsageFlags::DEFAULT),
        false => (key, PropertyUsageFlags::EDITOR),
    });
    let hidden = hidden.into_iter().map(|key| (key, PropertyUsageFlags::STORAGE));
    shown.chain(hidden).map(move |(key, usage)| PropertyInfo {
        usage,
        ..PropertyInfo::new_export::<GString>(&format!("{prefix}{key}"))
    })
}
