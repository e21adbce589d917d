//! A file cut into its boards and the text between them.

use std::ops::Range;

use super::drawing::{Drawing, Layer};
use super::keys::{Key, has_known_key};
use super::legend_rows::find_boards;
use super::line::Line;
use super::notes::shared_indentation;
use super::row::{Role, Row, foreign_board};
use crate::Legend;

/// There is a gap before each board, and one after the last.
pub(super) struct Sections {
    pub(super) boards: Vec<Drawing>,
    pub(super) gaps: Vec<Vec<Line>>,
}

impl Sections {
    pub(super) fn of(lines: Vec<Line>, legend: Option<&Legend>) -> Self {
        let Some(legend) = legend else { return Self::cut(find_blocks(&lines), lines) };
        let Self { boards, gaps } = Self::cut(find_boards(&lines, legend), lines);
        Self { boards: boards.iter().map(|board| board.in_xsb(legend)).collect(), gaps }
    }

    fn cut(blocks: Vec<Range<usize>>, lines: Vec<Line>) -> Self {
        let mut blocks = blocks.into_iter().peekable();
        let mut sections = Self { boards: Vec::new(), gaps: Vec::new() };
        let (mut gap, margin) = (Vec::new(), shared_indentation(&lines));
        let mut follows_layer_key = false;
        let mut lines = lines.into_iter().enumerate();
        while let Some((index, mut line)) = lines.next() {
            let place = line.place;
            let last = sections.boards.last_mut();
            if let Some(block) = blocks.next_if(|block| block.start == index) {
                let rest = lines.by_ref().take(block.len() - 1).map(|(_, line)| line);
                let rows = std::iter::once(line).chain(rest).collect();
                match last.and_then(|board| board.layers.last_mut()) {
                    Some(layer) if follows_layer_key => layer.rows = rows,
                    _ => {
                        sections.boards.push(Drawing::new(vec![Layer { place, rows }]));
                        sections.gaps.push(std::mem::take(&mut gap));
                    }
                }
                follows_layer_key = false;
            } else if let Some(board) = last.filter(|_| is_layer_key(&line)) {
                board.layers.push(Layer { place, rows: Vec::new() });
                follows_layer_key = true;
            } else {
                follows_layer_key &= line.is_blank();
                line.skip(margin.min(line.text.len()));
                let is_key = !line.is_in_comment_block && has_known_key(&line.text);
                gap.push(if is_key { line.trimmed() } else { line });
            }
        }
        sections.gaps.push(gap);
        sections
    }
}

fn is_layer_key(line: &Line) -> bool {
    Key::of(line.markup()).is_some_and(|(key, _)| key == Key::Layer)
}

/// The runs of lines that are a board, or one layer of a board.
fn find_blocks(lines: &[Line]) -> Vec<Range<usize>> {
    let mut blocks = Vec::new();
    let (mut start, mut not_foreign_before) = (0, 0);
    while start < lines.len() {
        if start >= not_foreign_before {
            match foreign_board(&lines[start..]) {
                Ok(height) => {
                    blocks.push(start..start + height);
                    start += height;
                    continue;
                }
                Err(skipped) => not_foreign_before = start + skipped,
            }
        }
        let rows = lines[start..].iter().map(|line| Row::of(line.markup()));
        let rows: Vec<Row> = rows.take_while(|row| row.role > Role::Text).collect();
        if let Some(core) = extent(&rows) {
            let before = lines[..start].iter().rfind(|line| !line.is_blank());
            let after = lines[start + rows.len()..].iter().find(|line| !line.is_blank());
            let is_layer = before.into_iter().chain(after).any(is_layer_key);
            if is_layer || Row::make_a_board(&rows[core.clone()]) {
                blocks.push(start + core.start..start + core.end);
            }
        }
        start += rows.len().max(1);
    }
    blocks
}

/// From the first certain row to the last, with the lines beyond them that may be edges.
fn extent(rows: &[Row]) -> Option<Range<usize>> {
    let first = rows.iter().position(|row| row.is_certain())?;
    let last = rows.iter().rposition(|row| row.is_certain())?;
    let above = rows[..first].iter().rev().take_while(|row| row.role >= Role::Top).count();
    let below = rows[last + 1..].iter().take_while(|row| row.role >= Role::Edge).count();
    Some(first - above..last + 1 + below)
}
