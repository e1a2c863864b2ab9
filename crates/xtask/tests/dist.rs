//! Packs the build that the tests use, and tries what comes out of each package.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs dpkg-deb and man, and the whole workspace built"]
fn peer_dpkg_and_tar_unpack_a_program_that_works() {
    let (xtask, folder) = (Path::new(env!("CARGO_BIN_EXE_xtask")), tempfile::tempdir().unwrap());
    let script = r#"
        "$0" dist --zeitnot "$1" --out .
        mkdir tarball && tar -xzf zeitnot-*.tar.gz -C tarball --strip-components=1
        dpkg-deb --extract zeitnot_*.deb deb
        dpkg-deb --field zeitnot_*.deb Depends | grep 'libc6 (>= 2'
        cmp tarball/bin/zeitnot deb/usr/bin/zeitnot
        "$2" deb/usr/bin/zeitnot
        for prefix in tarball deb/usr; do
            man -M $prefix/share/man zeitnot-armageddon-table | grep -e '--sheet pin-up.html'
            grep 'Permission is hereby granted' $prefix/share/doc/zeitnot/copyright >/dev/null
            source $prefix/share/bash-completion/completions/zeitnot
            COMP_WORDS=(zeitnot armag) COMP_CWORD=1
            _zeitnot zeitnot armag zeitnot
            test "${COMPREPLY[*]}" = armageddon
        done"#;
    let mut shell = Command::new("bash");
    shell.args(["-exc", script]).arg(xtask).arg(xtask.with_file_name("zeitnot")).current_dir(&folder);
    let output = shell.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.ci/try-install")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
