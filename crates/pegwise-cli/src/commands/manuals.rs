//! `hanoi completions` and `hanoi manual`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use pegwise_formats::{Failure, Status};

use super::Ran;
use crate::Cli;
use crate::console::Console;
use crate::files::{self, Files, Replacing};

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  hanoi completions bash > ~/.local/share/bash-completion/completions/hanoi
  hanoi completions fish > ~/.config/fish/completions/hanoi.fish";

#[derive(Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub(crate) struct Completions {
    /// The shell that will load it
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, console: &mut Console) -> Ran {
        // The generator panics if it cannot write, so it does not get the real output.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "hanoi", &mut script);
        if self.shell == Shell::PowerShell {
            script = without_using(&String::from_utf8_lossy(&script)).into_bytes();
        }
        console.out.write_all(&script)?;
        Ok(Status::Answered)
    }
}

/// PowerShell allows `using` only at the top of a file, and refuses the whole of a profile that has
/// it lower down. So the script names each type in full.
fn without_using(script: &str) -> String {
    let lines = script.split_inclusive('\n').filter(|line| !line.starts_with("using namespace "));
    String::from_iter(lines)
        .replace("[CompletionResult", "[System.Management.Automation.CompletionResult")
        .replace("[StringConstant", "[System.Management.Automation.Language.StringConstant")
}

const MANUAL_EXAMPLES: &str = "\
Examples:
  hanoi manual | man -l -                      read it now
  hanoi manual --out ~/.local/share/man/man1   install it";

#[derive(Args)]
#[command(after_help = MANUAL_EXAMPLES)]
#[command(mut_arg("force", |force| force.requires("out")))]
pub(crate) struct Manual {
    /// Write hanoi.1, hanoi-solve.1 and the rest into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    replacing: Replacing,
}

impl Manual {
    pub fn run(self, console: &mut Console) -> Ran {
        let mut hanoi = Cli::command().disable_help_subcommand(true);
        hanoi.build();
        match &self.out {
            Some(folder) => self.save(&hanoi, folder, &console.files)?,
            None => Man::new(hanoi).render(&mut console.out)?,
        }
        Ok(Status::Answered)
    }

    fn save(&self, hanoi: &clap::Command, folder: &Path, files: &Files) -> Result<(), Failure> {
        files::create_folder(folder)?;
        let commands = hanoi.get_subcommands().filter(|command| !command.is_hide_set());
        let is_page =
            |file| files::head(file).lines().take(3).any(|line| line.starts_with(".TH hanoi"));
        let mut pages = Vec::new();
        for page in commands.chain([hanoi]).cloned().map(Man::new) {
            let path = folder.join(page.get_filename());
            pages.push((files.create(&path, "its manual page", &self.replacing, is_page)?, page));
        }
        pages.into_iter().try_for_each(|(file, page)| file.write(|out| page.render(out)))
    }
}
