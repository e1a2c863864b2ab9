//! Keeps the library from the machine's other users.

use std::fs;
use std::io;
use std::path::Path;

use crate::error::{Result, refused};

/// How the names of the library's files start. The folder may hold others that are not ours to change.
const OWN_FILES: [&str; 4] = ["library.sqlite", "before-restore-", "token", "lock"];

/// Makes the folder if need be, and lets only its owner in.
pub fn close_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    keep_to_owner(folder).map_err(|cause| {
        refused(format_args!(
            "{} cannot be made private: {cause}; name a folder of your own with --data",
            folder.display()
        ))
    })
}

/// So that a file stays private when it is moved out of the folder.
pub fn close_files(folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_own = OWN_FILES.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start));
        if is_own && entry.file_type()?.is_file() {
            keep_to_owner(&entry.path())?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn keep_to_owner(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    const STICKY: u32 = 0o1000;
    let mode = fs::metadata(path)?.permissions().mode();
    // Root could close /tmp to everyone.
    if mode & STICKY != 0 {
        return Err(io::Error::other("all users share it"));
    }
    fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700))
}

/// As in a user's profile, the system and its administrators keep their way in. Nothing is inherited from above.
#[cfg(windows)]
fn keep_to_owner(path: &Path) -> io::Result<()> {
    use windows_permissions::constants::{SeObjectType, SecurityInformation};
    use windows_permissions::{LocalBox, SecurityDescriptor, utilities, wrappers};

    let (user, heirs) = (utilities::current_process_sid()?, if path.is_dir() { "OICI" } else { "" });
    let entries = [&user.to_string(), "SY", "BA"].map(|who| format!("(A;{heirs};FA;;;{who})"));
    let rights: LocalBox<SecurityDescriptor> = format!("D:P{}", entries.concat()).parse()?;
    let parts = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
    wrappers::SetNamedSecurityInfo(path, SeObjectType::SE_FILE_OBJECT, parts, None, None, rights.dacl(), None)
}

pub const SECRET_DIGITS: usize = 32;

pub fn secret() -> String {
    format!("{:0SECRET_DIGITS$x}", rand::random::<u128>())
}

/// Takes as long wherever the two differ.
pub fn is_same(given: &str, secret: &str) -> bool {
    given.len() == secret.len() && given.bytes().zip(secret.bytes()).fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
}
