//! Giving the columns their places, and drawing the channels between them.

use puzzlekit_search::Meter;

use super::sweep::{Item, Owner, height_of, width_of};
use super::tile::Pitch;
use crate::ReductionError;
use crate::route::router::Routed;
use crate::route::sketch::{Coordinates, Sketch, add};

pub(super) fn paint(
    columns: &[Vec<Item>],
    parts: usize,
    marks: usize,
    pitch: Pitch,
    meter: &mut Meter,
) -> Result<Routed, ReductionError> {
    let height = columns.iter().map(|column| height_of(column)).max().unwrap_or(0);
    let (ports, marks) = (vec![Vec::new(); parts], vec![[0; 3]; marks]);
    let mut routed = Routed { sketch: Sketch::default(), ports, marks, fittings: Vec::new() };
    // Where each lane has got to, and the first x that is clear of the last column.
    let (mut lanes, mut x) = (Vec::<Coordinates>::new(), 0);
    for column in columns {
        let bytes_before = routed.sketch.heap_bytes();
        let tops = tops(column, &lanes, height);
        let placed = || column.iter().zip(tops.iter().copied());
        let inputs = placed().flat_map(|(item, top)| item.tile.inputs.iter().map(move |y| top + y));
        x = channel(&mut routed.sketch, &lanes, &Vec::from_iter(inputs), x, pitch);
        lanes.clear();
        for (Item { tile, owner }, top) in placed() {
            routed.sketch.stamp(&tile.sketch, pitch.cells([x, top, 0]));
            lanes.extend(tile.outputs.iter().map(|y| [x + tile.width - 1, top + y, 0]));
            let ports = tile.ports.iter().map(|&port| add(port, pitch.cells([x, top, 0])));
            match owner {
                Owner::Nobody => {}
                Owner::Part(part) => routed.ports[*part] = ports.collect(),
                Owner::Marks(marks) => {
                    marks.iter().zip(ports).for_each(|(&m, at)| routed.marks[m] = at)
                }
            }
        }
        x += width_of(column) + 1;
        pitch.check_size([x - 2, height - 2, 0])?;
        meter.claim_memory(2 * (routed.sketch.heap_bytes() - bytes_before))?;
        meter.check()?;
    }
    Ok(routed)
}

/// The first row of each item: level with its first lane, as far as the others leave room. Items
/// that are in each other's way move apart evenly, which keeps the channels narrow.
fn tops(column: &[Item], lanes: &[Coordinates], height: i32) -> Vec<i32> {
    let slack = height - height_of(column);
    // Each item has a top if all are packed from row 0, and wishes to be some way below that.
    let (mut packed, mut lane) = (vec![0], 0);
    // Runs of items that touch: the sum of their wishes, and their number.
    let mut runs = Vec::<(i64, i64)>::new();
    for (index, Item { tile, .. }) in column.iter().enumerate() {
        let wish = tile.inputs.first().map_or(slack / 2, |y| lanes[lane][1] - y - packed[index]);
        let mut run = (i64::from(wish), 1);
        while let Some(above) = runs.pop_if(|above| above.0 * run.1 > run.0 * above.1) {
            run = (run.0 + above.0, run.1 + above.1);
        }
        runs.push(run);
        packed.push(packed[index] + tile.height + 1);
        lane += tile.inputs.len();
    }
    let drops = runs.into_iter().flat_map(|(sum, count)| {
        std::iter::repeat_n(((sum / count) as i32).clamp(0, slack), count as usize)
    });
    drops.zip(packed).map(|(drop, top)| top + drop).collect()
}

/// Leads `lanes` to `rows`, turning from `x` on, and gives the x at which they have all arrived.
/// A lane turns two cells after the neighbour that would otherwise be in its way.
fn channel(sketch: &mut Sketch, lanes: &[Coordinates], rows: &[i32], x: i32, pitch: Pitch) -> i32 {
    let mut turns = vec![x; lanes.len()];
    for below in 1..lanes.len() {
        if rows[below] - 1 <= lanes[below - 1][1] {
            turns[below] = turns[below - 1] + 2;
        }
    }
    for below in (1..lanes.len()).rev() {
        if rows[below - 1] + 1 >= lanes[below][1] {
            turns[below - 1] = turns[below] + 2;
        }
    }
    let turning = turns.iter().zip(lanes).zip(rows).filter(|((_, lane), row)| lane[1] != **row);
    let end = turning.map(|((turn, _), _)| turn + 2).fold(x, i32::max);
    for ((&lane, &row), turn) in lanes.iter().zip(rows).zip(turns) {
        match lane[1] == row {
            true => sketch.path(&[lane, [end, row, 0]].map(|spot| pitch.cells(spot))),
            false => sketch.path(
                &[lane, [turn, lane[1], 0], [turn, row, 0], [end, row, 0]]
                    .map(|spot| pitch.cells(spot)),
            ),
        }
    }
    end
}
