//! A body on its way: receiving it within the limit, and undoing its compression.

use std::io::{self, ErrorKind, Read};

use brotli_decompressor::Decompressor;
use flate2::bufread::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};
use ureq::Body;

use super::connection::{Head, as_io_error};

/// Node's limit. Each layer can make a body a thousand times larger.
const MOST_CODINGS: usize = 5;
const BROTLI_BUFFER: usize = 8 << 10;

pub(super) struct Download {
    source: Box<dyn Read + Send>,
    received: Vec<u8>,
    /// How receiving ended, once it has.
    end: Option<io::Result<()>>,
    /// The compressions that the server applied, in its order.
    codings: Vec<Decoder>,
    limit: u64,
}

/// Undoes one compression.
type Decoder = fn(&[u8]) -> Box<dyn Read + '_>;

impl Download {
    pub fn new(head: &Head, body: Body, limit: u64) -> Download {
        let names = head.all("content-encoding").flat_map(|list| list.split(','));
        // With one coding that we do not know, the body is handed over as it came.
        let codings: Vec<_> = names.map(decoder).collect::<Option<_>>().unwrap_or_default();
        let end = if body.content_length().is_some_and(|announced| announced > limit) {
            Some(Err(over_the_limit(limit)))
        } else if codings.len() > MOST_CODINGS {
            Some(Err(io::Error::other("it is compressed too many times")))
        } else {
            None
        };
        let source = Box::new(body.into_reader().take(limit.saturating_add(1)));
        Download { source, received: Vec::new(), end, codings, limit }
    }

    /// Reads to the end, or as far as it can if the connection may not wait.
    pub fn receive(&mut self) {
        if self.end.is_none() {
            self.end = match self.source.read_to_end(&mut self.received) {
                Ok(_) => Some(Ok(())),
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => None,
                Err(cause) => Some(Err(as_io_error(cause.into()))),
            };
        }
    }

    /// Whether [`finish`](Self::finish) has nothing to wait for and nothing to decompress.
    pub fn is_ready(&self) -> bool {
        self.end.is_some() && self.codings.is_empty()
    }

    /// The whole body, as it was before the server compressed it.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        self.receive();
        self.end.unwrap_or_else(|| Err(ErrorKind::WouldBlock.into()))?;
        let checked = |bytes: Vec<u8>| {
            if bytes.len() as u64 > self.limit {
                Err(over_the_limit(self.limit))
            } else {
                Ok(bytes)
            }
        };
        let mut bytes = checked(self.received)?;
        while let Some(decode) = self.codings.pop().filter(|_| !bytes.is_empty()) {
            let mut plain = Vec::new();
            let mut decoder = decode(&bytes).take(self.limit.saturating_add(1));
            decoder.read_to_end(&mut plain).map_err(|cause| {
                io::Error::new(ErrorKind::InvalidData, format!("it does not decompress: {cause}"))
            })?;
            drop(decoder);
            bytes = checked(plain)?;
        }
        Ok(bytes)
    }
}

fn decoder(coding: &str) -> Option<Decoder> {
    Some(match &*coding.trim().to_ascii_lowercase() {
        "gzip" | "x-gzip" => |bytes| Box::new(MultiGzDecoder::new(bytes)),
        // This means zlib's format, which opens with the method number 8. Some servers leave out
        // zlib's wrapping, and browsers accept that too.
        "deflate" => |bytes| match bytes[0] & 0x0f {
            8 => Box::new(ZlibDecoder::new(bytes)),
            _ => Box::new(DeflateDecoder::new(bytes)),
        },
        "br" => |bytes| Box::new(Decompressor::new(bytes, BROTLI_BUFFER)),
        _ => return None,
    })
}

fn over_the_limit(limit: u64) -> io::Error {
    io::Error::other(format!("it is over the limit of {limit} bytes"))
}
