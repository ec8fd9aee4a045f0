//! A connection on which only a holder of the secret can speak.
//!
//! Each end begins by sending a random challenge. All else goes in frames: a length of two bytes, the
//! contents, and a seal. The seal is the HMAC-SHA-256, under the secret, of the sender's challenge, the
//! receiver's, the sender's side, the frame's number and its contents. So a frame cannot be forged,
//! changed, repeated, left out, sent back, or carried to another connection. Nothing is encrypted.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex};

use hmac::{Hmac, Mac};
use sha2::Sha256;

use crate::lock;
use crate::secret::Secret;

pub(crate) type Challenge = [u8; 32];
const SEAL_BYTES: usize = 32;
/// What a frame adds to its contents.
pub(crate) const FRAMING_BYTES: usize = size_of::<u16>() + SEAL_BYTES;

#[derive(Clone, Copy)]
pub(crate) enum Side {
    Caller,
    Answerer,
}

/// The frames that go one way.
struct Frames {
    /// It has taken in all that is the same for every frame.
    mac: Hmac<Sha256>,
    count: u64,
}

impl Frames {
    fn new(secret: &Secret, sender: Side, [senders, receivers]: [Challenge; 2]) -> Self {
        let mac = secret.mac().chain_update(senders).chain_update(receivers);
        Self { mac: mac.chain_update([sender as u8]), count: 0 }
    }

    fn next_mac(&mut self, contents: &[u8]) -> Hmac<Sha256> {
        self.count += 1;
        self.mac.clone().chain_update(self.count.to_le_bytes()).chain_update(contents)
    }

    /// Sends as much as a frame holds, and says how much that was.
    fn write(&mut self, bytes: &[u8], mut to: impl Write) -> io::Result<usize> {
        let length = u16::try_from(bytes.len()).unwrap_or(u16::MAX);
        let contents = &bytes[..length.into()];
        let seal = self.next_mac(contents).finalize().into_bytes();
        to.write_all(&[&length.to_le_bytes(), contents, &seal].concat())?;
        Ok(contents.len())
    }

    /// A frame with a wrong seal is [`ErrorKind::InvalidData`].
    fn read(&mut self, mut from: impl Read) -> io::Result<Vec<u8>> {
        let mut length = [0; _];
        from.read_exact(&mut length)?;
        let length = usize::from(u16::from_le_bytes(length));
        let mut contents = vec![0; length + SEAL_BYTES];
        from.read_exact(&mut contents)?;
        let seal = contents.split_off(length);
        self.next_mac(&contents).verify_slice(&seal).map_err(|_| ErrorKind::InvalidData)?;
        Ok(contents)
    }
}

/// Clones share one socket, so that one thread can read while another writes.
#[derive(Clone)]
pub(crate) struct Sealed(Arc<Shared>);

struct Shared {
    socket: TcpStream,
    outgoing: Mutex<Frames>,
    /// With what is still unread of the last frame.
    incoming: Mutex<(Frames, VecDeque<u8>)>,
}

impl Sealed {
    /// This end has sent its challenge, and the other's has arrived.
    pub fn new(
        mut socket: TcpStream,
        side: Side,
        own: Challenge,
        secret: &Secret,
    ) -> io::Result<Self> {
        let mut theirs = Challenge::default();
        socket.read_exact(&mut theirs)?;
        let their_side = match side {
            Side::Caller => Side::Answerer,
            Side::Answerer => Side::Caller,
        };
        let outgoing = Frames::new(secret, side, [own, theirs]).into();
        let incoming = (Frames::new(secret, their_side, [theirs, own]), VecDeque::new()).into();
        Ok(Self(Arc::new(Shared { socket, outgoing, incoming })))
    }

    /// For its settings. Bytes that pass through it directly have no seal.
    pub fn socket(&self) -> &TcpStream {
        &self.0.socket
    }
}

impl Read for Sealed {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let (frames, unread) = &mut *lock(&self.0.incoming);
        while unread.is_empty() {
            *unread = frames.read(self.socket())?.into();
        }
        unread.read(bytes)
    }
}

impl Write for Sealed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0.outgoing).write(bytes, self.socket())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHALLENGES: [Challenge; 2] = [[1; _], [2; _]];

    fn frames(secret: &str, sender: Side, challenges: [Challenge; 2]) -> Frames {
        Frames::new(&Secret::new(&secret.repeat(16)).unwrap(), sender, challenges)
    }

    fn ours() -> Frames {
        frames("a", Side::Caller, CHALLENGES)
    }

    fn sent(frames: &mut Frames, contents: &[u8]) -> Vec<u8> {
        let mut wire = Vec::new();
        frames.write(contents, &mut wire).unwrap();
        wire
    }

    #[test]
    fn a_frame_opens_only_on_its_own_connection_and_in_its_own_direction() {
        let wire = sent(&mut ours(), b"232");
        assert_eq!(ours().read(&wire[..]).unwrap(), b"232");
        let [first, second] = CHALLENGES;
        for mut other in [
            frames("b", Side::Caller, CHALLENGES),
            frames("a", Side::Answerer, CHALLENGES),
            frames("a", Side::Caller, [[3; _], second]),
            frames("a", Side::Caller, [first, [3; _]]),
        ] {
            assert_eq!(other.read(&wire[..]).unwrap_err().kind(), ErrorKind::InvalidData);
        }
    }

    #[test]
    fn a_frame_that_is_changed_repeated_or_out_of_turn_does_not_open() {
        let mut sender = ours();
        let [first, second] = [b"232", b"233"].map(|contents| sent(&mut sender, contents));
        for bit in 0..first.len() * 8 {
            let mut changed = [&first[..], &second].concat();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(ours().read(&changed[..]).is_err(), "bit {bit}");
        }
        assert!(ours().read(&second[..]).is_err());
        let mut receiver = ours();
        assert!(receiver.read(&first[..]).is_ok() && receiver.read(&first[..]).is_err());
    }
}
