//! The figures of grading: JSON lines are read, and each answer is replayed.

use puzzlekit::blocks::{AnswerReader, Collection, Plan};
use puzzlekit::search::Budget;
use puzzlekit::solvers::blocks::{BlockSolver, Grade};

use crate::bench::{Bench, Result, ensure, timed};

pub(crate) const GROUPS: &[crate::Group] = &[("grading", grading)];

/// The answers to each of the 1,000 boards.
const COPIES: usize = 100;

fn grading(bench: &Bench) -> Result<()> {
    let (budget, boxoban) = (
        &Budget::unlimited(),
        Collection::from_bytes(&bench.read("sokoban/boxoban_hard_000.txt")?)?,
    );
    let mut solved = Vec::new();
    for entry in boxoban.entries() {
        let level = entry.level()?;
        solved.push((
            level.to_string(),
            Plan::from(BlockSolver::new(&level).solve(budget).into_solution()?),
        ));
    }
    let in_words = |plan: &Plan| {
        Vec::from_iter(plan.steps().iter().map(|step| step.direction().to_string())).join(", ")
    };
    let half = |plan: &Plan| plan.to_string()[..plan.moves() / 2].to_owned();
    let kinds = [
        ("right", Plan::to_string as fn(&Plan) -> String, true),
        ("right, in words", in_words, true),
        ("cut in half", half, false),
    ];
    for (name, answer, is_right) in kinds {
        let lines: String = solved
            .iter()
            .map(|(level, plan)| {
                format!("{{\"level\": {level:?}, \"solution\": {:?}}}\n", answer(plan))
            })
            .collect();
        let (text, mut unsettled) = (lines.repeat(COPIES), 0);
        let (graded, time) = timed(|| -> Result<()> {
            for entry in text.parse::<Collection>()?.entries() {
                let in_words = entry.answer_in_words();
                let game = entry
                    .saved_games()
                    .first()
                    .or(in_words.as_ref())
                    .ok_or("each line has an answer")?;
                let attempt = AnswerReader::new().lenient().play_saved(&entry.level()?, game)?;
                let lost = Grade::quick(&attempt, budget).lost;
                ensure(attempt.solution().is_ok() == is_right && lost != Some(true), "a grade")?;
                unsettled += usize::from(lost.is_none());
            }
            Ok(())
        });
        graded?;
        bench.print(
            &format!("{} Boxoban answers, {name}", COPIES * solved.len()),
            time,
            format_args!("{unsettled} may be lost"),
        );
    }
    Ok(())
}
