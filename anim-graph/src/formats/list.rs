//! The items of a list in brackets, as Unity's and Godot's files both write one.

use std::ops::Range;

/// Where each item of `[a, b(1, 2), "c,d"]` stands, without the space around it.
pub(super) fn items_of(list: &str) -> Vec<Range<usize>> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (at, c) in list.char_indices() {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '[' | '(' | '{' => {
                depth += 1;
                start = if depth == 1 { at + 1 } else { start };
            }
            ',' | ']' | ')' | '}' => {
                let item = list[start..at].trim_start();
                if depth == 1 {
                    let first = at - item.len();
                    items.extend((!item.is_empty()).then(|| first..first + item.trim_end().len()));
                    start = at + 1;
                }
                depth = depth.saturating_sub(usize::from(c != ','));
            }
            _ => {}
        }
    }
    items
}

/// Puts `item` before the one at `index`, or at the end.
pub(super) fn insert_item(list: &mut String, index: usize, item: &str) {
    let items = items_of(list);
    match (items.get(index), items.last()) {
        (Some(next), _) => list.insert_str(next.start, &format!("{item}, ")),
        (None, Some(last)) => list.insert_str(last.end, &format!(", {item}")),
        (None, None) => list.insert_str(list.find('[').map_or(0, |at| at + 1), item),
    }
}

/// Takes out the item at `index`, with a comma beside it.
pub(super) fn remove_item(list: &mut String, index: usize) {
    let items = items_of(list);
    let range = match (items.get(index + 1), index.checked_sub(1)) {
        (Some(next), _) => items[index].start..next.start,
        (None, Some(before)) => items[before].end..items[index].end,
        (None, None) => items[index].clone(),
    };
    list.replace_range(range, "");
}
