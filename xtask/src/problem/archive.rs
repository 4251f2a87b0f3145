//! Unpacks a zip into a temporary folder, and nowhere else.
//!
//! No link is ever made, so no path can lead out through one. A link in the zip becomes a copy.

use crate::system::excerpt;
use crate::system::process::temporary;
use crate::system::{files, platform, tracker, ui};
use anyhow::{Context, Result, bail, ensure};
use flate2::read::DeflateDecoder;
use itertools::Itertools;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipFileHeaderRecord};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MOST_GIB: u64 = 2;
const MOST_FILES: usize = 100_000;

/// What has been unpacked, or is about to be.
#[derive(Default)]
struct UnpackedSize {
    bytes: u64,
    files: usize,
}

impl UnpackedSize {
    fn add_file(&mut self, bytes: u64) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.files += 1;
        ensure!(
            self.bytes <= MOST_GIB << 30 && self.files <= MOST_FILES,
            "it holds more than the limit of {MOST_GIB} GiB or {MOST_FILES} files; \
             if you trust it, unpack it yourself and name the folder"
        );
        Ok(())
    }
}

/// If all that it holds is in one folder, gives that.
pub fn unpack(zip: &Path) -> Result<PathBuf> {
    tracker::depend_on_file(zip);
    ui::progress("Unpacking", ui::path(zip));
    let folder = temporary::folder()?.keep().join(zip.file_stem().unwrap_or_default());
    unpack_into(zip, &folder).with_context(|| format!("cannot unpack {}", ui::path(zip)))?;
    let only = files::visible_entries(&folder)?.into_iter().exactly_one().ok();
    Ok(only.filter(|path| path.is_dir()).unwrap_or(folder))
}

fn unpack_into(zip: &Path, folder: &Path) -> Result<()> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_file(File::open(zip)?, &mut buffer).context("it is no zip")?;
    let mut size = UnpackedSize::default();
    let mut links = Vec::new();
    fs::create_dir_all(folder)?;
    let mut headers = archive.entries(&mut buffer);
    while let Some(header) = headers.next_entry()? {
        size.add_file(header.uncompressed_size_hint())?;
        let name = file_name(header.file_path().as_ref());
        let path = folder.join(inside(&name)?);
        if name.ends_with('/') {
            continue;
        }
        extract(&archive, &header, &path).with_context(|| format!("in {name:?}"))?;
        if header.mode().is_symlink() {
            let target = file_name(&fs::read(&path)?);
            let start = if target.starts_with('/') { "" } else { &format!("{name}/../") };
            let target = inside(&format!("{start}{target}"));
            let target = target.with_context(|| format!("in the link {name:?}"))?;
            fs::remove_file(&path)?;
            links.push((path, folder.join(target)));
        }
    }
    copy_links(links, &mut size)
}

/// A zip does not say which old encoding a name is in, so its bytes are spelt out, as in a link.
fn file_name(bytes: &[u8]) -> String {
    // Some programs part folders with `\`, which is also the second byte of many Japanese letters.
    let is_in_letter = bytes.contains(&b'/') && str::from_utf8(bytes).is_err();
    let mut name = String::new();
    for chunk in bytes.utf8_chunks() {
        name += &chunk.valid().replace('\\', if is_in_letter { "%5C" } else { "/" });
        name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    name
}

fn extract(zip: &ZipArchive<FileReader>, header: &ZipFileHeaderRecord, path: &Path) -> Result<()> {
    ensure!(!header.flags().is_encrypted(), "it needs a password");
    ensure!(!path.exists(), "the zip has this name twice");
    let stored = zip.get_entry(header.wayfinder())?;
    let contents: Box<dyn Read> = match header.compression_method() {
        CompressionMethod::STORE => Box::new(stored.reader()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored.reader())),
        method => bail!("its compression is {method}; unpack it yourself, and name the folder"),
    };
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    // A zip may hold more than it says.
    let size = header.uncompressed_size_hint();
    let written =
        io::copy(&mut stored.verifying_reader(contents).take(size + 1), &mut File::create(path)?)?;
    ensure!(written == size, "its size is not the one that the zip states");
    if header.mode().permissions() & 0o100 != 0 {
        platform::make_executable(path)?;
    }
    Ok(())
}

/// Each pair is a link and its target. A target that is or holds another link has to wait for it.
fn copy_links(mut links: Vec<(PathBuf, PathBuf)>, size: &mut UnpackedSize) -> Result<()> {
    let is_ready = |target: &Path, links: &[(PathBuf, PathBuf)]| {
        target.exists()
            && !(target.is_dir() && links.iter().any(|(link, _)| link.starts_with(target)))
    };
    while let Some(index) = links.iter().position(|(_, target)| is_ready(target, &links)) {
        let (link, target) = links.swap_remove(index);
        for entry in WalkDir::new(&target) {
            size.add_file(entry?.metadata()?.len())?;
        }
        files::copy(&target, &link)?;
    }
    match links.first() {
        Some((link, _)) => bail!("the link {} leads to no file of the zip", link.display()),
        None => Ok(()),
    }
}

/// The path that `name` leads to, if that is below where it starts.
pub fn inside(name: &str) -> Result<PathBuf> {
    let mut path = PathBuf::new();
    let mut stays_inside = !name.starts_with(['/', '\\']);
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => stays_inside &= path.pop(),
            // Windows takes it for a drive.
            _ if cfg!(windows) && part.contains(':') => stays_inside = false,
            _ => path.push(part),
        }
    }
    ensure!(stays_inside, "{} leads out of the package", excerpt::escape(name.as_bytes()));
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    const LINK: u32 = 0o120_777;
    const FILE: u32 = 0o100_644;

    fn zip(entries: &[(&str, u32, &str)]) -> Vec<u8> {
        let mut writer = rawzip::ZipArchiveWriter::new(Vec::new());
        for (name, mode, text) in entries {
            let (mut entry, config) =
                writer.new_file(*name).unix_permissions(*mode).start().unwrap();
            let mut contents = config.wrap(&mut entry);
            contents.write_all(text.as_bytes()).unwrap();
            let (_, descriptor) = contents.finish().unwrap();
            entry.finish(descriptor).unwrap();
        }
        writer.finish().unwrap()
    }

    fn replace(bytes: &mut [u8], old: &[u8], new: &[u8]) {
        for start in 0..=bytes.len() - old.len() {
            if bytes[start..].starts_with(old) {
                bytes[start..start + new.len()].copy_from_slice(new);
            }
        }
    }

    fn refusal(bytes: &[u8]) -> String {
        let (file, folder) = (temporary::file(bytes).unwrap(), temporary::folder().unwrap());
        let error = unpack_into(file.path(), &folder.path().join("inner")).unwrap_err();
        assert!(!folder.path().join("x").exists());
        format!("{error:#}")
    }

    #[test]
    fn links_become_copies() {
        let bytes = zip(&[("c", LINK, "b"), ("b/1.in", LINK, "../a/1.in"), ("a/1.in", FILE, "7")]);
        let (file, folder) = (temporary::file(&bytes).unwrap(), temporary::folder().unwrap());
        unpack_into(file.path(), folder.path()).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("c/1.in")).unwrap(), "7");
        assert!(!folder.path().join("c").is_symlink());
    }

    #[test]
    fn names_in_old_encodings_stay_apart() {
        let mut bytes =
            zip(&[("d/QA.in", FILE, "1"), ("d/QB.in", FILE, "2"), ("d/QC.in", FILE, "3")]);
        // Two in CP949, and one in Shift JIS.
        for (old, new) in [(b"QA", b"\xb0\xa1"), (b"QB", b"\xb0\xa2"), (b"QC", b"\x95\x5c")] {
            replace(&mut bytes, old, new);
        }
        let folder = unpack(temporary::file(&bytes).unwrap().path()).unwrap();
        let texts = files::shown_in(&folder).into_iter().flat_map(fs::read_to_string);
        assert_eq!(texts.sorted().join(" "), "1 2 3");
        assert!(refusal(&zip(&[("a", FILE, "1"), ("a", FILE, "2")])).contains("twice"));
    }

    #[test]
    fn nothing_leads_out() {
        let mut bytes = zip(&[("UP/x", FILE, "")]);
        replace(&mut bytes, b"UP/x", b"../x");
        assert!(refusal(&bytes).contains("../x leads out"));
        assert!(refusal(&zip(&[("a", LINK, ".."), ("a/x", FILE, "")])).contains("leads out"));
        assert!(refusal(&zip(&[("a", LINK, "/x")])).contains("leads out"));
        assert!(refusal(&zip(&[("a", LINK, "b"), ("b", LINK, "a")])).contains("leads to no file"));
    }

    #[test]
    fn a_size_that_is_too_large_or_untrue_is_refused() {
        let sizes =
            |packed: u32, unpacked: u32| [packed.to_le_bytes(), unpacked.to_le_bytes()].concat();
        for (stated, cause) in [(3 << 30, "limit of 2 GiB"), (5, "size")] {
            let mut bytes = zip(&[("a", FILE, &"x".repeat(777))]);
            replace(&mut bytes, &sizes(777, 777), &sizes(777, stated));
            assert!(refusal(&bytes).contains(cause), "{}", refusal(&bytes));
        }
        assert!(refusal(b"plain text").contains("it is no zip"));
    }
}
