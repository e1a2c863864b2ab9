//! The pages of a file: the one of a picture, or each of a PDF's.

use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::picture::Picture;

pub const LARGEST_FILE: u64 = 512 << 20;
/// A little more than the largest cameras of phones give unless they are asked.
const MOST_PIXELS: u64 = 120_000_000;
/// A larger picture is worked on at a fraction of its size.
const MOST_WORKING_PIXELS: usize = 16_000_000;
/// The longer side of a PDF's page, in pixels: A4 at about 200 to the inch.
const PAGE_SIDE: f32 = 2400.0;
/// How far into a file a PDF's mark may stand, and so the bytes that [`is_picture`] wants.
pub const START_BYTES: usize = 1024;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    #[error("the file is larger than the limit of {} MiB", LARGEST_FILE >> 20)]
    LargeFile,
    #[error("the picture has {0} by {1} pixels, and the limit is {limit} million", limit = MOST_PIXELS / 1_000_000)]
    LargePicture(u32, u32),
    #[error("this is no PDF, and no picture in PNG, JPEG, WebP, GIF, BMP or TIFF; save it as one of those")]
    UnknownFormat,
    #[error("this TIFF has several pages; save it as a PDF")]
    SeveralPages,
    #[error("the picture is damaged, or of a rare kind: {0}")]
    Picture(#[from] ImageError),
    #[error("the PDF is locked by a password")]
    Locked,
    #[error("the PDF is damaged, or has no page")]
    Pdf,
}

/// What stands for a pixel's brightness.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tone {
    Grey,
    Red,
}

/// A file whose pages are decoded only when they are asked for.
pub struct Document(Content);

enum Content {
    Picture(Vec<u8>, ImageFormat),
    Pdf(Box<Pdf>),
}

/// Whether a file that starts so is for [`Document::read`].
pub fn is_picture(start: &[u8]) -> bool {
    is_pdf(start) || format_of(start).is_some()
}

fn is_pdf(bytes: &[u8]) -> bool {
    bytes[..bytes.len().min(START_BYTES)].windows(5).any(|mark| mark == b"%PDF-")
}

fn format_of(start: &[u8]) -> Option<ImageFormat> {
    // The mark of a BMP is two letters, with which a text may start too.
    image::guess_format(start).ok().filter(|format| format.reading_enabled() && start.contains(&0))
}

impl Document {
    pub fn read(source: impl Read) -> Result<Document, Error> {
        let mut bytes = Vec::new();
        if source.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
            return Err(Error::LargeFile);
        }
        if let Some(format) = format_of(&bytes) {
            return Ok(Document(Content::Picture(bytes, format)));
        }
        match is_pdf(&bytes).then(|| Pdf::new(bytes)).ok_or(Error::UnknownFormat)? {
            Ok(pdf) if !pdf.pages().is_empty() => {
                check_pictures(&pdf)?;
                Ok(Document(Content::Pdf(Box::new(pdf))))
            }
            Err(LoadPdfError::Decryption(_)) => Err(Error::Locked),
            _ => Err(Error::Pdf),
        }
    }

    pub fn is_pdf(&self) -> bool {
        matches!(self.0, Content::Pdf(_))
    }

    /// Their numbers, which start at 1.
    pub fn pages(&self) -> Range<usize> {
        1..1 + if let Content::Pdf(pdf) = &self.0 { pdf.pages().len() } else { 1 }
    }

    pub(crate) fn page(&self, number: usize, tone: Tone) -> Result<Picture, Error> {
        match &self.0 {
            Content::Picture(bytes, format) => decode(bytes, *format, tone),
            Content::Pdf(pdf) => render(pdf, number),
        }
    }
}

/// A small PDF can hold a picture that fills the memory once it is unpacked.
fn check_pictures(pdf: &Pdf) -> Result<(), Error> {
    let streams = pdf.objects().into_iter().filter_map(|object| object.into_stream());
    let mut sizes = streams.filter_map(|it| it.dict().get::<u32>("Width").zip(it.dict().get::<u32>("Height")));
    let large = sizes.find(|&(width, height)| u64::from(width) * u64::from(height) > MOST_PIXELS);
    large.map_or(Ok(()), |(width, height)| Err(Error::LargePicture(width, height)))
}

fn decode(bytes: &[u8], format: ImageFormat, tone: Tone) -> Result<Picture, Error> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err(Error::LargePicture(width, height));
    }
    // Only its first page could be read, and the rest would be lost without a word.
    if format == ImageFormat::Tiff && tiff::decoder::Decoder::new(Cursor::new(bytes)).is_ok_and(|it| it.more_images()) {
        return Err(Error::SeveralPages);
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let (width, height) = (image.width() as usize, image.height() as usize);
    let channels = if image.color().has_alpha() { 4 } else { 3 };
    let mut pixels = if channels == 4 { image.into_rgba8().into_raw() } else { image.into_rgb8().into_raw() };
    if tone == Tone::Red {
        pixels.chunks_mut(channels).for_each(|pixel| (pixel[1], pixel[2]) = (pixel[0], pixel[0]));
    }
    let step = (width * height).div_ceil(MOST_WORKING_PIXELS).next_power_of_two().ilog2().div_ceil(2) as usize + 1;
    Ok(Picture::from_fn(width.div_ceil(step), height.div_ceil(step), |x, y| {
        let mut sum = 0.0;
        for row in (y * step..(y + 1) * step).map(|row| row.min(height - 1)) {
            for column in (x * step..(x + 1) * step).map(|column| column.min(width - 1)) {
                sum += grey(&pixels[(row * width + column) * channels..][..channels]);
            }
        }
        sum / (step * step) as f32
    }))
}

/// The brightness of red, green, blue and perhaps opacity. What is clear shows white paper.
pub fn grey(pixel: &[u8]) -> f32 {
    let brightness = (0.3 * f32::from(pixel[0]) + 0.55 * f32::from(pixel[1]) + 0.15 * f32::from(pixel[2])) / 255.0;
    pixel.get(3).map_or(brightness, |&opacity| 1.0 - (1.0 - brightness) * f32::from(opacity) / 255.0)
}

fn render(pdf: &Pdf, number: usize) -> Result<Picture, Error> {
    let page = pdf.pages().get(number - 1).ok_or(Error::Pdf)?;
    let (width, height) = page.render_dimensions();
    let scale = PAGE_SIDE / width.max(height);
    if !scale.is_finite() || scale * width.min(height) < 1.0 {
        return Err(Error::Pdf);
    }
    let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let draw =
        || hayro::render(page, &RenderCache::new(), &InterpreterSettings::default(), &RenderSettings::default(), &size);
    // One page that the library cannot cope with must not cost the rest of a book.
    let drawn = catch_unwind(AssertUnwindSafe(draw)).map_err(|_| Error::Pdf)?;
    let values = drawn.data_as_u8_slice().chunks(4).map(|pixel| grey(&pixel[..3])).collect();
    Ok(Picture { width: drawn.width().into(), height: drawn.height().into(), values })
}
