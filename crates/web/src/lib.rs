//! The engine of the web page: every rule, search and drawing that it needs, behind one function
//! from JSON to JSON. It keeps no state, so the page stops a search by dropping its worker.

mod board;
mod check;
#[cfg(target_arch = "wasm32")]
mod exports;
mod fault;
mod make;
mod pick;
mod play;

use serde::Deserialize;
use serde_json::Value;

use fault::Fault;

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
enum Request {
    Generate(make::Generate),
    Sheet(make::Print),
    Pick(pick::Pick),
    Check(check::Check),
    Analyze(check::Check),
    Retreat(check::Check),
    Play(play::Play),
}

/// Answers `request`, or gives `{"error", "line", "column"}`. Meanwhile `progress` is told of each
/// board that is made, and of the positions and the bound of a search.
pub fn answer(request: &[u8], progress: fn(Value)) -> String {
    dispatch(request, progress).unwrap_or_else(|fault| fault.to_json()).to_string()
}

fn dispatch(request: &[u8], progress: fn(Value)) -> Result<Value, Fault> {
    match serde_json::from_slice(request)? {
        Request::Generate(generate) => generate.run(progress),
        Request::Sheet(print) => print.run(),
        Request::Pick(pick) => pick.run(),
        Request::Check(check) => check.solve(progress),
        Request::Analyze(check) => check.analyze(),
        Request::Retreat(check) => check.retreat(),
        Request::Play(play) => play.run(),
    }
}
