//! The program: a subcommand, or else the window.

use atlasbox::cli::Arguments;
use clap::Parser;
use std::io::Write;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut arguments = Arguments::parse();
    if let Some(command) = arguments.command.take() {
        return command.run();
    }
    arguments.refuse_unknown_subcommand();
    match open_editor(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            _ = writeln!(std::io::stderr(), "error: {cause}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(feature = "gui")]
fn open_editor(arguments: Arguments) -> Result<(), String> {
    #[cfg(windows)]
    close_own_console();
    atlasbox::ui::run(arguments.files, arguments.sample)
}

#[cfg(not(feature = "gui"))]
fn open_editor(_: Arguments) -> Result<(), String> {
    Err("this build has no editor; use a subcommand from --help, or build with the gui feature"
        .into())
}

/// This is a console program, so that shells wait for a subcommand and get its output and exit
/// code. Started from Explorer it is given a console of its own, which the editor doesn't need.
#[cfg(all(windows, feature = "gui"))]
fn close_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the list has room for the two ids that are asked for, and nothing holds the console.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}
