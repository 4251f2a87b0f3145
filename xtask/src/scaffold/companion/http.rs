//! Just enough HTTP to take one POST from a browser extension, and none from a web page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

const MOST_BODY_BYTES: u64 = 16 << 20;
const MOST_HEAD_BYTES: u64 = 64 << 10;
const MOST_HEADERS: usize = 100;
const READ_TIMEOUT: Duration = Duration::from_secs(10);
const EXTENSION_SCHEMES: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

#[derive(Clone, Copy, Debug)]
pub enum Status {
    Ok,
    BadRequest,
    Forbidden,
    MethodNotAllowed,
    LengthRequired,
    ContentTooLarge,
    InternalServerError,
}

impl Status {
    fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::BadRequest => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::MethodNotAllowed => "405 Method Not Allowed",
            Self::LengthRequired => "411 Length Required",
            Self::ContentTooLarge => "413 Content Too Large",
            Self::InternalServerError => "500 Internal Server Error",
        }
    }
}

#[derive(Debug)]
pub struct Refusal {
    pub status: Status,
    pub reason: String,
}

impl Refusal {
    pub fn bad_request(reason: impl ToString) -> Self {
        Self { status: Status::BadRequest, reason: reason.to_string() }
    }
}

fn refuse<T>(status: Status, reason: &str) -> Result<T, Refusal> {
    Err(Refusal { status, reason: reason.into() })
}

pub fn read_body(mut stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    stream.set_read_timeout(Some(READ_TIMEOUT)).map_err(Refusal::bad_request)?;
    let mut reader = BufReader::new(stream);
    let head = read_head(&mut reader)?;
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).map_err(Refusal::bad_request)?;

    let mut body = vec![0; accepted_body_length(&request)?];
    if header(&request, "expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").map_err(Refusal::bad_request)?;
    }
    reader.read_exact(&mut body).map_err(|_| Refusal::bad_request("its body is cut short"))?;
    Ok(body)
}

/// The request line and the headers, up to the empty line.
fn read_head(reader: &mut impl BufRead) -> Result<Vec<u8>, Refusal> {
    let mut reader = reader.take(MOST_HEAD_BYTES);
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") && !head.ends_with(b"\n\n") {
        if reader.read_until(b'\n', &mut head).map_err(Refusal::bad_request)? == 0 {
            return Err(Refusal::bad_request("the headers do not end"));
        }
    }
    Ok(head)
}

fn accepted_body_length(request: &httparse::Request) -> Result<usize, Refusal> {
    // A browser names the page behind every POST in `Origin`, and no page can leave that out.
    if let Some(origin) = header(request, "origin")
        && !EXTENSION_SCHEMES.iter().any(|scheme| origin.starts_with(scheme))
    {
        return refuse(Status::Forbidden, "it came from a web page, not from the extension");
    }
    if request.method != Some("POST") {
        return refuse(Status::MethodNotAllowed, "only POST is taken");
    }
    match header(request, "content-length").and_then(|length| length.parse::<u128>().ok()) {
        None => refuse(Status::LengthRequired, "it does not say how long its body is"),
        Some(length) if length > MOST_BODY_BYTES.into() => {
            refuse(Status::ContentTooLarge, "its body is over 16 MiB")
        }
        Some(length) => Ok(length as usize),
    }
}

fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value).trim().to_owned())
}

pub fn respond(mut stream: &TcpStream, status: Status, text: &str) {
    let response = format!(
        "HTTP/1.1 {}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\
         Connection: close\r\n\r\n{text}\n",
        status.line(),
        text.len() + 1
    );
    let _ = stream.write_all(response.as_bytes());
    let _ = stream.shutdown(Shutdown::Write);
    // Closing with a body unread would reset the connection, and the sender would miss the reply.
    let _ = stream.set_read_timeout(Some(Duration::from_secs(1)));
    let _ = std::io::copy(&mut stream.take(4 * MOST_BODY_BYTES), &mut std::io::sink());
}
