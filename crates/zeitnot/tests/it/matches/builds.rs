//! Journals of an engine that has changed since.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{Folder, assert_has};

const FLAGS: &str = "-engine cmd=./new option.EvalFile=net.znnet option.SyzygyPath=tables -engine cmd=sh arg=engine.sh arg=sound \
    -each nodes=20 -maxmoves 1 -rounds 1";

fn build(folder: &Folder, version: u32) {
    folder.write("new", format!("#!/bin/sh\n# {version}\nexec '{}'\n", env!("CARGO_BIN_EXE_zeitnot")));
    fs::set_permissions(folder.path("new"), PermissionsExt::from_mode(0o755)).unwrap();
}

fn network(folder: &Folder, name: &str) {
    fs::copy(format!("{}/../engine/{name}.znnet", env!("CARGO_MANIFEST_DIR")), folder.path("net.znnet")).unwrap();
}

fn folder() -> Folder {
    let folder = Folder::new();
    build(&folder, 1);
    network(&folder, "weights/network");
    fs::create_dir(folder.path("tables")).unwrap();
    folder.write("tables/KRvK.rtbw", [0; 80]);
    folder
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, cause: &str) {
    let ran = folder.run(line);
    assert_eq!((ran.code, ran.stdout.as_str()), (1, ""), "{}", ran.stderr);
    assert_has(&ran.stderr, cause);
}

#[test]
fn a_file_that_another_zeitnot_cannot_load_is_an_error_and_not_a_result() {
    let folder = folder();
    folder.write("text.znnet", "no network");
    for protocol in ["uci", "xboard"] {
        for (option, file) in [("EvalFile", "missing.znnet"), ("EvalFile", "text.znnet"), ("Personality", "none.toml")]
        {
            let line = format!(
                "match -engine cmd=./new proto={protocol} option.{option}={file} -engine cmd=builtin -each depth=1 -rounds 1"
            );
            let ran = folder.run(&line);
            assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{}", ran.stderr);
            assert_has(&ran.stderr, &format!("option {option:?} cannot be {file:?}: "));
        }
    }
}

#[test]
fn a_journal_is_refused_to_another_build_and_so_is_a_merge_of_two() {
    type Change = fn(&Folder);
    let changes: [(Change, &str); 4] = [
        (|folder| build(folder, 2), "the program ./new"),
        (|folder| network(folder, "tests/fixtures/network-2"), "net.znnet (the EvalFile of ./new)"),
        (|folder| folder.write("tables/KQvK.rtbw", [0; 80]), "tables (the SyzygyPath of ./new)"),
        (|folder| folder.write("engine.sh", folder.read("engine.sh") + "\n"), "engine.sh (an argument of sh)"),
    ];
    for (change, name) in changes {
        let folder = folder();
        folder.play(&format!("{FLAGS} --journal one --shard 1/2"));
        change(&folder);
        assert_refused(
            &folder,
            &format!("match {FLAGS} --journal one -rounds 2"),
            &format!("one: {name} has changed since"),
        );
        folder.play(&format!("{FLAGS} --journal two --shard 2/2"));
        assert_refused(&folder, "merge one two", &format!("two: {name} was not the same for this journal as in one"));
    }
}

#[test]
fn the_same_build_goes_on_whatever_its_files_dates_and_whatever_else_is_in_its_folders() {
    let folder = folder();
    folder.play(&format!("{FLAGS} --journal run"));
    build(&folder, 1);
    network(&folder, "weights/network");
    folder.write("tables/notes.txt", "Five men to come");
    assert_eq!(folder.play(&format!("{FLAGS} --journal run -rounds 2")).matches("Started").count(), 2);
}

#[test]
fn a_journal_that_has_only_a_note_of_its_program_is_held_to_that_and_then_learns_the_rest() {
    let folder = folder();
    for (journal, shard) in [("one", "1/2"), ("two", "2/2")] {
        folder.play(&format!("{FLAGS} --journal {journal} --shard {shard}"));
        let mut manifest: serde_json::Value =
            serde_json::from_str(&folder.read(&format!("{journal}/journal.json"))).unwrap();
        manifest.as_object_mut().unwrap().remove("builds").unwrap();
        folder.write(&format!("{journal}/journal.json"), manifest.to_string());
        let hash = blake3::hash(folder.read("new").as_bytes()).to_string();
        folder.write(&format!("{journal}/build-{:08x}.txt", crc32fast::hash(b"./new")), hash);
        build(&folder, 2);
    }
    assert_refused(&folder, "merge one two", "two: an engine's program has changed");
    assert_refused(&folder, &format!("match {FLAGS} --journal one"), "one: the program ./new has changed");
    folder.play(&format!("{FLAGS} --journal two"));
    network(&folder, "tests/fixtures/network-2");
    assert_refused(&folder, &format!("match {FLAGS} --journal two"), "the EvalFile of ./new");
}
