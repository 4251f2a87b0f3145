//! The clipboard, through the system's own program. On Linux the text lives only as long as the
//! process that offers it, and these programs stay behind to do that. So they are the one thing
//! that xtask starts without a supervisor.

#[cfg(unix)]
use super::unix::detach;
#[cfg(windows)]
use super::windows::detach;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Debug)]
struct Clipboard {
    program: &'static str,
    arguments: &'static [&'static str],
    /// The variable that says that its display is there.
    display: Option<&'static str>,
    encode: fn(&str) -> Vec<u8>,
}

#[rustfmt::skip]
const CLIPBOARDS: [Clipboard; 5] = [
    Clipboard { program: "wl-copy", arguments: &[], display: Some("WAYLAND_DISPLAY"), encode: utf8 },
    Clipboard { program: "xclip", arguments: &["-selection", "clipboard"], display: Some("DISPLAY"), encode: utf8 },
    Clipboard { program: "xsel", arguments: &["--clipboard", "--input"], display: Some("DISPLAY"), encode: utf8 },
    Clipboard { program: "pbcopy", arguments: &[], display: None, encode: utf8 },
    Clipboard { program: "clip.exe", arguments: &[], display: None, encode: utf16 },
];

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

/// `clip.exe` reads UTF-8 in the console's code page, and would keep a byte order mark as text.
fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// False if there is no clipboard.
pub fn copy(text: &str) -> bool {
    let has_display = |clipboard: &&Clipboard| {
        clipboard.display.is_none_or(|variable| std::env::var_os(variable).is_some())
    };
    CLIPBOARDS.iter().filter(has_display).any(|clipboard| clipboard.offer(text).unwrap_or(false))
}

impl Clipboard {
    fn offer(&self, text: &str) -> std::io::Result<bool> {
        let mut command = Command::new(self.program);
        command.args(self.arguments).env("LC_CTYPE", "UTF-8");
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        detach(&mut command);
        let mut child = command.spawn()?;
        let (stdin, bytes) = (child.stdin.take(), (self.encode)(text));
        let writer = std::thread::spawn(move || {
            stdin.is_some_and(|mut pipe| pipe.write_all(&bytes).is_ok())
        });

        let deadline = Instant::now() + TIME_LIMIT;
        while Instant::now() < deadline {
            if let Some(status) = child.try_wait()? {
                return Ok(status.success() && writer.join().unwrap_or(false));
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        child.kill()?;
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn windows_gets_no_byte_order_mark() {
        assert_eq!(super::utf16("/가"), [0x2f, 0x00, 0x00, 0xac]);
    }
}
