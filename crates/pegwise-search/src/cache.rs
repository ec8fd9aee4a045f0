//! Tables on disk. A file is a 24-byte header and then the table:
//!
//! | Bytes | Holds |
//! |---|---|
//! | 0..12 | `pegwise tab\n` |
//! | 12..16 | the table's format version, little-endian |
//! | 16..24 | the checksum, little-endian |
//!
//! Threads read and check the table in pieces of 2 MiB. The checksum is the XXH3-64 of the pieces'
//! little-endian XXH3-64 hashes, seeded with the hash of the table's name.
//!
//! A file is written under another name and then renamed, so a reader sees all of it or none.
//! Whatever else goes wrong, a crash before the bytes reach the disk say, the checksum catches.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use twox_hash::XxHash3_64;

use crate::memory::Lease;
use crate::workers::Workers;

const MAGIC: &[u8; 12] = b"pegwise tab\n";
const HEADER_LEN: usize = 24;
/// A huge page, so that no two threads wait for the same one.
const PIECE: usize = 2 << 20;
const TEMPORARY_PREFIX: &str = ".tmp";
/// A temporary file that has not been written to for this long was left by a process that died.
const STALE_AFTER: Duration = Duration::from_secs(600);

pub(crate) struct Entry<'a> {
    pub folder: &'a Path,
    pub name: &'a str,
    pub version: u32,
    pub workers: &'a Workers,
}

impl Entry<'_> {
    fn header(&self, pieces: impl Iterator<Item = u64>) -> Vec<u8> {
        let seed = XxHash3_64::oneshot(self.name.as_bytes());
        let hashes: Vec<u8> = pieces.flat_map(u64::to_le_bytes).collect();
        let checksum = XxHash3_64::oneshot_with_seed(seed, &hashes);
        [&MAGIC[..], &self.version.to_le_bytes(), &checksum.to_le_bytes()].concat()
    }

    /// Whether there is a file of this version. Its checksum is not tried.
    pub fn is_present(&self) -> bool {
        let mut start = [0; MAGIC.len() + size_of::<u32>()];
        self.read_at(0, &mut start).is_ok() && self.header([].into_iter()).starts_with(&start)
    }

    /// The stored table, if it is whole and current.
    pub fn load(&self, lease: &mut Lease) -> Option<Vec<u8>> {
        let len = fs::metadata(self.folder.join(self.name)).ok()?.len();
        let mut table = lease.zeroed(usize::try_from(len).ok()?.checked_sub(HEADER_LEN)?).ok()?;
        if self.load_into(&mut table).is_some() {
            return Some(table);
        }
        lease.free(table);
        None
    }

    /// Overwrites `table` with the stored one, and tells whether that is whole and current.
    pub fn load_into(&self, table: &mut [u8]) -> Option<()> {
        let mut header = [0; HEADER_LEN];
        self.read_at(0, &mut header).ok()?;
        let offsets = (HEADER_LEN as u64..).step_by(PIECE);
        let mut pieces: Vec<_> =
            table.chunks_mut(PIECE).zip(offsets).map(|piece| (piece, None)).collect();
        self.workers.for_each(&mut pieces, |((piece, offset), hash)| {
            *hash = self.read_at(*offset, piece).ok().map(|()| XxHash3_64::oneshot(piece));
        });
        let hashes: Option<Vec<u64>> = pieces.into_iter().map(|(_, hash)| hash).collect();
        (self.header(hashes?.into_iter()) == header).then_some(())
    }

    /// If the file is replaced between two reads, the checksum decides as for any other damage.
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut file = File::open(self.folder.join(self.name))?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(bytes)
    }

    pub fn store(&self, table: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.folder)?;
        // The crate's own files are private to their user, whatever the umask.
        let create = |path: &Path| File::create_new(path);
        let mut file =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(self.folder, create)?;
        // The new file tells the time, by the clock that stamped the others.
        let _ = file.as_file().metadata()?.modified().and_then(|now| self.clear_stale_files(now));
        file.write_all(&self.header(table.chunks(PIECE).map(XxHash3_64::oneshot)))?;
        file.write_all(table)?;
        file.persist(self.folder.join(self.name))?;
        Ok(())
    }

    /// The folder may hold other programs' files, so only those that begin as a table does are removed.
    fn clear_stale_files(&self, now: SystemTime) -> io::Result<()> {
        let is_stale = |path: &Path| {
            let (found, mut magic) = (fs::symlink_metadata(path).ok()?, [0; MAGIC.len()]);
            let age = now.duration_since(found.modified().ok()?).ok()?;
            (found.is_file() && age > STALE_AFTER).then_some(())?;
            File::open(path).ok()?.read_exact(&mut magic).ok().filter(|()| magic == *MAGIC)
        };
        for entry in fs::read_dir(self.folder)?.flatten() {
            let is_temporary = entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX);
            if is_temporary && is_stale(&entry.path()).is_some() {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }
}
