//! What the Inspector saved for a node: its script, and the values of its properties.

use std::path::PathBuf;
use std::sync::Arc;

use tscn::{SectionKind, Value};

use super::document::File;
use super::library::Library;
use super::resource::{Resource, entries, items};
use super::scene::Scene;
use crate::formats::saved::Saved;
use crate::source::Place;

/// Of resources within one another, and of the values in them all.
const MAX_DEPTH: usize = 8;
const MAX_VALUES: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Link {
    Null,
    Node(usize),
    /// Absolute.
    File(PathBuf),
    /// A script in the text of a scene, by the place of its source.
    BuiltIn(Place),
    Unread,
}

struct Converter<'a> {
    library: &'a Library<'a>,
    scene: &'a Scene,
    node: usize,
    values_left: usize,
}

impl Scene {
    /// Its properties, of which `script` is one. A bool is `true` or `false`.
    pub(crate) fn values(&self, library: &Library<'_>, node: usize) -> Saved<Link> {
        let mut converter = Converter { library, scene: self, node, values_left: MAX_VALUES };
        converter.properties(self.sections[node].iter().rev(), 0)
    }

    pub(crate) fn has_script(&self, node: usize) -> bool {
        matches!(self.get(node, "script"), Some((_, Value::Call { .. })))
    }
}

impl Converter<'_> {
    /// Of two values for one key, a look-up finds the earlier.
    fn properties<'r>(
        &mut self,
        sections: impl Iterator<Item = &'r Resource>,
        depth: usize,
    ) -> Saved<Link> {
        let mut all: Vec<(Arc<str>, _)> = Vec::new();
        for section in sections {
            let own = section.properties().filter(|(key, ..)| !key.contains('/'));
            all.extend(own.map(|(key, value, _)| (key.into(), self.value(section, value, depth))));
        }
        Saved::Map(all)
    }

    fn value(&mut self, holder: &Resource, value: &Value, depth: usize) -> Saved<Link> {
        let is_plain = !matches!(
            value,
            Value::Array(_) | Value::TypedArray { .. } | Value::Dict(_) | Value::TypedDict { .. }
        );
        self.values_left = self.values_left.saturating_sub(1);
        if depth > MAX_DEPTH || (self.values_left == 0 && (depth > 0 || !is_plain)) {
            return Saved::Link(Link::Unread);
        }
        let text = |text: &str| Saved::Text(text.into());
        match value {
            Value::Ident(word) if word == "null" => Saved::Link(Link::Null),
            Value::Ident(word) | Value::Str(word) | Value::Name(word) => text(word),
            Value::Num(number) => text(&number.to_string()),
            Value::Call { name, args } if name == "NodePath" => {
                let node = |path| {
                    self.scene.hierarchy.node_at(self.node, path).map_or(Link::Unread, Link::Node)
                };
                let path = args.first().and_then(Value::as_str).filter(|path| !path.is_empty());
                Saved::Link(path.map_or(Link::Null, node))
            }
            Value::Call { name, args } if name.starts_with("Vector2") => {
                let parts = ["x", "y"].into_iter().zip(args);
                Saved::Map(
                    parts
                        .map(|(key, part)| (key.into(), self.value(holder, part, depth)))
                        .collect(),
                )
            }
            Value::Call { name, .. } if name.ends_with("Resource") => {
                self.resource(holder, value, depth)
            }
            Value::Call { name, .. } if !name.ends_with("StringArray") => Saved::Link(Link::Unread),
            // A dictionary is taken for the list of its values. Where an enum is its key, each is in its place.
            Value::Dict(pairs) | Value::TypedDict { entries: pairs, .. }
                if pairs.iter().any(|(key, _)| key.as_str().is_none()) =>
            {
                let mut list = Vec::new();
                for (key, item) in pairs {
                    let place = match *key {
                        Value::Num(place @ 0.0..128.0) => place as usize,
                        _ => list.len(),
                    };
                    list.resize(list.len().max(place + 1), Saved::Link(Link::Null));
                    list[place] = self.value(holder, item, depth + 1);
                }
                Saved::List(list)
            }
            _ => {
                let all =
                    items(Some(value)).iter().chain(entries(Some(value)).map(|(_, value)| value));
                Saved::List(all.map(|item| self.value(holder, item, depth + 1)).collect())
            }
        }
    }

    /// A script, or the properties of a resource that has one.
    fn resource(&mut self, holder: &Resource, value: &Value, depth: usize) -> Saved<Link> {
        let library = self.library;
        let Ok(Some(definition)) = library.definition(holder, Some(value)) else {
            return Saved::Link(Link::Unread);
        };
        let is_external = definition.section().kind == SectionKind::ExtResource;
        let link = match (definition.field("type"), definition.span_of("script/source")) {
            (_, Some(span)) => Some(Link::BuiltIn(Place {
                span: (span.start..span.start).into(),
                ..definition.place()
            })),
            (Some("Script" | "GDScript" | "CSharpScript"), _) if is_external => {
                library.require(&definition).map(Link::File)
            }
            (Some("Resource"), _) => match library.follow(holder, Some(value)) {
                Ok(Some(resource)) => return self.properties([&resource].into_iter(), depth + 1),
                _ => None,
            },
            _ => None,
        };
        Saved::Link(link.unwrap_or(Link::Unread))
    }
}

impl File {
    /// The scenes that it instances or inherits, and does not also keep in a property.
    pub(crate) fn instanced_only(self: &std::rc::Rc<Self>, library: &Library<'_>) -> Vec<PathBuf> {
        let located = |holder: &Resource, value: Option<&Value>| {
            library.locate(&library.definition(holder, value).ok()??)
        };
        let (mut instanced, mut kept) = (Vec::new(), rustc_hash::FxHashSet::default());
        for section in self.resources() {
            let instance = section.section().field("instance").map(|field| &field.value);
            instanced.extend(located(&section, instance));
            if section.get("script").is_some() || instance.is_some() {
                for (_, value, _) in section.properties() {
                    let inner = entries(Some(value)).map(|(_, value)| value);
                    let all = [value].into_iter().chain(items(Some(value))).chain(inner);
                    kept.extend(all.filter_map(|value| located(&section, Some(value))));
                }
            }
        }
        instanced.retain(|path| !kept.contains(path));
        instanced
    }
}

/// The scripts that a scene holds in its own text. Each comes with the offset of its property, and
/// that of its first byte. Its quotes are unescaped in a way that moves nothing else.
pub(crate) fn built_in_scripts(scene: &str) -> impl Iterator<Item = (usize, usize, String)> {
    const KEY: &str = "script/source = \"";
    scene.match_indices(KEY).map(|(at, _)| {
        let (mut text, mut is_quoted) = (String::new(), false);
        let mut letters = scene[at + KEY.len()..].chars();
        while let Some(letter) = letters.next().filter(|&letter| letter != '"') {
            is_quoted &= letter != '\n';
            match (letter == '\\').then(|| letters.next()).flatten() {
                None => text.push(letter),
                Some('"') if std::mem::take(&mut is_quoted) => text.push_str("\" "),
                Some('"') => {
                    is_quoted = true;
                    let sigil = text.ends_with(['$', '%', '&', '^', '@']);
                    text.insert(text.len() - usize::from(sigil), ' ');
                    text.push('"');
                }
                Some(escaped) => text.extend([' ', escaped]),
            }
        }
        (at, at + KEY.len(), text)
    })
}
