//! The piece sets, boards and typefaces to draw with, from Debian's packages.

use std::fs;
use std::path::Path;
use std::process::Command;

use ab_glyph::{Font, FontVec, PxScale};
use anyhow::{Context, Result, ensure};
use image::{DynamicImage, GenericImageView, RgbaImage};
use zeitnot_diagrams::{Picture, grey};

use super::sprite::Sprite;

/// How a file or folder holds its twelve pieces. Each list is White's pawn, knight, bishop, rook, queen and king, and
/// then Black's.
#[derive(Clone, Copy)]
enum Layout {
    Font(&'static str),
    /// SVG files such as `wk.svg`.
    Letters,
    /// SVG files such as `WhiteKing.svg`.
    Names,
    /// One SVG file, with parts such as `WhiteKing`.
    Parts,
    /// One row of twelve, in that order.
    Strip,
    /// Two rows of rook, knight, bishop, queen, king, pawn and a square, on one flat colour.
    Sheet,
}

const USUAL: Layout = Layout::Font("pnbrqkomvtwl");
const OLDER: Layout = Layout::Font("phbrqkojntwl");
const TEX: Layout = Layout::Font("PNBRQKpnbrqk");
const UNICODE: Layout = Layout::Font("♙♘♗♖♕♔♟♞♝♜♛♚");

/// A path under `usr/share`, the names that go in place of its star, their layout, and how often each is drawn.
/// Books and sites mostly keep near Staunton's shapes, so those are drawn most.
const SETS: [(&str, &str, Layout, u32); 22] = [
    ("pychess/pieces/ttf/*.ttf", "cases kingdom leipzig merida usual", USUAL, 8),
    ("pychess/pieces/ttf/*.ttf", "adventurer condal lucena magnetic maroquin maya medieval motif", USUAL, 2),
    ("pychess/pieces/ttf/*.ttf", "cheq", OLDER, 6),
    ("tagua/themes/pieces/*.ttf", "BerlinTTF/Berlin", OLDER, 6),
    ("tagua/themes/pieces/*.ttf", "XBoardTTF/XBoard", Layout::Font("pnbrqkPNBRQK"), 4),
    ("texlive/texmf-dist/fonts/opentype/public/skaknew/*.otf", "SkakNew-Diagram AlphaDia", TEX, 9),
    ("fonts/truetype/*.ttf", "ancient-scripts/Symbola_hint freefont/FreeSerif", UNICODE, 6),
    ("fonts/truetype/*.ttf", "dejavu/DejaVuSans noto/NotoSansSymbols2-Regular", UNICODE, 4),
    ("pychess/pieces/*", "alpha cburnett chessmonk leipzig merida merida_new", Layout::Letters, 4),
    ("pychess/pieces/*", "freestaunton kosal pirat regular", Layout::Letters, 4),
    ("pychess/pieces/*", "alfonso kilfiger magnetic maya", Layout::Letters, 1),
    ("tagua/themes/pieces/*", "FantasySVG", Layout::Letters, 3),
    ("tagua/themes/pieces/*", "SpatialSVG", Layout::Letters, 1),
    ("games/xboard/themes/*", "default", Layout::Names, 3),
    ("pychess/pieces/*.svg", "celtic/celtic eyes/eyes fantasy_alt/fantasy_alt", Layout::Parts, 2),
    ("knights/themes/*.svgz", "gray plain", Layout::Parts, 2),
    ("scid/img/pieces/*_80.png", "Merida/merida2 Merida1/Merida1 Eboard/Eboard", Layout::Strip, 3),
    ("scid/img/pieces/Good Companion/*_80.png", "good_companion", Layout::Strip, 6),
    ("games/eboard/*.png", "Book ChessBase Cmf Diagram Dyche1 OldClassicDark Utretch classic", Layout::Sheet, 4),
    ("games/eboard/*.png", "Alpha Dominical72 Jumbo Lcd Slics Traveler Usual Vision", Layout::Sheet, 2),
    ("games/eboard/*.png", "Chap Staunton WCN plastic", Layout::Sheet, 2),
    ("games/eboard/*.png", "Yahoo", Layout::Sheet, 1),
];
const TEXTURES: &str = "pychess/boards";
const TYPEFACES: [&str; 3] = ["fonts/truetype/liberation2", "fonts/truetype/dejavu", "fonts/truetype/freefont"];
const ROLES: [&str; 6] = ["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"];

pub struct Set {
    pub pieces: Vec<Sprite>,
    /// It is ink on paper, with no shading.
    pub is_type: bool,
    pub weight: u32,
}

pub struct Art {
    pub sets: Vec<Set>,
    pub textures: Vec<Picture>,
    /// For each typeface, the ink of each letter and digit.
    pub typefaces: Vec<Vec<(char, Picture)>>,
}

impl Art {
    /// `root` is where the packages were installed or unpacked.
    pub fn load(root: &Path) -> Result<Art> {
        let (share, mut sets) = (root.join("usr/share"), Vec::new());
        for (pattern, names, layout, weight) in SETS {
            for path in names.split(' ').map(|name| share.join(pattern.replace('*', name))) {
                let pieces = pieces(&path, layout).with_context(|| path.display().to_string())?;
                sets.push(Set { pieces: Sprite::set(pieces), is_type: matches!(layout, Layout::Font(_)), weight });
            }
        }
        let texture = |path: &Path| Ok(split(&image::open(path)?.into_rgba8()).0);
        let typeface = |path: &Path| {
            let font = FontVec::try_from_vec(fs::read(path)?)?;
            ('0'..='9')
                .chain('a'..='z')
                .chain('A'..='Z')
                .map(|letter| Ok((letter, ink(&font, letter, 40.0)?)))
                .collect()
        };
        let typefaces = TYPEFACES.map(|folder| each_file(&share.join(folder), typeface));
        let typefaces = typefaces.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        Ok(Art { sets, textures: each_file(&share.join(TEXTURES), texture)?, typefaces })
    }
}

fn each_file<T>(folder: &Path, read: impl Fn(&Path) -> Result<T>) -> Result<Vec<T>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().map(|path| read(path).with_context(|| path.display().to_string())).collect()
}

/// Each piece's grey, as on white paper, and its opacity. A font's is left to be worked out from its ink.
fn pieces(path: &Path, layout: Layout) -> Result<Vec<(Picture, Option<Picture>)>> {
    let name = |index: usize| format!("{}{}", ["White", "Black"][index / 6], ROLES[index % 6]);
    let piece = |index: usize| {
        let image = match layout {
            Layout::Font(letters) => {
                let letter = letters.chars().nth(index).context("a font has twelve pieces")?;
                let mut ink = ink(&FontVec::try_from_vec(fs::read(path)?)?, letter, 120.0)?;
                ink.values.iter_mut().for_each(|value| *value = 1.0 - *value);
                return Ok((ink, None));
            }
            Layout::Letters => {
                svg(&path.join(format!("{}{}.svg", ["w", "b"][index / 6], &"pnbrqk"[index % 6..][..1])), None)?
            }
            Layout::Names => svg(&path.join(name(index) + ".svg"), None)?,
            Layout::Parts => svg(path, Some(&name(index)))?,
            Layout::Strip => cell(&image::open(path)?, [12, 1], [index as u32, 0]),
            Layout::Sheet => {
                let sheet = image::open(path)?;
                let mut image = cell(&sheet, [7, 2], [[5, 1, 2, 0, 3, 4][index % 6], index as u32 / 6]);
                let flat = sheet.get_pixel(0, 0);
                let is_flat = |pixel: &[u8; 4]| pixel.iter().zip(flat.0).all(|(own, flat)| own.abs_diff(flat) < 8);
                image.pixels_mut().filter(|pixel| is_flat(&pixel.0)).for_each(|pixel| pixel[3] = 0);
                image
            }
        };
        let (grey, opacity) = split(&image);
        Ok((grey, Some(opacity)))
    };
    (0..12).map(piece).collect()
}

fn cell(sheet: &DynamicImage, [columns, rows]: [u32; 2], [column, row]: [u32; 2]) -> RgbaImage {
    let (width, height) = (sheet.width() / columns, sheet.height() / rows);
    sheet.crop_imm(column * width, row * height, width, height).into_rgba8()
}

fn svg(path: &Path, part: Option<&str>) -> Result<RgbaImage> {
    let size: &[&str] =
        if let Some(part) = part { &["--export-id", part, "--zoom", "1.5"] } else { &["--height", "128"] };
    let drawn = Command::new("rsvg-convert").args(size).arg(path).output().context("cannot run rsvg-convert")?;
    ensure!(drawn.status.success(), "{}", String::from_utf8_lossy(&drawn.stderr));
    Ok(image::load_from_memory(&drawn.stdout)?.into_rgba8())
}

fn split(image: &RgbaImage) -> (Picture, Picture) {
    let channel = |value: fn(&[u8]) -> f32| {
        Picture::from_fn(image.width() as usize, image.height() as usize, |x, y| {
            value(&image.get_pixel(x as u32, y as u32).0)
        })
    };
    (channel(grey), channel(|pixel| f32::from(pixel[3]) / 255.0))
}

/// 1 where a letter has ink, with a clear pixel all round.
fn ink(font: &FontVec, letter: char, size: f32) -> Result<Picture> {
    // Symbol fonts keep their letters in a private range.
    let private = char::from_u32(0xf000 + u32::from(letter));
    let id = [Some(letter), private].into_iter().flatten().map(|code| font.glyph_id(code)).find(|id| id.0 != 0);
    let outline = id.and_then(|id| font.outline_glyph(id.with_scale(PxScale::from(size))));
    let outline = outline.with_context(|| format!("the font lacks {letter}"))?;
    let bounds = outline.px_bounds();
    let mut ink = Picture::from_fn(bounds.width() as usize + 2, bounds.height() as usize + 2, |_, _| 0.0);
    outline.draw(|x, y, share| ink.values[(y as usize + 1) * ink.width + x as usize + 1] = share.min(1.0));
    Ok(ink)
}
