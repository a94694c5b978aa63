//! Checks and mends a folder that the user picked. This runs in a worker.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use anim_graph::{Checker, Mending, Severity};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::Blob;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::blob;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: String);
}

#[wasm_bindgen]
pub struct Project(Checker);

#[wasm_bindgen(getter_with_clone)]
pub struct Checked {
    pub html: String,
    /// Errors and warnings.
    pub faults: usize,
    pub mendable: usize,
    /// Files that could not be read.
    pub failures: usize,
    pub is_clean: bool,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Mended {
    /// What `check --fix` prints of its changes.
    pub changes: String,
    /// Absent if no file changed.
    pub zip: Option<Vec<u8>>,
}

#[wasm_bindgen]
impl Project {
    /// `files` are in the order of their `paths`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        paths: Vec<String>,
        files: Vec<Blob>,
        #[wasm_bindgen(
            unchecked_param_type = "(stage: string, done: number, total: number) => void"
        )]
        tell: Function,
    ) -> Self {
        // With no hook, a panic is a trap that says nothing.
        std::panic::set_hook(Box::new(|panic| error(panic.to_string())));
        let files: BTreeMap<_, _> = paths.iter().map(PathBuf::from).zip(files).collect();
        let checker = Checker::new().with_files(paths, move |path| Ok(blob::open(&files[path])));
        Self(checker.with_progress(move |now| {
            _ = tell.call3(&JsValue::NULL, &now.stage.into(), &now.done.into(), &now.total.into());
        }))
    }

    pub fn check(&self) -> Checked {
        let report = self.0.check(["."]);
        Checked {
            html: report.to_html(),
            faults: report.findings().iter().filter(|one| one.severity > Severity::Note).count(),
            mendable: report.mendable(),
            failures: report.failures().count(),
            is_clean: report.is_clean(),
        }
    }

    pub fn mend(&self) -> Result<Mended, JsError> {
        let mending = self.0.mend(["."]);
        let zip = mending.files().next().map(|_| zip(&mending)).transpose()?;
        Ok(Mended { changes: mending.to_string(), zip })
    }
}

/// Unpacked over the project's folder, it replaces the files that were mended.
fn zip(mending: &Mending) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in mending.files() {
        zip.start_file_from_path(path, SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
