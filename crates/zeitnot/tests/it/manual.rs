//! Runs the commands of the manual's guides as they are printed, and follows its links.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_zeitnot");
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const GAME: &str = "[White \"Morphy, Paul\"]\n[Black \"Allies\"]\n[WhiteElo \"2600\"]\n[BlackElo \"1900\"]\n\n\
    1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5\n\
    11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0\n";

fn shell(folder: &Path, line: &str) -> Command {
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    command.args(["-ec", line]).current_dir(folder).env("PATH", path);
    command.envs(["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, folder)));
    command
}

fn follow(page: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), GAME.to_owned() + &GAME.replace("Morphy, Paul", "Tal, Mihail")).unwrap();
    fs::write(folder.path().join("suite.epd"), "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - bm Ra8#;\n").unwrap();
    fs::write(folder.path().join("openings.epd"), "r3k3/ppp5/8/8/8/8/PPP5/R3K3 w - -\n").unwrap();
    fs::write(folder.path().join("page.png"), include_bytes!("../fixtures/diagrams/mate.png")).unwrap();
    // Levels answer at once, whatever their clock.
    let builds = r#"for build in new:1300 old:400; do name=${build%:*}
        printf '[engine]\nUCI_LimitStrength = true\nUCI_Elo = %s\n' ${build#*:} > $name.toml
        printf '#!/bin/sh\nexec zeitnot --config %s.toml\n' $name > $name; chmod +x $name; done"#;
    assert!(shell(folder.path(), builds).status().unwrap().success());

    let text = fs::read_to_string(Path::new(ROOT).join("docs/guides").join(page)).unwrap();
    let typed: String = text.lines().filter(|line| line.contains(" - - dm ")).map(|line| format!("{line}\n")).collect();
    fs::write(folder.path().join("typed.epd"), typed).unwrap();
    let script: String = text.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0).collect();
    assert!(script.lines().count() >= 3);
    for line in script.replace("\\\n", "").lines() {
        if line != "zeitnot gui" {
            let output = shell(folder.path(), line).output().unwrap();
            assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
        } else if zeitnot_server::missing_page().is_none() {
            let mut server = shell(folder.path(), &format!("exec {line} --no-open --port 0"));
            let (mut server, mut address) = (server.stdout(Stdio::piped()).spawn().unwrap(), String::new());
            BufReader::new(server.stdout.take().unwrap()).read_line(&mut address).unwrap();
            server.kill().and_then(|()| server.wait()).unwrap();
            assert!(address.starts_with("http://127.0.0.1:"), "{address}");
        }
    }
}

#[test]
fn the_guide_to_a_fair_clock_works() {
    follow("fair-clock.md");
}

#[test]
fn the_guide_to_testing_an_engine_works() {
    follow("test-an-engine.md");
}

#[test]
fn the_guides_for_players_and_coaches_work() {
    ["play-and-review.md", "what-to-work-on.md", "prepare.md", "puzzles.md", "class.md"].into_iter().for_each(follow);
}

#[test]
fn the_guide_to_screening_works() {
    follow("screen-an-event.md");
}

fn pages(folder: &str) -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|file| file.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

#[test]
fn every_link_leads_somewhere_and_the_index_has_every_page() {
    let anchor = |heading: &str| {
        let kept =
            heading.trim_start_matches('#').trim().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        kept.to_lowercase().replace(' ', "-")
    };
    let (index, mut links) = (fs::read_to_string(Path::new(ROOT).join("docs/README.md")).unwrap(), 0);
    for folder in ["", "docs", "docs/guides", "docs/reference", "docs/methods"] {
        for page in pages(folder) {
            let listed = format!("{}/{})", folder.trim_start_matches("docs/"), page.file_name().unwrap().display());
            assert!(!folder.contains('/') || index.contains(&listed), "the index lacks {listed}");
            let text = fs::read_to_string(&page).unwrap();
            let targets = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
            for target in targets.filter(|target| !target.starts_with("http")) {
                let (file, wanted) = target.split_once('#').unwrap_or((target, ""));
                let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                let text = fs::read_to_string(file).unwrap_or_else(|_| panic!("{}: {target}", page.display()));
                let mut anchors = text.lines().filter(|line| line.starts_with('#')).map(anchor);
                assert!(wanted.is_empty() || anchors.any(|it| it == wanted), "{}: {target}", page.display());
                links += 1;
            }
        }
    }
    assert!(links > 100, "{links}");
}
