//! The figures of the block solvers that work under any rules, and of the level reader.

use std::time::Duration;

use puzzlekit::blocks::{
    Collection, Effect, Illegal, Level, LevelBuilder, Mobility, Plan, RuleSet, Rules, Scene, Step,
    Walking,
};
use puzzlekit::grid::{Cell, Point, Shape};
use puzzlekit::search::Budget;
use puzzlekit::solvers::blocks::{BlockSolver, Optimize};

use crate::bench::{Bench, Result, ensure, timed};
use crate::{Group, HEAP};

pub(crate) const GROUPS: &[Group] = &[
    ("blocks-microban", microban),
    ("pukoban", pukoban),
    ("blocks-large", large),
    ("xsokoban-pulls", xsokoban_with_pulls),
];

/// Without its name, even Sokoban goes to the general solver.
struct Unnamed(Rules);

impl RuleSet for Unnamed {
    #[inline]
    fn effect(
        &self,
        scene: &impl Scene,
        robot: Cell,
        step: Step,
    ) -> std::result::Result<Effect, Illegal> {
        self.0.effect(scene, robot, step)
    }

    fn walking(&self) -> Walking {
        self.0.walking()
    }

    #[inline]
    fn mobility(&self) -> Option<Mobility> {
        self.0.mobility()
    }
}

fn budget() -> Budget {
    Budget::unlimited().with_memory(2 << 30)
}

fn levels(bench: &Bench, name: &str) -> Result<Vec<Level>> {
    let collection = Collection::from_bytes(&bench.read(name)?)?;
    collection.entries().iter().map(|entry| Ok(entry.level()?)).collect()
}

/// Solves each level within `limit` Y, and checks the pushes of those that `table` lists.
fn fewest_pushes(
    bench: &Bench,
    work: &str,
    [file, table]: [&str; 2],
    rules: Rules,
    limit: f64,
) -> Result<()> {
    let known: Vec<_> = bench
        .column(table, "level")?
        .into_iter()
        .zip(bench.column(table, "fewest_pushes")?)
        .collect();
    let (mut solved, mut total, mut unsolved) = (0, Duration::ZERO, Vec::new());
    for (number, level) in (1..).zip(levels(bench, file)?) {
        let solver =
            BlockSolver::new(&level).with_rules(Unnamed(rules)).with_optimize(Optimize::Pushes);
        let (report, time) = timed(|| solver.solve(&budget().with_time(bench.y(limit))));
        let Some(solution) = report.solution().filter(|solution| solution.is_optimal()) else {
            unsolved.push(number.to_string());
            continue;
        };
        let listed = known.iter().find(|(level, _)| *level == number.to_string());
        let pushes = listed.and_then(|(_, pushes)| pushes.parse::<u64>().ok());
        ensure(
            pushes.is_none_or(|pushes| pushes == solution.cost.get()),
            format_args!("level {number} of {file}"),
        )?;
        (solved, total) = (solved + 1, total + time);
    }
    bench.print(
        work,
        total,
        format_args!("{solved} optimal, in that time; not {}", unsolved.join(" ")),
    );
    Ok(())
}

fn microban(bench: &Bench) -> Result<()> {
    let files = ["sokoban/microban1.txt", "sokoban/microban1.tsv"];
    fewest_pushes(bench, "Microban I, general solver, 1 Y a level", files, Rules::SOKOBAN, 1.0)
}

fn xsokoban_with_pulls(bench: &Bench) -> Result<()> {
    let files = ["sokoban/xsokoban90.xsb", "sokoban/xsokoban90_pukoban.tsv"];
    fewest_pushes(bench, "XSokoban under push-pull, 1 Y a level", files, Rules::PUKOBAN, 1.0)
}

fn pukoban(bench: &Bench) -> Result<()> {
    let levels = levels(bench, "sokoban/pukoban.xsb")?;
    for (optimize, heading, count) in [
        (Optimize::Pushes, "fewest_pushes", Plan::pushes as fn(&Plan) -> usize),
        (Optimize::Moves, "fewest_moves", Plan::moves),
        (Optimize::PushesThenMoves, "then_moves", Plan::moves),
        (Optimize::MovesThenPushes, "then_pushes", Plan::pushes),
    ] {
        let solve = |level| {
            BlockSolver::new(level)
                .with_rules(Rules::PUKOBAN)
                .with_optimize(optimize)
                .solve(&budget())
        };
        let (reports, time) = timed(|| levels.iter().map(solve).collect::<Vec<_>>());
        let plans = reports.iter().filter_map(|report| Some(Plan::from(report.solution()?)));
        let expected = bench.column("sokoban/pukoban.tsv", heading)?;
        ensure(plans.map(|plan| count(&plan).to_string()).eq(expected), heading)?;
        bench.print(&format!("The ten Pukoban levels, {optimize}"), time, "10 optimal");
    }
    Ok(())
}

fn large(bench: &Bench) -> Result<()> {
    let boxoban = bench.read("sokoban/boxoban_hard_000.txt")?;
    for copies in [10, 100] {
        let bytes = boxoban.repeat(copies);
        HEAP.reset_peak_usage();
        let valid = |collection: Collection| {
            collection.entries().iter().filter(|entry| entry.level().is_ok()).count()
        };
        let (count, time) = timed(|| Collection::from_bytes(&bytes).map(valid));
        let remark = format!("{} MiB for a file of {}", HEAP.peak_usage() >> 20, bytes.len() >> 20);
        bench.print(&format!("Reading and validating {} levels", count?), time, remark);
    }

    let mut builder = LevelBuilder::new(Shape::square(1002, 1002).ok_or("too large")?);
    for point in (1..=1000).flat_map(|y| (1..=1000).map(move |x| Point::new(x, y))) {
        builder.floor(point);
        if point.x % 16 == 0 && point.y % 16 == 0 {
            builder.add_box(point).target(point);
        }
    }
    builder.robot(Point::new(1, 1)).add_box(Point::new(500, 500)).target(Point::new(530, 520));
    let solver =
        BlockSolver::new(&builder.rules(Rules::PUKOBAN).build()?).with_optimize(Optimize::Pushes);
    let (report, time) = timed(|| solver.solve(&budget()));
    ensure(
        report.solution().is_some_and(|solution| solution.cost.get() == 50),
        "the hall of idle boxes",
    )?;
    let remark =
        format!("{} states, {} MiB", report.stats.generated, report.stats.peak_memory >> 20);
    bench.print("A million cells, 3,845 boxes, 50 pushes", time, remark);
    Ok(())
}
