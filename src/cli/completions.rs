use super::output::print;
use super::{Arguments, Failure};
use clap::CommandFactory;

/// Print a script that completes atlasbox's arguments in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  atlasbox completions bash > ~/.local/share/bash-completion/completions/atlasbox
  atlasbox completions powershell >> $PROFILE")]
pub struct Completions {
    /// The shell that will read it
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "atlasbox", &mut script);
        Ok(print(script)?)
    }
}
