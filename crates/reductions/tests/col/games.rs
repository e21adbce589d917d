//! Seeded circuits and formulas, whose games are played out by brute force.

use std::fmt::Write;

use puzzlekit_col::{Board, Player, Solver};
use puzzlekit_reductions::{Circuit, ColReduction};
use puzzlekit_search::{Budget, Rng};

/// A game as text, and whether a set of variables is enough for Blue.
pub(crate) struct Game {
    pub(crate) text: String,
    variables: usize,
    suffices: Box<dyn Fn(u32) -> bool>,
}

impl Game {
    fn winner(&self, blue: u32, red: u32, mover: Player) -> Player {
        let free =
            (0..self.variables).map(|index| 1 << index).filter(|bit| (blue | red) & bit == 0);
        let mut results = free.map(|bit| match mover {
            Player::Blue => self.winner(blue | bit, red, Player::Red),
            Player::Red => self.winner(blue, red | bit, Player::Blue),
        });
        match results.next() {
            None if (self.suffices)(blue) => Player::Blue,
            None => Player::Red,
            Some(first) if first == mover || results.any(|winner| winner == mover) => mover,
            Some(_) => mover.opponent(),
        }
    }
}

pub(crate) fn formula(variables: usize, clauses: Vec<Vec<usize>>) -> Game {
    let mut text = format!("p cnf {variables} {}\n", clauses.len());
    for clause in &clauses {
        clause.iter().for_each(|index| write!(text, "{} ", index + 1).unwrap());
        text.push_str("0\n");
    }
    let suffices = move |set: u32| {
        clauses.iter().all(|clause| clause.iter().any(|index| set >> index & 1 == 1))
    };
    Game { text, variables, suffices: Box::new(suffices) }
}

pub(crate) fn random_formula(rng: &mut Rng) -> Game {
    let variables = 3 + rng.below(4);
    let clauses = (0..3 + rng.below(4)).map(|_| {
        let mut clause: Vec<_> = (0..variables).collect();
        rng.shuffle(&mut clause);
        clause.truncate([1, 2, 2, 2, 3][rng.below(5)]);
        clause
    });
    formula(variables, clauses.collect())
}

pub(crate) fn random_circuit(rng: &mut Rng) -> Game {
    let variables = 2 + rng.below(4);
    let names =
        |signals: &[usize]| signals.iter().map(|signal| format!(" s{signal}")).collect::<String>();
    let mut unused: Vec<_> = (0..variables).collect();
    let mut text = format!("variables{}\n", names(&unused));
    let (mut count, mut gates) = (variables, Vec::new());
    let size = 3 + rng.below(6);
    while gates.len() < size || unused.len() > 1 {
        let is_closing = gates.len() >= size;
        let kind = ["and", "or", "choice", "split"][rng.below(if is_closing { 2 } else { 4 })];
        let forks = kind.len() > 3;
        rng.shuffle(&mut unused);
        let inputs: Vec<_> = (0..if forks { 1 } else { 2 })
            .map(|_| {
                (is_closing || rng.below(3) > 0)
                    .then(|| unused.pop())
                    .flatten()
                    .unwrap_or_else(|| rng.below(count))
            })
            .collect();
        let outputs: Vec<_> = (count..count + if forks { 2 + rng.below(2) } else { 1 }).collect();
        writeln!(text, "{} = {kind}{}", names(&outputs), names(&inputs)).unwrap();
        count += outputs.len();
        unused.extend(&outputs);
        gates.push((kind, inputs, outputs.len()));
    }
    writeln!(text, "goal s{}", count - 1).unwrap();
    let choices = gates.iter().filter(|gate| gate.0 == "choice").map(|gate| gate.2).product();
    let run = move |set: u32, mut picks: usize| {
        let mut on: Vec<_> = (0..variables).map(|index| set >> index & 1 == 1).collect();
        for &(kind, ref inputs, outputs) in &gates {
            let lit =
                inputs.iter().filter(|&&input| on[input]).count() > usize::from(kind == "and");
            on.extend(
                (0..outputs).map(|output| lit && (kind != "choice" || picks % outputs == output)),
            );
            picks /= if kind == "choice" { outputs } else { 1 };
        }
        on[count - 1]
    };
    Game {
        text,
        variables,
        suffices: Box::new(move |set| (0..choices).any(|picks| run(set, picks))),
    }
}

/// Checks the board of `game`, and returns the winner and the number of crossovers.
pub(crate) fn check(game: &Game) -> (Player, usize) {
    let circuit = Circuit::from_bytes(game.text.as_bytes()).unwrap();
    let reduction = ColReduction::new(&circuit, &Budget::unlimited()).unwrap();
    let drawn = reduction.board().to_string();
    assert_eq!(drawn.matches('B').count(), drawn.matches('R').count());
    assert!(!drawn.contains('#') && drawn.ends_with("Grid: triangular\n"));

    let board: Board = drawn.parse().unwrap();
    let (mut solver, budget) =
        (Solver::new(board.position()), Budget::unlimited().with_nodes(5_000_000));
    let winner = game.winner(0, 0, Player::Blue);
    assert_eq!(solver.winner(Player::Blue, &budget).result, Ok(winner), "{}", game.text);
    let value = solver.value(&budget).result;
    assert_eq!(
        value.map(|value| value.outcome().winner(Player::Blue)),
        Ok(winner),
        "{}",
        game.text
    );
    (winner, reduction.crossover_count())
}

pub(crate) fn check_many(seed: &str, count: u64, game: fn(&mut Rng) -> Game) {
    let results: Vec<_> =
        (0..count).map(|stream| check(&game(&mut Rng::new(seed, stream)))).collect();
    for player in Player::BOTH {
        let wins: Vec<_> = results.iter().filter(|result| result.0 == player).collect();
        let crossed = wins.iter().filter(|result| result.1 > 0).count();
        println!("{seed}: {player} wins {} of {count}, {crossed} with crossovers", wins.len());
        assert!(wins.len() as u64 >= count / 4 && crossed > 0);
    }
}
