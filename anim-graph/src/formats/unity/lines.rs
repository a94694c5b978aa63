//! Changes one field of a Unity object's text, and leaves the rest as it is.

use std::ops::Range;

use crate::formats::list::{insert_item, items_of, remove_item};

/// The text of one object, from its header to its last line end.
#[derive(Clone)]
pub(super) struct ObjectText(pub(super) String);

impl ObjectText {
    /// What follows `key:`, up to the line end before the next field.
    fn value_range(&self, key: &str) -> Option<Range<usize>> {
        let opening = format!("\n  {key}:");
        let start = self.0.find(&opening)? + opening.len();
        let rest = &self.0[start..];
        let goes_on =
            |at: usize| rest[at..].starts_with("\n  -") || rest[at..].starts_with("\n   ");
        let end = rest.match_indices('\n').map(|(at, _)| at).find(|&at| !goes_on(at));
        Some(start..start + end.unwrap_or(rest.len()))
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        Some(self.0[self.value_range(key)?].trim())
    }

    /// `None` if it has no such field.
    pub(super) fn set(&mut self, key: &str, value: impl std::fmt::Display) -> Option<()> {
        let range = self.value_range(key)?;
        self.0.replace_range(range, &format!(" {value}"));
        Some(())
    }

    /// The items of a list, as they are written.
    pub(super) fn items(&self, key: &str) -> Vec<&str> {
        let list = self.value_range(key).map_or("", |range| &self.0[range]);
        match list.trim_start().starts_with('[') {
            true => items_of(list).into_iter().map(|range| &list[range]).collect(),
            false => list.split("\n  - ").skip(1).collect(),
        }
    }

    /// Puts an item with these fields before the one at `index`, or at the end.
    pub(super) fn insert(&mut self, key: &str, index: usize, fields: &[String]) -> Option<()> {
        let (range, mut items) = (self.value_range(key)?, self.items(key));
        let mut list = self.0[range.clone()].to_owned();
        let in_braces = format!("{{{}}}", fields.join(", "));
        if list.trim_start().starts_with('[') && !items.is_empty() {
            insert_item(&mut list, index, &in_braces);
        } else {
            // Unity writes a reference on one line, and anything longer with a line for each field.
            let item = if fields.len() == 1 { in_braces } else { fields.join("\n    ") };
            items.insert(index.min(items.len()), &item);
            list = items.iter().map(|item| format!("\n  - {item}")).collect();
        }
        self.0.replace_range(range, &list);
        Some(())
    }

    pub(super) fn remove(&mut self, key: &str, index: usize) -> Option<()> {
        let (range, mut items) = (self.value_range(key)?, self.items(key));
        let mut list = self.0[range.clone()].to_owned();
        items.remove(index);
        if items.is_empty() {
            list = " []".to_owned();
        } else if list.trim_start().starts_with('[') {
            remove_item(&mut list, index);
        } else {
            list = items.iter().map(|item| format!("\n  - {item}")).collect();
        }
        self.0.replace_range(range, &list);
        Some(())
    }

    /// The place in a list of the item that refers to this object.
    pub(super) fn position(&self, key: &str, id: i64) -> Option<usize> {
        let reference = format!("{{fileID: {id}}}");
        self.items(key).iter().position(|item| item.contains(&reference))
    }
}
