//! The clipboard, through the system's own program. On Linux the text lives only as long as the
//! process that offers it, and these programs stay behind to do that. So they are the one thing
//! that xtask starts without a supervisor.

#[cfg(unix)]
use super::unix::detach;
#[cfg(windows)]
use super::windows::detach;
use std::io::{Seek, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Each command, with the variable that says that its display is there.
const CLIPBOARDS: [(&[&str], Option<&str>); 5] = [
    (&["wl-copy"], Some("WAYLAND_DISPLAY")),
    (&["xclip", "-selection", "clipboard"], Some("DISPLAY")),
    (&["xsel", "--clipboard", "--input"], Some("DISPLAY")),
    (&["pbcopy"], None),
    (&["clip.exe"], None),
];

/// `clip.exe` reads UTF-8 in the console's code page, and would keep a byte order mark as text.
fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// False if there is no clipboard.
pub fn copy(text: &str) -> bool {
    CLIPBOARDS.into_iter().any(|(words, display)| {
        let has_display = display.is_none_or(|variable| std::env::var_os(variable).is_some());
        has_display && offer(words, text).unwrap_or(false)
    })
}

fn offer(words: &[&str], text: &str) -> std::io::Result<bool> {
    let mut input = tempfile::tempfile()?;
    input.write_all(&if words == ["clip.exe"] { utf16(text) } else { text.into() })?;
    input.rewind()?;
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).env("LC_CTYPE", "UTF-8");
    command.stdin(input).stdout(Stdio::null()).stderr(Stdio::null());
    detach(&mut command);
    let mut child = command.spawn()?;

    let deadline = Instant::now() + TIME_LIMIT;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success());
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill()?;
    Ok(false)
}

#[cfg(test)]
mod tests {
    #[test]
    fn windows_gets_no_byte_order_mark() {
        assert_eq!(super::utf16("/가"), [0x2f, 0x00, 0x00, 0xac]);
    }
}
