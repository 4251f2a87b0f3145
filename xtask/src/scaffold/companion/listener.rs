//! Waits for the extension on a local port.

use super::http::{self, Rejection};
use super::payload::Payload;
use crate::system::ui;
use anyhow::{Context, Result};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// The extension sends each problem to all of these.
const PORTS: [u16; 7] = [10043, 10045, 10042, 6174, 4244, 1327, 27121];

/// The connection on which a problem's sender waits for an answer.
#[derive(Debug)]
pub struct Reply(TcpStream);

impl Reply {
    /// `solver` is `None` if the import failed.
    pub fn send(self, solver: Option<String>) {
        match solver {
            Some(name) => http::respond(&self.0, "200 OK", &name),
            None => http::respond(&self.0, "500 Internal Server Error", "the import failed"),
        }
    }
}

/// Without `port`, takes the first free one that the extension tries.
pub fn listen(port: Option<u16>) -> Result<Receiver<(Payload, Reply)>> {
    let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
    let addresses: Vec<SocketAddr> =
        ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
    let socket = TcpListener::bind(addresses.as_slice())
        .with_context(|| format!("cannot listen on port {}; try --port", ports[0]))?;
    let address = socket.local_addr()?;
    ui::status("Listening", format!("on {address} for Competitive Companion; Ctrl-C stops"));

    // Each connection has its own thread, so that a slow one holds up no other.
    let (sender, problems) = mpsc::channel();
    thread::spawn(move || {
        for stream in socket.incoming().flatten() {
            let sender = sender.clone();
            thread::spawn(move || receive(stream, &sender));
        }
    });
    Ok(problems)
}

fn receive(stream: TcpStream, problems: &Sender<(Payload, Reply)>) {
    let parse = |body: Vec<u8>| Ok(serde_json::from_slice(&body).context("it is no problem")?);
    match http::read_body(&stream).and_then(parse) {
        Ok(payload) => drop(problems.send((payload, Reply(stream)))),
        Err(Rejection { status, reason }) => {
            // The reason may quote the request.
            ui::warn(format!("refused a request: {reason:.200}"));
            http::respond(&stream, status, &reason);
        }
    }
}
