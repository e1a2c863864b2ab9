//! Opens an address in the user's browser.

use std::io;
use std::process::{Command, Stdio};

pub fn open(address: &str) -> io::Result<()> {
    let opener: &[&str] = match std::env::consts::OS {
        "windows" => &["rundll32", "url.dll,FileProtocolHandler"],
        "macos" => &["open"],
        _ => &["xdg-open"],
    };
    let mut command = Command::new(opener[0]);
    command.args(&opener[1..]).arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // An opener may last as long as the browser does.
    let mut child = command.spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
