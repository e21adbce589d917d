//! The serialized forms, which stored data relies on in every later release.

use std::fmt::Debug;

use puzzlekit::blocks::{Level, Metric, Plan, Rules, Step};
use puzzlekit::grid::{Cell, Direction, Point};
use puzzlekit::search::{Cost, Outcome, Piece, Report, Solution, Stats, StopReason, Stopped};
use puzzlekit::{col, tiles};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

fn is_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, stored: Value) {
    assert_eq!(to_value(&value).unwrap(), stored);
    assert_eq!(from_value::<T>(stored).unwrap(), value);
}

fn is_stored_as_its_text<T>(text: &str)
where
    T: Serialize + DeserializeOwned + PartialEq + Debug + std::str::FromStr<Err: Debug>,
{
    is_stored_as(text.parse::<T>().unwrap(), json!(text));
    assert!(from_value::<T>(json!("?")).is_err());
}

#[test]
fn reports() {
    let stats = json!({ "expanded": 0, "generated": 0, "peak_memory": 0 });
    let steps = vec![Step::Walk(Direction::Up), Step::Pull(Direction::Left, 2)];
    let actions = json!([{ "walk": "up" }, { "pull": ["left", 2] }]);
    let outcomes = [
        (
            Outcome::Solved(Solution::new(steps, Cost::new(2), Cost::ONE)),
            json!({ "solved": { "actions": actions, "cost": 2, "lower_bound": 1, "start": 0 } }),
        ),
        (Outcome::Unsolvable, json!("unsolvable")),
        (
            Outcome::Stopped(Stopped::new(StopReason::TimeLimit, Cost::new(7))),
            json!({ "stopped": { "reason": "time_limit", "lower_bound": 7 } }),
        ),
    ];
    for (outcome, stored) in outcomes {
        let report = Report::new(outcome, Stats::default());
        is_stored_as(report, json!({ "outcome": stored, "stats": stats }));
    }
    let place = (Cell::new(3), Piece::new(4), Point::new(1, 2));
    is_stored_as(place, json!([3, 4, { "x": 1, "y": 2, "z": 0 }]));
}

#[test]
fn boards_levels_and_solutions() {
    is_stored_as_its_text::<tiles::Board>("1 2 3 / 4 5 0");
    is_stored_as_its_text::<tiles::Size>("3x2");
    is_stored_as_its_text::<Level>("######\n#$.@ #\n######\nRules: pull-1\n");
    is_stored_as_its_text::<Plan>("lR~");
    is_stored_as_its_text::<Rules>("push-2");
    is_stored_as_its_text::<Metric>("pushes-moves");
    is_stored_as_its_text::<col::Board>("B.R\nGrid: square\n");
    is_stored_as_its_text::<col::Value>("1/2");
    is_stored_as_its_text::<col::Outcome>("first");
    is_stored_as_its_text::<col::Player>("blue");
}
