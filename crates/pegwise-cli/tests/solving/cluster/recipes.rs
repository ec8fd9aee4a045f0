//! The manual's scripts, with stand-ins for ssh and Slurm. The hosts are loopback addresses, of which
//! Linux has many.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::*;

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/cluster.md");
const NODES: [&str; 3] = ["127.0.0.1", "127.0.0.2", "127.0.0.3"];

/// Like the real one, it hands a shell its arguments as one line, and none of its own environment.
const SSH: &str =
    r#"echo "$1" >> visited; shift; exec env -i PATH="$PATH" HANOI_CACHE= sh -c "$*""#;
const SCONTROL: &str = r#"[ "$*" = "show hostnames" ] && printf '%s\n' $SLURM_JOB_NODELIST"#;
const SRUN: &str = r#"
task=0
for node in $SLURM_JOB_NODELIST; do
  SLURM_PROCID=$task "$@" &
  tasks="$tasks $!" task=$((task + 1))
done
for task in $tasks; do wait $task || exit; done"#;

struct Site {
    folder: TempDir,
    /// It is free on every node, and takes the place of the manual's.
    port: String,
}

impl Site {
    fn new() -> Self {
        let port = || free_address().rsplit(':').next().unwrap().to_owned();
        let is_free = |port: &String| {
            NODES.iter().all(|node| TcpListener::bind(format!("{node}:{port}")).is_ok())
        };
        let port = std::iter::repeat_with(port).find(is_free).unwrap();
        let site = Self { folder: tempfile::tempdir().unwrap(), port };
        symlink(env!("CARGO_BIN_EXE_hanoi"), site.folder.path().join("hanoi")).unwrap();
        for (name, script) in [("ssh", SSH), ("scontrol", SCONTROL), ("srun", SRUN)] {
            site.write(name, &format!("#!/bin/sh\n{script}\n"));
            fs::set_permissions(site.folder.path().join(name), PermissionsExt::from_mode(0o755))
                .unwrap();
        }
        site.write("start.txt", SHORT.split(' ').nth(3).unwrap());
        site
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text.replace("7400", &self.port)).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// Runs the first script under this heading.
    fn follow(&self, heading: &str) -> Ran {
        let manual = fs::read_to_string(MANUAL).unwrap();
        let section = manual.split_once(&format!("## {heading}\n")).unwrap().1;
        self.write("recipe", section.split("```").nth(1).unwrap().strip_prefix("sh").unwrap());
        let path = format!("{}:{}", self.folder.path().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.arg("recipe").current_dir(&self.folder).env("PATH", path).env("HANOI_CACHE", "");
        shell.env("SLURM_JOB_NODELIST", NODES.join(" ")).output().unwrap().into()
    }
}

fn assert_optimal(moves: &str) {
    assert_eq!(hanoi(&format!("verify {SHORT} --format json"), moves).rows()[0]["optimal"], true);
}

#[test]
fn the_ssh_recipe_visits_only_hosts_and_reports_a_failure() {
    let site = Site::new();
    let hosts = "# The small rack\r\n127.0.0.1:7400  # has most memory\r\n\r\n127.0.0.2 7400\r\n\
                 \"127.0.0.3\",7400";
    site.write("hosts.txt", hosts);
    assert_eq!(site.follow("The secret").status, 0);
    let Ran { status, stdout, stderr } = site.follow("With ssh");
    assert_eq!(status, 0, "{stderr}");
    assert_optimal(&stdout);
    let mut visited: Vec<_> = site.read("visited").lines().map(String::from).collect();
    visited.sort();
    assert_eq!(visited, NODES);

    site.write("start.txt", "no position");
    assert_eq!(site.follow("With ssh").status, 2);
}

#[test]
fn the_slurm_recipe_solves() {
    let site = Site::new();
    let Ran { status, stderr, .. } = site.follow("With Slurm");
    assert_eq!(status, 0, "{stderr}");
    assert_optimal(&site.read("moves.txt"));
}
