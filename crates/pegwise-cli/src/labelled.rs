//! Output with a label at the start of each line.

use std::io::{self, Write};

pub(crate) struct Labelled<W> {
    out: W,
    pub label: String,
    is_mid_line: bool,
}

impl<W> Labelled<W> {
    pub fn new(out: W) -> Self {
        Self { out, label: String::new(), is_mid_line: false }
    }
}

impl<W: Write> Write for Labelled<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.label.is_empty() {
            return self.out.write(bytes);
        }
        let mut labelled = Vec::new();
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !std::mem::replace(&mut self.is_mid_line, !line.ends_with(b"\n")) {
                labelled.extend_from_slice(self.label.as_bytes());
            }
            labelled.extend_from_slice(line);
        }
        self.out.write_all(&labelled).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
