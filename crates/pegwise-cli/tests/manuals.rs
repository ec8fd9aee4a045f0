//! The help, the manual pages and the completions.

use std::path::Path;
use std::process::{Command, Stdio};

fn hanoi(args: &[impl AsRef<str>]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command.env("HANOI_CACHE", "").stdin(Stdio::null()).args(args.iter().map(AsRef::as_ref));
    let output = command.output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn commands() -> Vec<String> {
    let help = hanoi(&["--help"]);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|name| *name != "help").map(String::from).collect();
    assert!(names.len() > 15, "{help}");
    names
}

#[test]
fn every_command_has_examples_and_those_that_need_no_file_run() {
    for name in commands() {
        let help = hanoi(&[&name, "--help"]);
        let start = format!("  hanoi {name}");
        let examples: Vec<_> = help.lines().filter(|line| line.starts_with(&start)).collect();
        assert!(!examples.is_empty(), "{name} has no example");
        assert!(help.lines().count() <= 60, "{help}");
        for example in examples {
            let typed = example.trim().split("  ").next().unwrap();
            let words = shlex::split(typed).unwrap();
            let words: Vec<_> = words.iter().take_while(|word| !">|".contains(*word)).collect();
            let is_alone = |word: &&String| {
                !word.contains('.') && !["--out", "play", "web"].contains(&word.as_str())
            };
            if words.iter().all(is_alone) {
                assert!(!hanoi(&words[1..]).is_empty(), "{typed}");
            }
        }
    }
}

#[test]
fn there_is_a_manual_page_for_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("man1");
    hanoi(&["manual", "--out", out.to_str().unwrap()]);
    let read = |name: &Path| std::fs::read_to_string(out.join(name)).unwrap();
    assert_eq!(read("hanoi.1".as_ref()), hanoi(&["manual"]));
    for name in commands() {
        assert!(read(format!("hanoi-{name}.1").as_ref()).contains("Examples:"), "{name}");
    }
}

/// Subcommands are defined only when they run, and a generator must still see their flags.
#[test]
fn completions_know_the_flags_of_subcommands() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(hanoi(&["completions", shell]).contains("eccentricity"), "{shell}");
    }
}

#[test]
fn the_powershell_script_may_stand_anywhere_in_a_profile() {
    let script = hanoi(&["completions", "powershell"]);
    assert!(!script.contains("using namespace") && !script.contains("[CompletionResult"));
}

#[test]
#[ignore = "it needs pwsh, which conda-forge has as powershell"]
fn powershell_completes_with_the_manuals_line_or_the_script_in_a_profile() {
    let manual = include_str!("../../../docs/install.md");
    let row = manual.lines().find(|line| line.starts_with("| PowerShell")).unwrap();
    let documented = row.split('`').nth(1).unwrap().replace(r"\|", "|");
    for install in [&documented, "hanoi completions powershell >> $PROFILE"] {
        let folder = tempfile::tempdir().unwrap();
        let session = format!(
            "Set-Alias hanoi '{}'; $PROFILE = Join-Path $PWD profile.ps1
            Set-Content $PROFILE '$mine = \"kept\"'; {install}; . $PROFILE; $mine
            (TabExpansion2 'hanoi census --ecc').CompletionMatches.CompletionText",
            env!("CARGO_BIN_EXE_hanoi")
        );
        let mut pwsh = Command::new("pwsh");
        pwsh.env("POWERSHELL_TELEMETRY_OPTOUT", "1").env("POWERSHELL_UPDATECHECK", "Off");
        let output =
            pwsh.args(["-NoProfile", "-Command", &session]).current_dir(&folder).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(printed.split_whitespace().eq(["kept", "--eccentricity"]), "{output:?}");
    }
}
