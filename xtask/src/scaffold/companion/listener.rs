//! Waits for the extension on a local port.

use super::http::{self, Refusal, Status};
use super::problem::Problem;
use anyhow::{Context, Result};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// The extension sends each problem to all of these.
const PORTS: [u16; 7] = [10043, 10045, 10042, 6174, 4244, 1327, 27121];
const LONGEST_REASON: usize = 200;

#[derive(Debug)]
pub struct Listener {
    pub address: SocketAddr,
    pub events: Receiver<Event>,
}

#[derive(Debug)]
pub enum Event {
    Received(Box<Problem>, Reply),
    Refused { reason: String },
}

/// The connection on which a problem's sender waits for an answer.
#[derive(Debug)]
pub struct Reply(TcpStream);

impl Reply {
    pub fn imported_as(self, solver: &str) {
        http::respond(&self.0, Status::Ok, solver);
    }

    pub fn failed(self) {
        http::respond(&self.0, Status::InternalServerError, "the import failed");
    }
}

impl Listener {
    /// Without `port`, takes the first free one that the extension tries.
    pub fn start(port: Option<u16>) -> Result<Self> {
        let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
        let addresses: Vec<SocketAddr> =
            ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        let socket = TcpListener::bind(addresses.as_slice())
            .with_context(|| format!("cannot listen on port {}; try --port", ports[0]))?;
        let address = socket.local_addr()?;

        // Each connection has its own thread, so that a slow one holds up no other.
        let (sender, events) = mpsc::channel();
        thread::spawn(move || {
            for stream in socket.incoming().flatten() {
                let sender = sender.clone();
                thread::spawn(move || receive(stream, &sender));
            }
        });
        Ok(Self { address, events })
    }
}

fn receive(stream: TcpStream, events: &Sender<Event>) {
    match read_problem(&stream) {
        Ok(problem) => {
            let _ = events.send(Event::Received(problem, Reply(stream)));
        }
        Err(Refusal { status, reason }) => {
            let reason: String = reason.chars().take(LONGEST_REASON).collect();
            let _ = events.send(Event::Refused { reason: reason.clone() });
            http::respond(&stream, status, &reason);
        }
    }
}

fn read_problem(stream: &TcpStream) -> Result<Box<Problem>, Refusal> {
    serde_json::from_slice(&http::read_body(stream)?)
        .map_err(|error| Refusal::bad_request(format!("its JSON is not a problem: {error}")))
}
