//! Just enough HTTP to take one POST from a browser extension, and none from a web page.

use anyhow::{Context, ensure};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

const MOST_BODY_BYTES: u64 = 16 << 20;
const MOST_HEAD_BYTES: u64 = 64 << 10;
const MOST_HEADERS: usize = 100;
const READ_TIMEOUT: Duration = Duration::from_secs(10);
const EXTENSION_SCHEMES: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

#[derive(Debug)]
pub struct Rejection {
    pub status: &'static str,
    pub reason: String,
}

impl From<anyhow::Error> for Rejection {
    fn from(error: anyhow::Error) -> Self {
        Self { status: "400 Bad Request", reason: format!("{error:#}") }
    }
}

pub fn read_body(mut stream: &TcpStream) -> Result<Vec<u8>, Rejection> {
    let mut reader = BufReader::new(stream);
    let head = read_head(&mut reader)?;
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).context("it is no HTTP")?;

    let mut body = vec![0; accepted_body_length(&request)?];
    if header(&request, "expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").context("its sender is gone")?;
    }
    reader.read_exact(&mut body).context("its body is cut short")?;
    Ok(body)
}

/// The request line and the headers, up to the empty line.
fn read_head(reader: &mut BufReader<&TcpStream>) -> anyhow::Result<Vec<u8>> {
    reader.get_ref().set_read_timeout(Some(READ_TIMEOUT))?;
    let mut reader = reader.take(MOST_HEAD_BYTES);
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") && !head.ends_with(b"\n\n") {
        ensure!(reader.read_until(b'\n', &mut head)? > 0, "the headers do not end");
    }
    Ok(head)
}

fn accepted_body_length(request: &httparse::Request) -> Result<usize, Rejection> {
    let refuse = |status, reason: &str| Err(Rejection { status, reason: reason.into() });
    // A browser names the page behind every POST in `Origin`, and no page can leave that out.
    if let Some(origin) = header(request, "origin")
        && !EXTENSION_SCHEMES.iter().any(|scheme| origin.starts_with(scheme))
    {
        return refuse("403 Forbidden", "it came from a web page, not from the extension");
    }
    if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "only POST is taken");
    }
    match header(request, "content-length").and_then(|length| length.parse::<u128>().ok()) {
        None => refuse("411 Length Required", "it does not say how long its body is"),
        Some(length) if length > MOST_BODY_BYTES.into() => {
            refuse("413 Content Too Large", "its body is over 16 MiB")
        }
        Some(length) => Ok(length as usize),
    }
}

fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value).trim().to_owned())
}

pub fn respond(mut stream: &TcpStream, status: &str, text: &str) {
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\
         Connection: close\r\n\r\n{text}\n",
        text.len() + 1
    );
    let _ = stream.write_all(response.as_bytes());
    let _ = stream.shutdown(Shutdown::Write);
    // Closing with a body unread would reset the connection, and the sender would miss the reply.
    let _ = stream.set_read_timeout(Some(Duration::from_secs(1)));
    let _ = std::io::copy(&mut stream.take(4 * MOST_BODY_BYTES), &mut std::io::sink());
}
