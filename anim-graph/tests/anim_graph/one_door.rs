//! The library reaches the disk, and turns bytes into text, in one place each.

use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn files_with(words: &[&str]) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let found = sources(&root).into_iter().filter(|path| {
        let text = std::fs::read_to_string(path).unwrap();
        words.iter().any(|word| text.contains(word))
    });
    found.map(|path| path.strip_prefix(&root).unwrap().to_owned()).collect()
}

#[test]
fn only_one_file_calls_the_file_system() {
    let calls = [
        "std::fs",
        " fs::",
        "(fs::",
        ".exists()",
        ".is_dir()",
        ".is_file()",
        ".metadata()",
        "canonicalize(",
        "read_dir(",
        "current_dir(",
        "tempfile::",
        "WalkBuilder",
    ];
    assert_eq!(files_with(&calls), [Path::new("files/disk.rs")]);
}

#[test]
fn only_one_file_decodes() {
    assert_eq!(files_with(&["encoding_rs", "from_utf16", "decode_utf16"]), [Path::new("text.rs")]);
}
