//! Turning a file's bytes into UTF-8, by one guess at its encoding.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{CHUNK, Source};

/// The guess rests on this many bytes.
const SAMPLE: u64 = 128 << 10;

/// ASCII passes through, since it says nothing of the encoding. The guess is made where it ends.
pub struct Decoder {
    source: Source,
    pub encoding: Option<&'static Encoding>,
}

impl Decoder {
    pub fn new(source: Source) -> Decoder {
        Decoder { source, encoding: None }
    }

    fn guess(&mut self, mut sample: Vec<u8>) -> io::Result<()> {
        let mut rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
        let read = (&mut rest).take(SAMPLE).read_to_end(&mut sample);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, read.as_ref().is_ok_and(|&count| (count as u64) < SAMPLE));
        self.encoding = Some(detector.guess(None, Utf8Detection::Allow));
        let whole = Cursor::new(sample).chain(Failure(read.err())).chain(rest);
        let mut decoder = DecodeReaderBytesBuilder::new();
        self.source =
            Box::new(decoder.encoding(self.encoding).bom_override(true).build_with_buffer(whole, vec![0; CHUNK])?);
        Ok(())
    }
}

impl Read for Decoder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if self.encoding.is_some() || buffer[..count].is_ascii() {
            return Ok(count);
        }
        self.guess(buffer[..count].to_vec())?;
        self.source.read(buffer)
    }
}

/// An error that cut the sample short, which waits until the text before it has been read.
struct Failure(Option<io::Error>);

impl Read for Failure {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
