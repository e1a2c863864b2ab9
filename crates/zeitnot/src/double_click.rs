//! A start from the desktop on Windows, which opens the app.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use crate::exit::remark;

/// Windows then makes a console for this program alone. A shell shares its own, and a chess program gives pipes.
#[allow(unsafe_code)]
pub fn happened() -> bool {
    let mut process = 0;
    // SAFETY: it is told of room for one process, and has that.
    let sharing = unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(&mut process, 1) };
    sharing == 1 && io::stdin().is_terminal()
}

/// The console goes when the program ends, and an error's message with it.
pub fn hold_console_open(status: ExitCode) -> ExitCode {
    if status != ExitCode::SUCCESS {
        remark("Press Enter to close this window.");
        io::stdin().lines().next();
    }
    status
}
