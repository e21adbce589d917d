//! The figures of the gadget checker and of the reductions to block puzzles.

use puzzlekit::blocks::{Collection, Level, Rules};
use puzzlekit::gadgets::{Design, Drawing, Gadget};
use puzzlekit::reductions::{
    Cnf, ColoringReduction, Dimensions, Graph, QbfReduction, Reduction, SatReduction, Variable,
    Vertex,
};
use puzzlekit::search::{Bfs, Budget, Outcome, Rng, Search};
use puzzlekit::solvers::blocks::{BlockSolver, Optimize};

use crate::Group;
use crate::bench::{Bench, Result, ensure, timed};

pub(crate) const GROUPS: &[Group] =
    &[("gadgets", gadgets), ("no-instances", no_instances), ("reductions", reductions)];

fn budget() -> Budget {
    Budget::unlimited().with_memory(2 << 30)
}

fn size(level: &Level) -> String {
    let (shape, boxes) = (level.shape(), level.boxes().len());
    format!("{}×{}×{} cells, {boxes} boxes", shape.width(), shape.height(), shape.layers())
}

fn gadgets(bench: &Bench) -> Result<()> {
    let bytes = bench.read("gadgets.xsb")?;
    let (count, time) = timed(|| -> Result<usize> {
        let file = Collection::from_bytes(&bytes)?;
        for entry in file.entries() {
            let title = entry.title().unwrap_or_default();
            let design: Design = title.split(" k=").next().unwrap_or(title).parse()?;
            let gadget = Gadget::from(Drawing::from_entry(entry, None)?);
            ensure(gadget.check(&design.spec(), &budget())?.is_none(), title)?;
        }
        Ok(file.entries().len())
    });
    bench.print("Layouts against their specifications", time, format_args!("{} match", count?));
    Ok(())
}

fn no_instances(bench: &Bench) -> Result<()> {
    let (formula, rules) = ("1 2 0  -1 0  -2 0".parse()?, Rules::PUKOBAN);
    let flat = SatReduction::new(&formula, Dimensions::Two, rules, &budget())?;
    let layered = SatReduction::new(&formula, Dimensions::Three, rules, &budget())?;
    let quantified = QbfReduction::new(&"e 2 0\na 1 0\n1 2 0\n-1 -2 0".parse()?, rules, &budget())?;
    for (work, board) in [
        ("Unsatisfiable formula in 2D, from the cells", flat.board()),
        ("Unsatisfiable formula in 3D, from the cells", layered.board()),
        ("False quantified formula, from the cells", quantified.board()),
    ] {
        let level: Level = board.level().to_string().parse()?;
        let solver = BlockSolver::new(&level).with_optimize(Optimize::Any);
        let (report, time) = timed(|| solver.solve(&budget().with_time(bench.y(24.0))));
        ensure(report.solution().is_none(), work)?;
        let verdict =
            if report.outcome == Outcome::Unsolvable { "unsolvable" } else { "UNDECIDED" };
        let nodes = report.stats.expanded;
        bench.print(work, time, format_args!("{verdict}, {nodes} nodes; {}", size(&level)));
    }

    for spokes in [3, 5] {
        let (reduction, time) =
            timed(|| ColoringReduction::without_walls(&wheel(spokes), &budget()));
        let work = format!("A wheel of {spokes} spokes, no fixed blocks, compiled");
        bench.print(&work, time, size(reduction?.board().level()));
    }
    let complete = "e 1 2\ne 1 3\ne 1 4\ne 2 3\ne 2 4\ne 3 4".parse()?;
    for rules in ["pull-1", "pullpull-1"] {
        let (remark, time) = timed(|| -> Result<String> {
            let reduction = ColoringReduction::new(&complete, rules.parse()?, &budget())?;
            let space = reduction.board().dissection().space(&budget())?;
            let report = Bfs::new(&space).solve(&space.start(), &budget());
            ensure(report.outcome == Outcome::Unsolvable, "four joined vertices")?;
            let nodes = report.stats.expanded;
            Ok(format!("unsolvable, {nodes} nodes; {}", size(reduction.board().level())))
        });
        bench.print(&format!("Four joined vertices, {rules}, from the network"), time, remark?);
    }
    Ok(())
}

fn reductions(bench: &Bench) -> Result<()> {
    let rules = Rules::PUKOBAN;
    let (large, small) = (satisfiable(20, 91)?, satisfiable(5, 12)?);
    with_witness(bench, "20 variables, 91 clauses, 3D", || {
        Ok(SatReduction::new(&large, Dimensions::Three, rules, &budget())?)
    })?;
    with_witness(bench, "5 variables, 12 clauses, 2D", || {
        Ok(SatReduction::new(&small, Dimensions::Two, rules, &budget())?)
    })?;
    with_witness(bench, "20 variables, 91 clauses, 2D", || {
        Ok(SatReduction::new(&large, Dimensions::Two, rules, &budget())?)
    })?;
    let triangle = "e 1 2\ne 2 3\ne 3 1".parse()?;
    with_witness(bench, "A triangle, no fixed blocks", || {
        Ok(ColoringReduction::without_walls(&triangle, &budget())?)
    })?;
    // Each existential must copy the universal before it.
    let prefix = (1..=8).map(|x| format!("a {x} 0\ne {} 0\n", x + 8));
    let clauses = (1..=8).map(|x| format!("{x} -{y} 0\n-{x} {y} 0\n", y = x + 8));
    let quantified = String::from_iter(prefix.chain(clauses)).parse()?;
    with_witness(bench, "16 alternating quantifiers", || {
        Ok(QbfReduction::new(&quantified, rules, &budget())?)
    })?;
    with_witness(bench, "A wheel of 20 spokes, pull-1", || {
        Ok(ColoringReduction::new(&wheel(20), "pull-1".parse()?, &budget())?)
    })
}

fn wheel(spokes: u32) -> Graph {
    let edges = (1..=spokes).flat_map(|at| [(0, at), (at, at % spokes + 1)]);
    Graph::new(0, edges.map(|(a, b)| (Vertex::new(a), Vertex::new(b))))
}

/// The first seeded formula with three different variables in each clause that can be satisfied.
fn satisfiable(variables: u32, clauses: usize) -> Result<Cnf> {
    let (mut rng, mut order) = (Rng::new("benchmarks", 0), Vec::from_iter(0..variables));
    loop {
        let clause = |_| {
            rng.shuffle(&mut order);
            order[..3]
                .iter()
                .map(|&index| Variable::new(index).literal(rng.below(2) == 0))
                .collect()
        };
        let formula = Cnf::new(0, (0..clauses).map(clause).collect());
        if formula.solve(&budget())?.is_some() {
            return Ok(formula);
        }
    }
}

/// Compiles, finds a witness, prints the level, and replays the witness on what was printed.
fn with_witness<R: Reduction>(
    bench: &Bench,
    work: &str,
    compile: impl FnOnce() -> Result<R>,
) -> Result<()> {
    let (remark, time) = timed(|| -> Result<String> {
        let reduction = compile()?;
        let (_, witness) = reduction.solve(&budget())?.ok_or("a yes has no witness")?;
        let level: Level = reduction.board().level().to_string().parse()?;
        Ok(format!("{} moves; {}", level.verify(&witness)?.moves(), size(&level)))
    });
    bench.print(&format!("{work}, with witness"), time, remark?);
    Ok(())
}
