//! What the processes of one search know, and nobody else does.

use std::io;

use hmac::{Hmac, KeyInit};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

/// Whoever sees one sealed message can try guesses at leisure, so a word will not do.
const FEWEST_CHARACTERS: usize = 16;
const RANDOM_BYTES: usize = 32;

/// The key with which every message between the processes is sealed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Secret(Vec<u8>);

/// A secret that could be guessed.
#[derive(Debug, thiserror::Error)]
#[error("the secret has fewer than {FEWEST_CHARACTERS} characters")]
pub struct ShortSecret;

impl Secret {
    /// Takes a user's text. Spaces and line ends are no part of it, since editors change them.
    pub fn new(text: &str) -> Result<Self, ShortSecret> {
        let text: String = text.split_whitespace().collect();
        match text.chars().count() {
            ..FEWEST_CHARACTERS => Err(ShortSecret),
            _ => Ok(Self(text.into_bytes())),
        }
    }

    /// Draws one from the operating system.
    pub fn random() -> io::Result<Self> {
        random::<RANDOM_BYTES>().map(|bytes| Self(bytes.into()))
    }

    pub(crate) fn mac(&self) -> Hmac<Sha256> {
        Hmac::new_from_slice(&self.0).expect("HMAC takes a key of any length")
    }
}

pub(crate) fn random<const BYTES: usize>() -> io::Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes)?;
    Ok(bytes)
}
