//! Starts a program in a console of its own, as the desktop does, and then reads that console and presses Ctrl-C in it.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::fs::File;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Command;
use std::ptr::null;

use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::System::Threading::*;

pub struct Console {
    process: OwnedHandle,
    id: u32,
}

impl Console {
    /// `Command` itself would hand the program our own streams.
    pub fn start(command: &Command) -> Console {
        let arguments: Vec<_> = command.get_args().map(|argument| argument.to_str().unwrap()).collect();
        let line = format!("\"{}\" {}\0", command.get_program().display(), arguments.join(" "));
        let mut variables: BTreeMap<_, _> =
            std::env::vars().map(|(name, value)| (name.to_uppercase(), value)).collect();
        variables.extend(
            command.get_envs().map(|(name, value)| (name.display().to_string(), value.unwrap().display().to_string())),
        );
        let variables: String = variables.iter().map(|(name, value)| format!("{name}={value}\0")).collect();
        let [mut line, variables] = [line, variables + "\0"].map(|text| text.encode_utf16().collect::<Vec<_>>());
        let folder: Vec<_> = command.get_current_dir().unwrap().as_os_str().encode_wide().chain([0]).collect();
        let startup = STARTUPINFOW { cb: size_of::<STARTUPINFOW>() as u32, ..Default::default() };
        let (flags, mut made) = (CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT, PROCESS_INFORMATION::default());
        // SAFETY: each text ends with a zero and outlives the call, and the two handles are then ours.
        unsafe {
            // A child would inherit our deafness to Ctrl-C.
            SetConsoleCtrlHandler(None, 0);
            let (line, variables) = (line.as_mut_ptr(), variables.as_ptr().cast());
            assert_ne!(
                CreateProcessW(null(), line, null(), null(), 0, flags, variables, folder.as_ptr(), &startup, &mut made),
                0
            );
            drop(OwnedHandle::from_raw_handle(made.hThread));
            Console { process: OwnedHandle::from_raw_handle(made.hProcess), id: made.dwProcessId }
        }
    }

    fn joined<T>(&self, work: impl FnOnce() -> T) -> T {
        // SAFETY: none of these takes a pointer, and the streams' handles are put back as they were.
        unsafe {
            let streams =
                [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| (stream, GetStdHandle(stream)));
            FreeConsole();
            let result = (AttachConsole(self.id) != 0).then(work);
            FreeConsole();
            AttachConsole(ATTACH_PARENT_PROCESS);
            streams.into_iter().for_each(|(stream, handle)| assert_ne!(SetStdHandle(stream, handle), 0));
            result.expect("the program has a console")
        }
    }

    /// Its lines run together, each filled up with spaces.
    pub fn text(&self) -> String {
        self.joined(|| {
            let screen = File::options().read(true).write(true).open("CONOUT$").unwrap();
            let (mut text, mut count) = ([0; 2000], 0);
            // SAFETY: there is room for as many characters as it is asked for.
            unsafe {
                let (screen, most) = (screen.as_raw_handle(), text.len() as u32);
                ReadConsoleOutputCharacterW(screen, text.as_mut_ptr(), most, COORD::default(), &mut count)
            };
            String::from_utf16_lossy(&text[..count as usize])
        })
    }

    /// Gives the exit status.
    pub fn interrupt(self) -> u32 {
        // SAFETY: the handle is open, and `status` outlives the call.
        self.joined(|| unsafe {
            let mut status = 0;
            SetConsoleCtrlHandler(None, 1);
            GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
            WaitForSingleObject(self.process.as_raw_handle(), 60_000);
            GetExitCodeProcess(self.process.as_raw_handle(), &mut status);
            status
        })
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(self.process.as_raw_handle(), 1) };
    }
}
