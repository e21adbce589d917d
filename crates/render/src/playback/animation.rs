//! A solution as the movements of pieces over a fixed background, so that whatever shows it
//! needs to know no rules.

use std::collections::HashMap;

use puzzlekit_blocks::{Game, Level, Plan, RuleSet, Scene};
use puzzlekit_grid::{Cell, Direction};
use puzzlekit_tiles::Board;

use crate::blocks::{self, LayerLayout, Mass, Symbol};
use crate::card::{Card, Subject};
use crate::drawing::{Coordinates, Picture};
use crate::tiles;

pub(super) struct Animation {
    pub(super) background: Picture,
    /// Everything that a piece can look like.
    pub(super) looks: Vec<Picture>,
    /// The first frame places every piece, and each later one those that its step moves.
    pub(super) frames: Vec<Vec<Placement>>,
}

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) piece: usize,
    pub(super) corner: Coordinates,
    pub(super) look: usize,
}

impl Animation {
    pub(super) fn of(card: &Card) -> Option<Self> {
        match &card.subject {
            Subject::Level(level, Some(plan)) => Self::from_level(level, plan),
            Subject::Tiles(board, Some(moves)) => Self::from_tiles(board.clone(), moves),
            _ => None,
        }
    }

    fn from_level(level: &Level, plan: &Plan) -> Option<Self> {
        let (layer_layout, mut symbols) = (LayerLayout::new(level.shape()), Vec::new());
        let mut placement = |piece, cell, symbol: Symbol| {
            let look = symbols.iter().position(|&known| known == symbol).unwrap_or(symbols.len());
            symbols.extend((look == symbols.len()).then_some(symbol));
            Placement { piece, corner: layer_layout.corner(cell), look }
        };
        let (mut game, mut mass, mut steps) = (Game::new(level), Mass::of(level), Vec::new());
        for &step in plan.steps() {
            let effect = level.rules().effect(&game, game.robot(), step).ok()?;
            game.play(step).ok()?;
            let shift = |&(from, to): &(Cell, Cell)| {
                mass.iter_mut().for_each(|mass| mass.remove(from));
                Some((
                    from,
                    to,
                    blocks::box_symbol(level.shape(), game.box_at(to)?, level.is_target(to)),
                ))
            };
            steps.push((
                game.robot(),
                effect.boxes().iter().map(shift).collect::<Option<Vec<_>>>()?,
            ));
        }
        let start = Vec::from_iter(blocks::pieces(level, mass.as_ref()));
        let robot = start.len() - 1;
        let mut pieces: HashMap<Cell, usize> =
            start[..robot].iter().map(|&(cell, _)| cell).zip(0..).collect();
        let mut frames = vec![
            (0..)
                .zip(start)
                .map(|(piece, (cell, symbol))| placement(piece, cell, symbol))
                .collect(),
        ];
        for (cell, shifts) in steps {
            let mut frame =
                vec![placement(robot, cell, Symbol::Robot { on_target: level.is_target(cell) })];
            let lifted = shifts
                .into_iter()
                .map(|(from, to, symbol)| Some((pieces.remove(&from)?, to, symbol)));
            for (piece, to, symbol) in lifted.collect::<Option<Vec<_>>>()? {
                pieces.insert(to, piece);
                frame.push(placement(piece, to, symbol));
            }
            frames.push(frame);
        }
        let looks = symbols.into_iter().map(Symbol::picture).collect();
        Some(Self { background: blocks::background(level, mass.as_ref()), looks, frames })
    }

    fn from_tiles(mut board: Board, moves: &[Direction]) -> Option<Self> {
        let size = board.size();
        let placement = |cell, number: u32| {
            let piece = number as usize - 1;
            Placement { piece, corner: tiles::corner(size, cell), look: piece }
        };
        let mut start: Vec<_> =
            tiles::numbered(&board).map(|(cell, n)| placement(cell, n)).collect();
        start.sort_by_key(|placement| placement.piece);
        let mut frames = vec![start];
        for &way in moves {
            let gap = board.blank();
            frames.push(vec![placement(gap, board.slide(way)?.get())]);
        }
        let looks = (1..size.cell_count() as u32).map(tiles::tile).collect();
        Some(Self { background: tiles::tray(size), looks, frames })
    }
}
