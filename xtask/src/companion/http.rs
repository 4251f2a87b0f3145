//! Just enough HTTP to take one POST from a browser extension, and none from a web page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

const MOST_BODY_BYTES: u64 = 16 << 20;
const MOST_HEAD_BYTES: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(10);
const EXTENSION_SCHEMES: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn bad_request(reason: impl ToString) -> Self {
        Self { status: "400 Bad Request", reason: reason.to_string() }
    }
}

fn refuse<T>(status: &'static str, reason: &str) -> Result<T, Refusal> {
    Err(Refusal { status, reason: reason.into() })
}

pub fn read_body(mut stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    stream.set_read_timeout(Some(PATIENCE)).map_err(Refusal::bad_request)?;
    let (mut reader, mut head) = (BufReader::new(stream).take(MOST_HEAD_BYTES), Vec::new());
    while !head.ends_with(b"\r\n\r\n") && !head.ends_with(b"\n\n") {
        if reader.read_until(b'\n', &mut head).map_err(Refusal::bad_request)? == 0 {
            return Err(Refusal::bad_request("the headers do not end"));
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).map_err(Refusal::bad_request)?;
    let header = |name: &str| {
        let found = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        found.map(|it| String::from_utf8_lossy(it.value).trim().to_owned())
    };

    // A browser names the page behind every POST, and no page can leave that out.
    if header("origin")
        .is_some_and(|origin| !EXTENSION_SCHEMES.iter().any(|it| origin.starts_with(it)))
    {
        return refuse("403 Forbidden", "it came from a web page, not from the extension");
    }
    if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "only POST is taken");
    }
    let Some(length) = header("content-length").and_then(|it| it.parse::<u128>().ok()) else {
        return refuse("411 Length Required", "it does not say how long its body is");
    };
    if length > MOST_BODY_BYTES.into() {
        return refuse("413 Content Too Large", "its body is over 16 MiB");
    }
    if header("expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").map_err(Refusal::bad_request)?;
    }
    let mut body = vec![0; length as usize];
    reader
        .into_inner()
        .read_exact(&mut body)
        .map_err(|_| Refusal::bad_request("its body is cut short"))?;
    Ok(body)
}

pub fn respond(mut stream: &TcpStream, status: &str, text: &str) {
    let headers = format!(
        "Content-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\nConnection: close",
        text.len() + 1
    );
    let _ = stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{text}\n").as_bytes());
    let _ = stream.shutdown(Shutdown::Write);
    // Closing with a body unread would reset the connection, and the sender would miss the reply.
    let _ = stream.set_read_timeout(Some(Duration::from_secs(1)));
    let _ = std::io::copy(&mut stream.take(4 * MOST_BODY_BYTES), &mut std::io::sink());
}
