//! Runs the shell commands of the docs, as released and as they are today.
//!
//! The commands of one page run in order, in one folder. Each must succeed; or, after a `$` prompt,
//! print what the page shows. `PUZZLEKIT` names the binary. They need bash, util-linux, GNU parallel and Graphviz.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// These work on the repository, and other steps of `.ci/run` stand for them.
const NOT_RUN: [&str; 5] = [
    "cargo test ",
    "cargo run --release -p puzzlekit-benches ",
    "rustup ",
    "crates/web/build",
    "python3 -m http.server ",
];

/// The binary is built already, a game needs a terminal, and work of minutes is made smaller.
const REPLACED: [(&str, &str); 9] = [
    (
        "puzzlekit blocks play levels.sok",
        "echo q | TERM=xterm script -qe /dev/null -c 'puzzlekit blocks play levels.sok",
    ),
    ("--output mine.sok", "--output mine.sok'"),
    ("cargo run --release --bin puzzlekit --", "puzzlekit"),
    ("--count 1000000", "--count 100"),
    ("--count 1000 --seed course", "--count 10 --seed course"),
    ("--count 20 --effort 16", "--count 2 --effort 16"),
    ("pdb build --size 5x5", "pdb build --size 4x3"),
    ("pdb remove 5x5", "pdb remove 4x3"),
    ("yes ....... | head -n 7", "yes ..... | head -n 5"),
];

struct Example {
    command: String,
    /// What the page shows after the command, if it has a prompt.
    output: Option<String>,
}

/// The commands of `sh` blocks, and those after a prompt in any block.
fn examples(page: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    for block in page.replace("\\\n", "").split("\n```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        if language == "sh" {
            let commands = body.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
            examples.extend(commands.map(|line| Example { command: line.into(), output: None }));
        } else if let Some(session) = body.strip_prefix("$ ") {
            examples.extend(session.split("\n$ ").map(|exchange| {
                let (command, output) = exchange.split_once('\n').unwrap_or((exchange, ""));
                Example { command: command.into(), output: Some(output.into()) }
            }));
        }
    }
    examples.retain(|example| !NOT_RUN.iter().any(|start| example.command.starts_with(start)));
    examples
}

/// The lines of `output`, without the counts of nodes and seconds.
fn results(output: &str) -> Vec<&str> {
    let result = |line| match str::rsplit_once(line, " (") {
        Some((result, work)) if work.contains(" expanded, ") => result,
        _ => line,
    };
    output.trim_end().lines().map(result).collect()
}

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in files(from) {
        fs::copy(&file, to.join(file.file_name().unwrap())).unwrap();
    }
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

/// Runs `example` in `folder`, and says what is wrong with it.
fn fault(example: &Example, folder: &Path) -> Option<String> {
    let command =
        REPLACED.iter().fold(example.command.clone(), |text, (old, new)| text.replace(old, new));
    let path = format!("{}:{}", folder.join("bin").display(), std::env::var("PATH").unwrap());
    let ended = Command::new("bash")
        .args([
            "-e",
            "-o",
            "pipefail",
            "-c",
            &format!("yes() {{ env yes \"$@\" || :; }}\n{command}"),
        ])
        .current_dir(folder)
        .env("PATH", path)
        .env("PUZZLEKIT_CACHE", folder.join("cache"))
        .env("PARALLEL_HOME", folder)
        .env("SLURM_ARRAY_TASK_ID", "1")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let [output, errors] = [&ended.stdout, &ended.stderr].map(|text| String::from_utf8_lossy(text));
    let is_right = match &example.output {
        // The answer that is shown may be a no.
        Some(shown) => {
            matches!(ended.status.code(), Some(0 | 1)) && results(shown) == results(&output)
        }
        None => ended.status.success(),
    };
    (!is_right).then(|| format!("$ {command}\n{output:.2000}{errors:.2000}{}", ended.status))
}

/// Runs the commands of `pages`, which find the files of `examples_folder` under `examples`.
fn run_pages<'a>(pages: impl Iterator<Item = &'a str>, examples_folder: &str) {
    let binary = fs::canonicalize(std::env::var("PUZZLEKIT").expect("PUZZLEKIT is set")).unwrap();
    let (mut count, mut faults) = (0, Vec::new());
    for page in pages {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        copy_files(Path::new("inputs"), folder);
        copy_files(Path::new(examples_folder), &folder.join("examples"));
        fs::create_dir(folder.join("bin")).unwrap();
        std::os::unix::fs::symlink(&binary, folder.join("bin/puzzlekit")).unwrap();
        for example in examples(page) {
            faults.extend(fault(&example, folder));
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{} of {count} failed:\n\n{}", faults.len(), faults.join("\n\n"));
    assert!(count > 30, "only {count} commands were found");
}

#[test]
#[ignore = "slow, and needs the binary; .ci/run runs it"]
fn the_commands_of_0_1_0_work() {
    run_pages(include_str!("../v0.1.0/commands.md").split("\n## "), "v0.1.0/examples");
}

#[test]
#[ignore = "slow, and needs the binary; .ci/run runs it"]
fn the_commands_of_today_work() {
    let paths = files(Path::new("../docs")).chain(["../README.md".into()]);
    let pages: Vec<String> = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
    run_pages(pages.iter().map(String::as_str), "../examples");
}
