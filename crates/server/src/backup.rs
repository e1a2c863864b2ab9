//! Restores the whole library from one file.

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;
use zeitnot_jobs::Progress;

use crate::error::{Result, require};
use crate::features::Features;
use crate::library::books;
use crate::store::{imports, index, schema};
use crate::uploads::Upload;

/// Once it is unpacked. A library can outgrow an upload, and is then restored from a compressed copy.
const LARGEST_BACKUP: u64 = 64 << 30;

/// Each after those that it refers to.
const TABLES: [&str; 23] = [
    "settings",
    "collections",
    "games",
    "accounts",
    "repertoires",
    "last_played",
    "copies",
    "drafts",
    "unfinished_import",
    "reviews",
    "books",
    "sets",
    "puzzles",
    "profiles",
    "cards",
    "rounds",
    "classes",
    "members",
    "homework",
    "tasks",
    "handouts",
    "handed_in",
    "runs",
];

/// Replaces the library's content, all or nothing. What it held is kept in a file beside it, whose name is returned.
pub fn restore(features: &Arc<Features>, upload: Upload) -> Result<String> {
    let Features { app, tables, sessions, lab } = &**features;
    let backup = upload.unpack(&app.uploads, LARGEST_BACKUP)?;
    let blame = |error| upload.blame(error);
    prepare(&backup).map_err(blame)?;
    let _no_import = app.importing.lock();
    let _no_run = lab.hold_idle()?;
    let kept = (1..).map(|number| app.folder.join(format!("before-restore-{number}.sqlite"))).find(|it| !it.exists());
    let kept = kept.expect("some number is free");
    tables.close_all_during(|| {
        // It gets its name only when it is whole.
        let draft = app.uploads.scratch_file()?;
        app.store.export(&draft)?;
        draft.persist(&kept).map_err(|failure| failure.error)?;
        sessions.clear();
        let mut db = app.store.db();
        db.execute("ATTACH ? AS backup", [backup.to_string_lossy()])?;
        let copied = copy_rows(&mut db);
        db.execute("DETACH backup", [])?;
        // The export may have been made in the middle of an import.
        copied.and_then(|()| imports::undo_unfinished(&mut db)).map_err(blame)
    })?;
    let indexed = index::complete(&app.store, &Progress::default());
    // Their numbers may now mean other games, books and runs.
    app.index.forget();
    lab.forget_journals();
    books::forget(app);
    indexed.map(|()| kept.display().to_string())
}

/// Checks our own copy of an export, and brings it to the latest version.
fn prepare(path: &Path) -> Result<()> {
    let mut db = Connection::open(path)?;
    schema::require_library(&db)?;
    let verdict = db.pragma_query_value(None, "quick_check", |row| row.get::<_, String>(0));
    require(verdict.is_ok_and(|verdict| verdict == "ok"), "the file is damaged or incomplete")?;
    schema::upgrade(&mut db)
}

/// Only rows are taken, so nothing of a strange file's own schema comes along.
fn copy_rows(db: &mut Connection) -> Result<()> {
    let transaction = db.transaction()?;
    for table in TABLES.iter().rev() {
        transaction.execute(&format!("DELETE FROM main.{table}"), [])?;
    }
    for table in TABLES {
        transaction.execute(&format!("INSERT INTO main.{table} SELECT * FROM backup.{table}"), [])?;
    }
    // The index is made afresh, so that it is true to the games whatever the file holds.
    transaction.execute("INSERT INTO main.unindexed SELECT id FROM main.games", [])?;
    Ok(transaction.commit()?)
}
