//! A full disk, a kill in the middle of a write, and a cache that cannot be had.
//!
//! A limit on the size of files stands in for the first two. By default the write that passes it
//! kills the process; with the signal ignored it fails, as on a full disk.

#![cfg(unix)]

mod support;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use support::Run;

const KILLED: &str = "ulimit -c 0; ulimit -f 1;";
const DISK_FULL: &str = "trap '' XFSZ; ulimit -f 1;";
const BOARD: &str = "8 6 7 2 5 4 3 0 1\n";
const LEVEL: &str = "######\n#@$ .#\n######\n\n";
const SOLVE_WITH_TABLES: &str = "tiles solve boards --heuristic pdb:5-3 --json";

fn run_after(setting: &str, folder: &Path, arguments: &str) -> Output {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setting} exec \"$0\" {arguments}")]);
    shell.arg(env!("CARGO_BIN_EXE_puzzlekit"));
    shell.current_dir(folder).env("PUZZLEKIT_CACHE", folder.join("cache")).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn folder_with_inputs() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("boards"), BOARD).unwrap();
    fs::write(folder.path().join("levels"), LEVEL.repeat(60)).unwrap();
    fs::write(folder.path().join("formula"), "1 2 0\n-1 0\n").unwrap();
    folder
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let commands = [
        ("blocks convert levels --to sok --output", "levels"),
        ("blocks solve levels --output", "levels"),
        ("blocks generate --size 4 --boxes 2 --count 2 --seed a --output", "old.svg"),
        ("render levels --level 1 --output", "old.svg"),
        ("reduce sat formula --to push-pull-3d --witness --output", "levels"),
        ("tiles estimate boards --heuristic manhattan --output", "old.svg"),
    ];
    for (command, name) in commands {
        let folder = folder_with_inputs();
        let (path, command) = (folder.path().join(name), format!("{command} {name}"));
        fs::write(&path, LEVEL.repeat(60)).unwrap();
        let files = || fs::read_dir(folder.path()).unwrap().count();

        let (before, full) = (files(), run_after(DISK_FULL, folder.path(), &command));
        let errors = text(&full.stderr);
        assert!(errors.contains(&format!("cannot write {name}")), "{command}: {errors}");
        assert_eq!((full.status.code(), files()), (Some(2), before), "{command}");
        assert_eq!(run_after(KILLED, folder.path(), &command).status.code(), None, "{command}");
        assert_eq!(fs::read_to_string(&path).unwrap(), LEVEL.repeat(60), "{command}");
    }
}

#[test]
fn a_checkpoint_outlives_a_failed_write() {
    let folder = folder_with_inputs();
    let scrambles = Run::of("tiles scramble --size 3 --count 9 --seed a", "").output;
    fs::write(folder.path().join("boards"), scrambles).unwrap();
    let command = "tiles solve boards --checkpoint kept";
    assert_eq!(Run::within(folder.path(), &format!("{command} --node-limit 9"), "").status, 3);
    let kept = fs::read(folder.path().join("kept")).unwrap();

    assert!(
        text(&run_after(DISK_FULL, folder.path(), command).stderr).contains("cannot write kept")
    );
    assert_eq!(run_after(KILLED, folder.path(), command).status.code(), None);
    assert_eq!(fs::read(folder.path().join("kept")).unwrap(), kept);
    assert_eq!(Run::within(folder.path(), command, "").status, 0);
}

#[test]
fn tables_that_cannot_be_kept_are_used_all_the_same() {
    for setting in [DISK_FULL, "touch cache;"] {
        let folder = folder_with_inputs();
        let solved = run_after(setting, folder.path(), SOLVE_WITH_TABLES);
        assert!(solved.status.success() && text(&solved.stdout).contains("\"moves\":31"));
        assert!(text(&solved.stderr).contains("could not be kept"), "{setting}");
        let built =
            run_after(setting, folder.path(), "tiles pdb build --size 3 --heuristic pdb:5-3");
        assert!(built.status.code() == Some(2) && text(&built.stderr).contains("cache"));
    }
}

#[test]
fn half_a_table_is_never_used() {
    let folder = folder_with_inputs();
    assert_eq!(run_after(KILLED, folder.path(), SOLVE_WITH_TABLES).status.code(), None);
    let again = Run::within(folder.path(), SOLVE_WITH_TABLES, "");
    assert_eq!((again.values("moves"), again.errors.as_str()), ([31].into(), ""));
    assert!(Run::within(folder.path(), "tiles pdb remove --all", "").output.contains(".partial"));
    assert_eq!(fs::read_dir(folder.path().join("cache")).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    let full = run_after("", folder_with_inputs().path(), "blocks solve levels > /dev/full");
    assert_eq!(full.status.code(), Some(2));
    assert!(text(&full.stderr).contains("cannot write the output"));
}
