//! Reads a file that the user picked. Only a worker may wait for one like this.

use std::io::{self, BufReader, Read};

use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

/// Each read is a call to another process, so a file is taken whole unless it is larger than this.
const PIECE_BYTES: usize = 16 << 20;

pub(crate) fn open(blob: &Blob) -> impl Read + use<> {
    let size = (blob.size() as usize).clamp(1, PIECE_BYTES);
    BufReader::with_capacity(size, Reader { blob: blob.clone(), at: 0.0 })
}

struct Reader {
    blob: Blob,
    at: f64,
}

impl Reader {
    fn next(&self, count: usize) -> Result<Uint8Array, JsValue> {
        let piece = self.blob.slice_with_f64_and_f64(self.at, self.at + count as f64)?;
        Ok(Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&piece)?.into()))
    }
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A file that is gone has a size of 0, so the first read is always made.
        if self.at > 0.0 && self.at >= self.blob.size() {
            return Ok(0);
        }
        let piece = self.next(buffer.len()).map_err(explain)?;
        let count = piece.length() as usize;
        piece.copy_to(&mut buffer[..count]);
        self.at += count as f64;
        Ok(count)
    }
}

fn explain(error: JsValue) -> io::Error {
    let name = error.unchecked_ref::<js_sys::Error>().name();
    io::Error::other(format!(
        "it is locked, or has changed since the folder was chosen ({name}); choose it again"
    ))
}
