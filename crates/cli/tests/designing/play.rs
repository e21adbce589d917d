//! `blocks play`, through a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal};
use rustix::termios::{self, Winsize};
use rustix::{fs, process, pty};

use super::support::Folder;

const LEVELS: &str =
    "; First\n########\n#@ $ . #\n########\n\n; Second\n######\n#$.@ #\n######\nRules: push-pull\n";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const UP: &str = "\x1b[A";
const SHIFT_RIGHT: &str = "\x1b[1;2C";
/// Only a test that fails waits so long.
const PATIENCE: Duration = Duration::from_secs(30);

struct Terminal {
    keyboard: File,
    device: File,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    child: Child,
}

impl Terminal {
    #[allow(unsafe_code)]
    fn start(folder: &Folder, arguments: &str) -> Self {
        let master = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let device = File::from(
            fs::open(&name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())
                .unwrap(),
        );
        termios::tcsetwinsize(
            &device,
            Winsize { ws_row: 14, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();

        let [input, output, errors, controlling] = [(); 4].map(|()| device.try_clone().unwrap());
        let mut command = folder.shell(&format!("exec \"$0\" blocks play {arguments}"));
        command.env("TERM", "xterm").stdin(input).stdout(output).stderr(errors);
        // SAFETY: both are plain system calls.
        unsafe {
            command.pre_exec(move || {
                Ok(process::setsid().and_then(|_| process::ioctl_tiocsctty(&controlling))?)
            })
        };

        let (keyboard, (sender, output)) = (File::from(master), mpsc::channel());
        let (mut screen, mut bytes) = (keyboard.try_clone().unwrap(), [0; 4096]);
        std::thread::spawn(move || {
            while screen
                .read(&mut bytes)
                .is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok())
            {
            }
        });
        let mut terminal = Self {
            keyboard,
            device,
            output,
            screen: vt100::Parser::new(14, 80, 0),
            child: command.spawn().unwrap(),
        };
        terminal.expect("", "q: quit");
        terminal
    }

    fn wait_until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) {
        while !holds(self.screen.screen()) {
            let bytes = self
                .output
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no {what} in\n{}", self.screen.screen().contents()));
            self.screen.process(&bytes);
        }
    }

    /// Types `keys`, and waits for `text` to be on the screen.
    fn expect(&mut self, keys: &str, text: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.wait_until(text, |screen| screen.contents().contains(text));
    }

    /// Waits for the end, and checks that the terminal is as it was.
    fn finish(mut self) -> ExitStatus {
        self.wait_until("restored screen", |screen| {
            !screen.alternate_screen() && !screen.hide_cursor()
        });
        let status = self.child.wait().unwrap();
        assert!(
            termios::tcgetattr(&self.device)
                .unwrap()
                .local_modes
                .contains(termios::LocalModes::ICANON | termios::LocalModes::ECHO)
        );
        status
    }
}

#[test]
fn levels_are_played_and_their_solutions_kept() {
    let folder = Folder::with(&[("a.xsb", LEVELS)]);
    let mut terminal = Terminal::start(&folder, "a.xsb --output kept.sok");
    terminal.expect(UP, "Not allowed: a wall is in the way.");
    terminal.expect("h", "Hint: right, push right twice.");
    terminal.expect(RIGHT, "Hint: push right twice.");
    terminal.expect("", "##  @→$→  .   ##");
    terminal.expect(RIGHT, "Moves: 2. Pushes: 1.");
    terminal.expect("r", "Moves: 0.");
    terminal.expect("u", "Moves: 2.");
    terminal.expect("u", "Moves: 1.");
    terminal.expect("y", "Moves: 2.");
    terminal.expect("n", "2. Second");
    terminal.expect(&[LEFT, SHIFT_RIGHT].concat(), "Solved!");
    terminal.expect("b", "1. First");
    terminal.expect(&[RIGHT, RIGHT].concat(), "Solved!");
    terminal.expect("q", "2 levels solved");
    assert_eq!(terminal.finish().code(), Some(0));
    assert_eq!(
        folder.succeed("blocks verify kept.sok --json").values("moves"),
        serde_json::json!([3, 2])
    );
}

#[test]
fn a_deadlock_is_shown_and_can_be_left() {
    let folder = Folder::with(&[("a.xsb", "#######\n#     #\n#@$  .#\n#     #\n#######")]);
    let mut terminal = Terminal::start(&folder, "- < a.xsb");
    terminal.expect(
        &[UP, RIGHT, "\x1b[B", LEFT].concat(),
        "Deadlock: the box on 2,3 can never get to a target",
    );
    terminal.expect("g", "Moves: 2. Pushes: 0.");
    terminal.expect("u", "Moves: 4.");
    terminal.expect("q", "0 levels solved");
    terminal.finish();
}

#[test]
fn a_large_board_scrolls_with_the_robot() {
    let folder = Folder::with(&[("a.xsb", "90#|30(#88-#|)#84-@$.-#|90#")]);
    let mut terminal = Terminal::start(&folder, "a.xsb");
    terminal.expect("", "@ $ .   ##");
    terminal.expect("q", "solved");
    terminal.finish();
}

#[test]
fn every_signal_restores_the_terminal_and_saves() {
    for signal in [None, Some(Signal::INT), Some(Signal::TERM), Some(Signal::HUP)] {
        let folder = Folder::with(&[("a.xsb", LEVELS)]);
        let mut terminal = Terminal::start(&folder, "a.xsb --output a.xsb");
        terminal.expect(&RIGHT.repeat(3), "Solved!");
        match signal {
            Some(signal) => {
                process::kill_process(Pid::from_child(&terminal.child), signal).unwrap()
            }
            None => terminal.expect("\x03", ""),
        }
        assert_eq!(terminal.finish().signal(), Some(signal.unwrap_or(Signal::INT).as_raw()));
        assert!(folder.read("a.xsb").contains("rRR"));
    }
}

#[test]
fn there_is_no_game_without_a_terminal() {
    Folder::with(&[("a.xsb", LEVELS)])
        .refuse("blocks play a.xsb --output kept.sok", "needs a terminal");
}
