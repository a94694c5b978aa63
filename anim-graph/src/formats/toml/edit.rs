//! Makes a remedy's changes in the text of an `*.anim.toml`, and keeps its layout and comments.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::quoted;
use crate::graph::{
    Change, From, Graph, Guard, Layer, Remedy, Setting, StateId, To, Transition, TransitionId,
};
use crate::source::Source;
use crate::text::join;

/// Where one entry of `transitions` is in the text.
struct Entry {
    /// From its `{` or its header to its `}` or its last value.
    range: Range<usize>,
    /// Each key, with where it starts and where its value is.
    fields: Vec<(String, usize, Range<usize>)>,
    when: Option<String>,
}

struct Editor<'a> {
    graph: &'a Graph,
    layer: &'a Layer,
    text: String,
    /// For each entry, the transitions that it stands for: several, where `from` names several states.
    members: Vec<Vec<TransitionId>>,
}

/// The whole new text. `None` where the format has no way to say it.
pub(crate) fn edit(
    source: &Source,
    graph: &Graph,
    layer: &Layer,
    remedy: &Remedy,
) -> Option<String> {
    let mut editor = Editor { graph, layer, text: source.text.clone(), members: Vec::new() };
    let members = editor.entries()?.into_iter().map(|entry| {
        layer.transition_ids().filter(|&id| entry.range.contains(&layer[id].span.start)).collect()
    });
    editor.members = members.collect();
    remedy.0.iter().try_for_each(|change| editor.make(change, remedy))?;
    Some(editor.text)
}

impl Editor<'_> {
    fn list(&self) -> Option<toml::Spanned<DeValue<'_>>> {
        DeTable::parse(&self.text).ok()?.into_inner().remove("transitions")
    }

    fn entries(&self) -> Option<Vec<Entry>> {
        let Some(list) = self.list() else { return Some(Vec::new()) };
        let entries = list.get_ref().as_array()?.iter().map(|entry| {
            let table = entry.get_ref().as_table()?;
            let fields = table
                .iter()
                .map(|(key, value)| (key.get_ref().to_string(), key.span().start, value.span()));
            let mut fields: Vec<_> = fields.collect();
            fields.sort_by_key(|&(_, start, _)| start);
            let range = entry.span().start..entry.span().end.max(fields.last()?.2.end);
            let when = table.get("when").and_then(|when| when.get_ref().as_str());
            Some(Entry { range, fields, when: when.map(str::to_owned) })
        });
        entries.collect()
    }

    fn entry(&self, index: usize) -> Option<Entry> {
        self.entries()?.into_iter().nth(index)
    }

    fn index_of(&self, id: TransitionId) -> Option<usize> {
        self.members.iter().position(|members| members.contains(&id))
    }

    fn is_inline(&self, entry: &Entry) -> bool {
        self.text[entry.range.clone()].starts_with('{')
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |end| at + end)
    }

    /// Its lines, with the comments above and beside it. `None` if it shares a line with more than that.
    fn lines_of(&self, entry: &Entry) -> Option<Range<usize>> {
        let (mut start, end) = (self.line_start(entry.range.start), self.line_end(entry.range.end));
        let after = self.text[entry.range.end..end].trim_start_matches([',', ' ', '\t']);
        let is_alone = self.text[start..entry.range.start].trim().is_empty()
            && (after.is_empty() || after.starts_with('#'));
        while start > 0 && self.text[self.line_start(start - 1)..start].trim().starts_with('#') {
            start = self.line_start(start - 1);
        }
        is_alone.then_some(start..end)
    }

    /// Puts an entry with these fields before the one at `index`, or at the end.
    fn insert(
        &mut self,
        index: usize,
        fields: &[String],
        members: Vec<TransitionId>,
    ) -> Option<()> {
        let entries = self.entries()?;
        let inline = format!("{{ {} }}", fields.join(", "));
        let table = format!("[[transitions]]\n{}", fields.join("\n"));
        let (beside, is_before) = (entries.get(index).or(entries.last()), index < entries.len());
        let (at, text) = match beside.map(|entry| (entry, self.lines_of(entry))) {
            None => match self.list() {
                Some(empty) => (empty.span().start + 1, format!("\n  {inline},\n")),
                None => (self.text.len(), format!("\n{table}\n")),
            },
            Some((entry, Some(lines))) if !self.is_inline(entry) => match is_before {
                true => (lines.start, format!("{table}\n\n")),
                false => (lines.end, format!("\n\n{table}")),
            },
            Some((entry, Some(lines))) => {
                let indent =
                    self.text[self.line_start(entry.range.start)..entry.range.start].to_owned();
                match is_before {
                    true => (lines.start, format!("{indent}{inline},\n")),
                    false => {
                        (lines.end + self.end_with_comma(entry), format!("\n{indent}{inline},"))
                    }
                }
            }
            Some((entry, None)) if is_before => (entry.range.start, format!("{inline}, ")),
            Some((entry, None)) => (entry.range.end, format!(", {inline}")),
        };
        self.text.insert_str(at, &text);
        self.members.insert(index.min(entries.len()), members);
        Some(())
    }

    /// Gives how many bytes that added.
    fn end_with_comma(&mut self, entry: &Entry) -> usize {
        let lacks_one =
            self.is_inline(entry) && !self.text[entry.range.end..].trim_start().starts_with(',');
        self.text.insert_str(entry.range.end, if lacks_one { "," } else { "" });
        usize::from(lacks_one)
    }

    /// Takes an entry out, and gives its text.
    fn cut(&mut self, index: usize) -> Option<String> {
        self.end_with_comma(&self.entry(index)?);
        let entry = self.entry(index)?;
        let range = match self.lines_of(&entry) {
            Some(lines) => lines.start..self.text.len().min(lines.end + 1),
            None => {
                let rest = self.text[entry.range.end..].split_once(',')?.1.trim_start_matches(' ');
                entry.range.start..self.text.len() - rest.len()
            }
        };
        self.members.remove(index);
        Some(self.text.drain(range).collect())
    }

    /// `None` as a value takes the key out.
    fn put(&mut self, index: usize, key: &str, value: Option<&str>) -> Option<()> {
        let entry = self.entry(index)?;
        let (fields, is_inline) = (&entry.fields, self.is_inline(&entry));
        let last = fields.last()?.2.end;
        let (range, text) = match (fields.iter().position(|(name, ..)| name == key), value) {
            (Some(at), Some(value)) => (fields[at].2.clone(), value.to_owned()),
            (None, Some(value)) if is_inline => (last..last, format!(", {key} = {value}")),
            (None, Some(value)) => {
                (self.line_end(last)..self.line_end(last), format!("\n{key} = {value}"))
            }
            (Some(at), None) => {
                let (start, end) = (fields[at].1, fields[at].2.end);
                let range = match at.checked_sub(1) {
                    _ if !is_inline => self.line_start(start) - 1..end,
                    Some(before) => fields[before].2.end..end,
                    None => start..fields.get(1)?.1,
                };
                // A comment there would be lost, or be taken for another key's.
                match self.text[range.start..if is_inline { start } else { self.line_end(end) }]
                    .contains('#')
                {
                    true => (fields[at].2.clone(), "false".to_owned()),
                    false => (range, String::new()),
                }
            }
            (None, None) => return Some(()),
        };
        self.text.replace_range(range, &text);
        Some(())
    }

    /// As short as will do.
    fn name(&self, state: StateId) -> String {
        let (layer, name) = (self.layer, &self.layer[state].name);
        let is_shared = layer.states.iter().filter(|node| node.name == *name).count() > 1;
        if is_shared { quoted(&layer.path(state).join("/")) } else { quoted(name) }
    }

    fn source_name(&self, from: From) -> String {
        if let From::State(state) = from { self.name(state) } else { quoted("*") }
    }

    /// Gives a transition an entry of its own, and returns its index.
    fn separate(&mut self, id: TransitionId) -> Option<usize> {
        let index = self.index_of(id)?;
        if self.members[index].len() > 1 {
            self.members[index].retain(|&other| other != id);
            let copied = self.entry(index)?.fields.into_iter().map(|(key, _, value)| match &*key {
                "from" => format!("from = {}", self.source_name(self.layer[id].from)),
                _ => format!("{key} = {}", &self.text[value]),
            });
            let copied: Vec<_> = copied.collect();
            let rest = match &self.members[index][..] {
                &[only] => self.source_name(self.layer[only].from),
                rest => format!(
                    "[{}]",
                    join(rest.iter().map(|&id| self.source_name(self.layer[id].from)), ", ")
                ),
            };
            self.put(index, "from", Some(&rest))?;
            self.insert(index, &copied, vec![id])?;
        }
        Some(index)
    }

    /// Keeps the spelling of `like`, where the guard only adds to that one's.
    fn when(&self, guard: &Guard, like: Option<TransitionId>) -> String {
        let parameters = &self.graph.parameters;
        let extended = like.and_then(|like| {
            let old = self.entry(self.index_of(like)?)?.when?;
            let more = guard.beyond(&self.layer[like].guard)?;
            let parts = more.iter().map(|part| part.describe(parameters));
            let parts = [old].into_iter().chain(parts).map(|part| {
                let has_or =
                    part.contains("||") || part.split([' ', '(', ')']).any(|word| word == "or");
                if has_or && !more.is_empty() { format!("({part})") } else { part }
            });
            Some(join(parts, " && "))
        });
        quoted(&extended.unwrap_or_else(|| guard.describe(parameters)))
    }

    fn add(
        &mut self,
        new: &Transition,
        like: Option<TransitionId>,
        ahead_of: Option<TransitionId>,
    ) -> Option<()> {
        let To::State(target) = new.to else { return None };
        let fields = [
            format!("from = {}", self.source_name(new.from)),
            format!("to = {}", self.name(target)),
            format!("when = {}", self.when(&new.guard, like)),
        ];
        let index = ahead_of.map_or(Some(usize::MAX), |other| self.index_of(other))?;
        self.insert(index, &fields, Vec::new())
    }

    fn make(&mut self, change: &Change, remedy: &Remedy) -> Option<()> {
        match *change {
            Change::Add { ref transition, like, ahead_of } => self.add(transition, like, ahead_of),
            Change::Set(id, ref setting) => {
                let index = self.index_of(id)?;
                let is_set =
                    |&id: &TransitionId| remedy.0.contains(&Change::Set(id, setting.clone()));
                let index = match &self.members[index] {
                    // A setting for all of an entry's transitions is made once.
                    all if all.iter().all(is_set) && all[0] != id => return Some(()),
                    all if all.iter().all(is_set) => index,
                    _ => self.separate(id)?,
                };
                match setting {
                    Setting::Guard(guard) => {
                        self.put(index, "when", Some(&self.when(guard, Some(id))))
                    }
                    Setting::Waits(waits) => self.put(index, "at_end", waits.then_some("true")),
                    Setting::NoRestart => self.put(index, "restart", None),
                    Setting::Blend(_) | Setting::Manual(_) | Setting::Unmuted => None,
                }
            }
            Change::MoveUp { id, ahead_of } => {
                let index = self.separate(id)?;
                let mut text = self.cut(index)?;
                let index = self.index_of(ahead_of)?;
                let winner = self.entry(index)?;
                let at = match self.lines_of(&winner) {
                    Some(lines) => {
                        text = text.trim_end().to_owned()
                            + if self.is_inline(&winner) { "\n" } else { "\n\n" };
                        lines.start
                    }
                    None => {
                        text = text.trim_end().to_owned()
                            + if text.contains('#') { "\n" } else { " " };
                        winner.range.start
                    }
                };
                self.text.insert_str(at, &text);
                self.members.insert(index, vec![id]);
                Some(())
            }
            Change::Remove(id) => {
                let index = self.separate(id)?;
                self.cut(index).map(drop)
            }
        }
    }
}
