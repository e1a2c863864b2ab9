//! `zeitnot diagram`, and puzzles from pictures. The pictures show the app's bold pieces, which training never sees.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use assert_cmd::assert::Assert;
use image::imageops::{FilterType, overlay};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A picture, and its placement.
type Known = (&'static [u8], &'static str);

/// From White's side. White mates in 2.
const MATE: Known = (include_bytes!("../fixtures/diagrams/mate.png"), "1r4k1/5ppp/8/8/8/1B6/4RPPP/4R1K1");
/// From Black's side, which only its coordinates show.
const ENDING: Known = (include_bytes!("../fixtures/diagrams/ending.png"), "8/8/2n2K2/3P4/4p3/1Q3k2/8/8");

fn picture((bytes, _): Known) -> DynamicImage {
    image::load_from_memory(bytes).unwrap().into_rgb8().into()
}

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// White paper, with boards of that side at those places.
fn page(boards: &[(Known, u32, [i64; 2])]) -> DynamicImage {
    let mut page = DynamicImage::from(RgbImage::from_pixel(760, 800, Rgb([255; 3])));
    for &(board, side, [x, y]) in boards {
        overlay(&mut page, &picture(board).resize(side, side, FilterType::Triangle), x, y);
    }
    page
}

/// A scanned book: each page is one JPEG.
fn pdf(pages: &[DynamicImage]) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|index| format!("{} 0 R ", 10 + 3 * index)).collect();
    let tree = format!("2 0 obj<</Type/Pages/Kids[{kids}]/Count {}>>endobj\n", pages.len());
    let mut file = format!("%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n{tree}").into_bytes();
    for (page, id) in pages.iter().zip((10..).step_by(3)) {
        let (jpeg, draw) = (encoded(page, ImageFormat::Jpeg), "380 0 0 400 0 0 cm /I Do");
        let (text, image, length) = (id + 1, id + 2, jpeg.len());
        let head = format!(
            "{id} 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 380 900]/Contents {text} 0 R\
             /Resources<</XObject<</I {image} 0 R>>>>>>endobj\n{text} 0 obj<</Length {}>>stream\n{draw}\nendstream endobj\n\
             {image} 0 obj<</Subtype/Image/Width 760/Height 800/ColorSpace/DeviceRGB/BitsPerComponent 8\
             /Filter/DCTDecode/Length {length}>>stream\n",
            draw.len()
        );
        file.extend([head.as_bytes(), &jpeg, b"\nendstream endobj\n"].concat());
    }
    [file, b"trailer<</Root 1 0 R>>\n%%EOF\n".into()].concat()
}

fn run(files: &[(&str, &[u8])], words: &str) -> (Assert, TempDir) {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    (crate::zeitnot().current_dir(&folder).args(shlex::split(words).unwrap()).assert(), folder)
}

fn boards(bytes: &[u8], flags: &str) -> Vec<Value> {
    let (run, _) = run(&[("file", bytes)], &format!("diagram file --json {flags}"));
    serde_json::from_slice(&run.success().get_output().stdout).unwrap()
}

fn placements(bytes: &[u8]) -> Vec<String> {
    boards(bytes, "").iter().map(|board| board["placement"].as_str().unwrap().to_owned()).collect()
}

fn stderr(run: &Assert) -> String {
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

#[test]
fn a_board_reads_the_same_in_every_format_and_held_any_way_up() {
    for format in [ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Tiff] {
        assert_eq!(placements(&encoded(&picture(MATE), format)), [MATE.1], "{format:?}");
    }
    for turned in [DynamicImage::rotate90, DynamicImage::rotate180, DynamicImage::rotate270] {
        assert_eq!(placements(&encoded(&turned(&picture(MATE)), ImageFormat::Png)), [MATE.1]);
    }
}

#[test]
fn coordinates_show_that_black_is_at_the_bottom_unless_the_user_says_otherwise() {
    let board = boards(ENDING.0, "").remove(0);
    assert_eq!([&board["placement"], &board["bottom"], &board["bottom_from"]], [ENDING.1, "black", "coordinates"]);
    // The queen gives check.
    assert_eq!((&board["fen"], &board["turn_from"]), (&json!(format!("{} b - - 0 1", ENDING.1)), &json!("position")));
    assert_eq!((&board["file"], board["confidence"].as_object().unwrap().len()), (&json!("file"), 64));
    assert_eq!(boards(ENDING.0, "--bottom white")[0]["placement"], "8/8/2k3Q1/3p4/4P3/2K2n2/8/8");
}

#[test]
fn a_slanted_photo_in_uneven_light_is_straightened() {
    let flat = page(&[(MATE, 440, [160, 180])]).into_rgb8();
    let photo = RgbImage::from_fn(760, 800, |x, y| {
        let (u, v) = (x as f32 - 380.0, y as f32 - 400.0);
        let depth = 1.0 + 0.0004 * v - 0.0002 * u;
        let [u, v] = [(0.98 * u + 0.2 * v) / depth + 380.0, (0.98 * v - 0.2 * u) / depth + 400.0];
        let seen = image::imageops::interpolate_bilinear(&flat, u, v).unwrap_or(Rgb([90; 3]));
        Rgb(seen.0.map(|value| (f32::from(value) * (0.45 + x as f32 / 1600.0)) as u8))
    });
    assert_eq!(placements(&encoded(&photo.into(), ImageFormat::Jpeg)), [MATE.1]);
}

#[test]
fn a_books_boards_come_in_reading_order_and_pages_can_be_chosen() {
    // The second is a little higher than the first, as on a page that was scanned askew.
    let three = page(&[(MATE, 320, [30, 50]), (ENDING, 340, [390, 30]), (MATE, 300, [220, 440])]);
    let book = pdf(&[three, page(&[]), page(&[(ENDING, 400, [100, 100])])]);
    let places: Vec<_> =
        boards(&book, "").iter().map(|it| json!([it["page"], it["number"], it["placement"]])).collect();
    assert_eq!(json!(places), json!([[1, 1, MATE.1], [1, 2, ENDING.1], [1, 3, MATE.1], [3, 1, ENDING.1]]));
    assert_eq!(boards(&book, "--pages 3-").len(), 1);
}

#[test]
fn a_marker_beside_the_board_says_whose_move_it_is() {
    let mut marked = page(&[(MATE, 400, [100, 100])]);
    assert_eq!(boards(&encoded(&marked, ImageFormat::Png), "")[0]["turn_from"], "guess");
    overlay(&mut marked, &DynamicImage::new_rgb8(20, 20), 512, 104);
    let board = boards(&encoded(&marked, ImageFormat::Png), "").remove(0);
    assert_eq!((&board["fen"], &board["turn_from"]), (&json!(format!("{} b - - 0 1", MATE.1)), &json!("marker")));
}

#[test]
fn each_file_that_gives_no_board_says_why_and_the_rest_are_read() {
    let floor = RgbImage::from_fn(400, 400, |x, y| Rgb([if (x / 30 + y / 30) % 2 == 0 { 40 } else { 220 }; 3]));
    let mut huge = encoded(&DynamicImage::new_rgb8(1, 1), ImageFormat::Bmp);
    huge[18..26].copy_from_slice(&[50_000_u32.to_le_bytes(); 2].concat());
    let cut = encoded(&picture(MATE).crop_imm(0, 0, 400, 300), ImageFormat::Png);
    let poster = String::from_utf8_lossy(&pdf(&[picture(MATE)])).replace("760/Height 800", "60000/Height 60000");
    let files: [(&str, &[u8], &str); 7] = [
        ("poster.pdf", poster.as_bytes(), "the picture has 60000 by 60000 pixels"),
        ("floor.png", &encoded(&floor.into(), ImageFormat::Png), "no chess board was found"),
        ("cut.png", &cut, "no chess board was found"),
        ("huge.bmp", &huge, "the picture has 50000 by 50000 pixels, and the limit is 120 million"),
        ("half.png", &MATE.0[..MATE.0.len() / 2], "the picture is damaged"),
        ("notes.txt", b"BM: mate in 2", "this is no PDF, and no picture"),
        ("book.pdf", b"%PDF-1.7\n", "the PDF is damaged"),
    ];
    let (names, mut all) = (files.map(|file| file.0).join(" "), files.map(|file| (file.0, file.1)).to_vec());
    all.push(("mate.png", MATE.0));
    let run = run(&all, &format!("diagram {names} mate.png")).0.code(1);
    for (name, _, cause) in files {
        assert!(stderr(&run).contains(&format!("error: {name}: {cause}")), "{name}: {}", stderr(&run));
    }
    let printed = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(printed.starts_with("# mate.png: White to move (a guess)"), "{printed}");
    assert!(printed.ends_with(&format!("\n{} w - - 0 1\n", MATE.1)), "{printed}");
}

#[test]
fn a_set_is_built_straight_from_pictures() {
    let (run, folder) =
        run(&[("1.png", MATE.0), ("2.png", ENDING.0)], "puzzles build 1.png 2.png --mate 2 --nodes 5000 -o set.pgn");
    let report = String::from_utf8_lossy(&run.code(1).get_output().stdout).into_owned();
    assert!(report.contains("1.png: problem 1: sound: mate in 2 by 1. Re8+ Rxe8 2. Rxe8#"), "{report}");
    assert!(report.contains("2.png: problem 2: no solution"), "{report}");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("set.pgn").contains("[Source \"1.png\"]") && read("set.rejected.epd").contains(ENDING.1));
}

#[test]
#[ignore = "needs ZEITNOT_CORPUS"]
fn corpus_scans_from_printed_books_are_read_right() {
    let folder =
        Path::new(&std::env::var_os("ZEITNOT_CORPUS").expect("ZEITNOT_CORPUS names the data")).join("diagrams");
    let list = fs::read_to_string(folder.join("placements.tsv")).unwrap();
    let known: Vec<_> = list.lines().skip(1).filter_map(|line| line.split_once('\t')).collect();
    let right =
        known.iter().filter(|(name, placement)| placements(&fs::read(folder.join(name)).unwrap()) == [*placement]);
    let right = right.count();
    assert!(known.len() >= 28 && 10 * right >= 9 * known.len(), "{right} of {}", known.len());
}
