//! Opening one connection. After the [challenges](crate::sealed) the caller sends a sealed greeting, and
//! the answerer, if that opens, sends its own. So a stranger who calls is told nothing but a challenge.
//!
//! Until then the socket never blocks. Each message has a fixed size and is read only when it has all
//! arrived, so a stranger holds up nobody by being slow. Later releases must keep to this much, to be
//! able to say that they differ.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::POLL;
use crate::hosts::Hosts;
use crate::sealed::{Challenge, FRAMING_BYTES, Sealed, Side};
use crate::secret::{Secret, random};

/// The number after the slash rises with any change to the links, timely's framing included.
const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), "/2");
/// A greeting is JSON, padded with spaces to this size.
const GREETING_BYTES: usize = 256;
const TIME_TO_PROVE: Duration = Duration::from_secs(5);
/// Longer, so that no call is admitted after its caller has hung up.
const TIME_TO_ANSWER: Duration = TIME_TO_PROVE.saturating_mul(2);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Heartbeat,
    Rounds,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Greeting {
    release: String,
    hosts: u64,
    pub from: usize,
    /// Without this, whoever held one process's port could pass its calls to another.
    pub to: usize,
    pub purpose: Purpose,
}

impl Greeting {
    pub fn new(hosts: &Hosts, from: usize, to: usize, purpose: Purpose) -> Self {
        Self { release: RELEASE.into(), hosts: hosts.fingerprint(), from, to, purpose }
    }

    /// Why its sender cannot work with a process that has these hosts.
    pub fn misfit(&self, hosts: &Hosts) -> Option<String> {
        let Self { release, from, .. } = self;
        if release != RELEASE {
            Some(format!("has release {RELEASE:?}, but process {from} has {release:?}"))
        } else {
            (self.hosts != hosts.fingerprint())
                .then(|| format!("and process {from} have different hosts files"))
        }
    }

    pub fn send(&self, link: &mut Sealed) -> io::Result<()> {
        link.write_all(format!("{:GREETING_BYTES$}", serde_json::to_string(self)?).as_bytes())
    }

    /// From now on the link blocks.
    fn receive(link: &mut Sealed) -> io::Result<Self> {
        let mut json = [0; GREETING_BYTES];
        link.read_exact(&mut json)?;
        link.socket().set_nonblocking(false)?;
        Ok(serde_json::from_slice(&json)?)
    }
}

/// A connection whose other end has been sent a challenge, and has proved nothing yet.
pub(crate) struct Unproved {
    socket: TcpStream,
    challenge: Challenge,
    since: Instant,
}

impl Unproved {
    pub fn new(mut socket: TcpStream) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        socket.set_nodelay(true)?;
        let (challenge, since) = (random()?, Instant::now());
        socket.write_all(&challenge)?;
        Ok(Self { socket, challenge, since })
    }

    pub fn dial(address: &SocketAddr) -> io::Result<Self> {
        TcpStream::connect_timeout(address, TIME_TO_PROVE).and_then(Self::new)
    }

    pub fn age(&self) -> Duration {
        self.since.elapsed()
    }

    /// As the caller: greets, and waits for the answer.
    pub fn greet(self, greeting: &Greeting, secret: &Secret) -> io::Result<(Greeting, Sealed)> {
        let deadline = self.since + TIME_TO_ANSWER;
        let wait_for = |bytes, socket: &TcpStream| -> io::Result<()> {
            while !has_arrived(bytes, socket, deadline)? {
                thread::sleep(POLL);
            }
            Ok(())
        };
        wait_for(size_of::<Challenge>(), &self.socket)?;
        let mut link = Sealed::new(self.socket, Side::Caller, self.challenge, secret)?;
        greeting.send(&mut link)?;
        wait_for(GREETING_BYTES + FRAMING_BYTES, link.socket())?;
        Ok((Greeting::receive(&mut link)?, link))
    }

    /// As the answerer: whether the caller has said enough to be [heard](Self::hear).
    pub fn has_spoken(&self) -> io::Result<bool> {
        let bytes = size_of::<Challenge>() + GREETING_BYTES + FRAMING_BYTES;
        has_arrived(bytes, &self.socket, self.since + TIME_TO_PROVE)
    }

    pub fn hear(self, secret: &Secret) -> io::Result<(Greeting, Sealed)> {
        let mut link = Sealed::new(self.socket, Side::Answerer, self.challenge, secret)?;
        Ok((Greeting::receive(&mut link)?, link))
    }
}

fn has_arrived(bytes: usize, socket: &TcpStream, deadline: Instant) -> io::Result<bool> {
    match socket.peek(&mut vec![0; bytes]) {
        _ if Instant::now() > deadline => Err(ErrorKind::TimedOut.into()),
        Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(false),
        arrived => Ok(arrived? == bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_release_is_named() {
        let hosts = Hosts::parse("127.0.0.1:1").unwrap();
        let own = Greeting::new(&hosts, 1, 0, Purpose::Rounds);
        assert_eq!(own.misfit(&hosts), None);
        let later = Greeting { release: "9.0.0/2".into(), ..own };
        assert!(later.misfit(&hosts).unwrap().contains("process 1 has \"9.0.0/2\""));
    }
}
