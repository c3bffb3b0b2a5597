//! Reads files with a size limit, and decodes them as text.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

/// A file's content. It stops reading at the limit, with [`ErrorKind::FileTooLarge`].
pub fn read_at_most(mebibytes: u64, path: &Path) -> io::Result<Vec<u8>> {
    let (limit, mut bytes) = (mebibytes << 20, Vec::new());
    if File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::new(
            ErrorKind::FileTooLarge,
            format!("larger than the limit of {mebibytes} MiB"),
        ));
    }
    Ok(bytes)
}

/// Decodes UTF-8, or the encoding that a byte-order mark names. `None` if the bytes are malformed.
#[cfg(not(target_family = "wasm"))]
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!malformed).then_some(text)
}

/// Checks UTF-8. A browser decodes a chosen file itself, which keeps 200 kB of tables out of the download.
#[cfg(target_family = "wasm")]
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}').into())
}
