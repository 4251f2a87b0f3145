//! A folder of xtask imports only those below it, as docs/architecture.md draws them.

use std::path::Path;

#[rustfmt::skip]
const LOWEST_FIRST: [&str; 11] = [
    "system", "function", "judge", "workspace", "problem", "bundler", "programs", "submission",
    "stress", "scaffold", "commands",
];

#[test]
fn no_folder_imports_one_above_it() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let sources = glob::Pattern::escape(sources.to_str().unwrap());
    for (layer, folder) in LOWEST_FIRST.iter().enumerate() {
        let mut forbidden = LOWEST_FIRST[layer + 1..].to_vec();
        if *folder == "bundler" {
            forbidden.extend(&LOWEST_FIRST[1..layer]);
        }
        let files: Vec<_> = glob::glob(&format!("{sources}/{folder}/**/*.rs")).unwrap().collect();
        assert!(!files.is_empty(), "there is no folder {folder}");
        for file in files.into_iter().flatten() {
            let text = std::fs::read_to_string(&file).unwrap();
            for import in text.lines().filter(|line| line.trim_start().starts_with("use crate::")) {
                let path = import.split_once("crate::").unwrap().1;
                let words = path.split(|character: char| !character.is_alphanumeric());
                let count = if path.starts_with('{') { usize::MAX } else { 1 };
                let is_upward = words.take(count).any(|word| forbidden.contains(&word));
                assert!(!is_upward, "{}: {import}", file.display());
            }
        }
    }
}
