//! The clipboard, through the system's own program. On Linux the text lives only as long as the
//! process that offers it, and these programs stay behind to do that.

use std::io::Write;
use std::process::{Command, Stdio};

/// Each with the variable that says its display is there.
const PROGRAMS: [(&[&str], Option<&str>); 5] = [
    (&["wl-copy"], Some("WAYLAND_DISPLAY")),
    (&["xclip", "-selection", "clipboard"], Some("DISPLAY")),
    (&["xsel", "--clipboard", "--input"], Some("DISPLAY")),
    (&["pbcopy"], None),
    (&["clip.exe"], None),
];

/// False if there is no clipboard.
pub fn copy(text: &str) -> bool {
    let usable = PROGRAMS
        .iter()
        .filter(|(_, display)| display.is_none_or(|name| std::env::var_os(name).is_some()));
    usable.into_iter().any(|(words, _)| offer(words, text).is_some())
}

fn offer(words: &[&str], text: &str) -> Option<()> {
    let bytes: Vec<u8> = match words[0] {
        // Anything else would be read in the console's code page.
        "clip.exe" => {
            [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
        }
        _ => text.into(),
    };
    let mut command = Command::new(words[0]);
    command
        .args(&words[1..])
        .env("LC_CTYPE", "UTF-8")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    super::detach(&mut command);
    let mut child = command.spawn().ok()?;
    let written = child.stdin.take()?.write_all(&bytes);
    (child.wait().ok()?.success() && written.is_ok()).then_some(())
}
