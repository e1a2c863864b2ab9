//! Pictures and PDFs.

use zeitnot_diagrams::{Document, Picture};

use crate::Target;

const PDF: &str = "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n\
    3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 900]/Contents 4 0 R>>endobj\n\
    4 0 obj<</Length 14>>stream\n1 1 4 4 re f  \nendstream endobj\ntrailer<</Root 1 0 R>>\n";

pub const TARGET: Target = Target {
    name: "pictures",
    run,
    seeds: || {
        // Without a checksum, a changed BMP is still decoded.
        let header =
            [b"BM".as_slice(), &[0, 0, 54, 40, 20, 20, 24 << 16 | 1, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes).concat()];
        let bitmap = header.concat().into_iter().chain((0..1200).map(|index| (index / 12 % 2 * 255) as u8)).collect();
        vec![Picture::from_fn(72, 72, |x, y| ((x / 9 + y / 9) % 2) as f32).to_png(), bitmap, PDF.into()]
    },
    dictionary: "/Rotate 90|/MediaBox[|/Count |/Kids[| 0 R|/Filter/FlateDecode|/Encrypt |BI /W 9 /H 9 /BPC 1 ID | re | cm |IHDR|GIF89a",
};

fn run(bytes: &[u8]) -> usize {
    Document::read(bytes)
        .map_or(0, |document| document.pages().take(2).filter(|&page| document.diagrams(page).is_ok()).count())
}
