//! Moves, graphs and the arithmetic of values.

use puzzlekit_col::{Board, Graph, GraphError, IllegalMove, Player, Position, Value, Vertex};
use puzzlekit_grid::Point;

#[test]
fn illegal_moves_say_why_and_undo_restores() {
    let start: Board = "B.#\n...\nGrid: triangular".parse().unwrap();
    let mut board = start.clone();
    let mut play = |x, y| board.play(Player::Blue, Point::new(x, y));
    assert_eq!(play(0, 0), Err(IllegalMove::Occupied));
    assert_eq!(play(2, 0), Err(IllegalMove::NoVertex));
    assert_eq!(play(3, 0), Err(IllegalMove::NoVertex));
    assert_eq!(play(1, 1), Err(IllegalMove::Touches(Vertex::new(0))));
    assert_eq!(play(2, 1), Ok(()));
    assert_eq!((board.moves(Player::Blue).count(), board.moves(Player::Red).count()), (0, 3));
    assert_eq!(board.undo(), Some((Player::Blue, Point::new(2, 1))));
    assert_eq!((board.undo(), board), (None, start));
}

#[test]
fn bad_graphs_are_refused() {
    assert_eq!(Graph::from_edges(2, [(0, 2)]), Err(GraphError::NoSuchVertex(Vertex::new(2))));
    assert_eq!(Graph::from_edges(2, [(1, 1)]), Err(GraphError::Loop(Vertex::new(1))));
    assert_eq!(Graph::from_edges(usize::MAX, []), Err(GraphError::TooLarge));
    assert_eq!(Graph::from_edges(2, [(0, 1), (1, 0)]), Graph::from_edges(2, [(0, 1)]));
}

#[test]
fn values_print_as_they_parse_and_never_round() {
    for text in ["0", "*", "-3/4", "1/2*", "-2*", "268435455", "1/4294967296"] {
        assert_eq!(text.parse::<Value>().unwrap().to_string(), text);
    }
    assert_eq!("6/4".parse(), "3/2".parse::<Value>());
    for text in ["", "1/3", "1/0", "**", "268435456", "1/8589934592", "9223372036854775807"] {
        assert!(text.parse::<Value>().is_err(), "{text}");
    }
    let large: Value = "268435455".parse().unwrap();
    assert_eq!(large.checked_add(large), None);
    assert_eq!(Value::STAR.checked_add(Value::STAR), Some(Value::ZERO));
}

#[test]
fn forbidding_a_vertex_that_the_graph_lacks_changes_nothing() {
    let empty = Position::new(Graph::from_edges(2, [(0, 1)]).unwrap());
    let mut position = empty.clone();
    position.forbid(Player::Blue, Vertex::new(2));
    assert_eq!(position, empty);
}
