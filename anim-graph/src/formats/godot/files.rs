//! The references between Godot's files.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tscn::{SectionKind, Value};

use super::document::{File, id_of};
use super::resource::Resource;
use crate::Error;
use crate::files;
use crate::source::Source;

pub(super) struct Files<'a> {
    store: &'a files::Files,
    /// The folder that `res://` names, if it is known.
    root: Option<&'a Path>,
    open: RefCell<Vec<Rc<File>>>,
    by_path: RefCell<FxHashMap<PathBuf, Rc<File>>>,
}

impl<'a> Files<'a> {
    pub(super) fn new(
        store: &'a files::Files,
        source: Source,
        root: Option<&'a Path>,
    ) -> Result<(Self, Rc<File>), Error> {
        let first = Rc::new(File::parse(source, 0)?);
        let by_path = FxHashMap::from_iter([(store.absolute(&first.source.path), first.clone())]);
        Ok((Self { store, root, open: vec![first.clone()].into(), by_path: by_path.into() }, first))
    }

    pub(super) fn sources(&self) -> Vec<Source> {
        self.open.borrow().iter().map(|file| file.source.clone()).collect()
    }

    /// What `value`, which stands in `holder`, refers to. `None` if it is no reference, or names a file
    /// that is binary or not to be found.
    pub(super) fn follow(
        &self,
        holder: &Resource,
        value: Option<&Value>,
    ) -> Result<Option<Resource>, Error> {
        let Some(Value::Call { name, args }) = value else { return Ok(None) };
        let (is_external, Some(id)) = (name == "ExtResource", args.first().and_then(id_of)) else {
            return Ok(None);
        };
        if !is_external && name != "SubResource" {
            return Ok(None);
        }
        let file = &holder.file;
        let &index = file.by_id.get(&(is_external, id.clone())).ok_or_else(|| {
            file.source.error(
                holder.span().start,
                format_args!("{name}(\"{id}\") is not defined, so Godot cannot load this file"),
            )
        })?;
        let found = Resource { file: file.clone(), index };
        if !is_external {
            return Ok(Some(found));
        }
        let other = found
            .field("path")
            .map(|path| self.open_external(path, &file.source.path))
            .transpose()?
            .flatten();
        Ok(other.and_then(|file| {
            file.resources().find(|resource| resource.section().kind == SectionKind::Resource)
        }))
    }

    fn open_external(&self, path: &str, referrer: &Path) -> Result<Option<Rc<File>>, Error> {
        let here = referrer.parent().unwrap_or(Path::new(""));
        let candidates = match (path.strip_prefix("res://"), self.root) {
            (Some(inside), Some(root)) => vec![root.join(inside)],
            // With no project.godot to go by, any folder above may be the root.
            (Some(inside), None) => self
                .store
                .absolute(referrer)
                .ancestors()
                .skip(1)
                .map(|folder| folder.join(inside))
                .collect(),
            (None, _) => vec![here.join(path)],
        };
        let is_text = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tres"))
                && self.store.is_file(path)
        };
        let Some(path) =
            candidates.into_iter().find(is_text).map(|path| self.store.absolute(&path))
        else {
            return Ok(None);
        };
        if let Some(known) = self.by_path.borrow().get(&path) {
            return Ok(Some(known.clone()));
        }
        let source = Source::read(self.store, self.store.nearby(&path))?;
        let file = Rc::new(File::parse(source, self.open.borrow().len())?);
        self.open.borrow_mut().push(file.clone());
        self.by_path.borrow_mut().insert(path, file.clone());
        Ok(Some(file))
    }
}
