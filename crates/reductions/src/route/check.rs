//! The check of the routers, which trusts nothing but the level's cells.

use std::collections::{HashMap, HashSet};

use puzzlekit_blocks::Rules;
use puzzlekit_gadgets::{Claims, Dissection, Drawing, Junction, Network, Walls};
use puzzlekit_grid::CellSet;
use puzzlekit_search::Meter;

use super::router::Routed;
use super::sketch::{Coordinates, cell_of, point_of, shape_to};
use crate::ReductionError::{self, Miswired};

/// The level with the robot and the exit on these spots of their junctions, if it is the network.
pub(super) fn checked_level(
    flat: &Network,
    routed: &Routed,
    [start, exit]: [(Coordinates, Junction); 2],
    rules: Rules,
    walls: Walls,
    meter: &mut Meter,
) -> Result<Dissection, ReductionError> {
    let mut builder = routed.sketch.builder(meter)?;
    builder.robot(point_of(start.0)).exit(point_of(exit.0)).rules(rules);
    let shape = shape_to(routed.sketch.bounds()[1])?;
    let (mut cuts, mut guarded) = (Vec::new(), CellSet::new(shape));
    for ((_, gadget, _), spots) in flat.parts().zip(&routed.ports) {
        let cell = |port: usize| cell_of(shape, spots[port]);
        cuts.extend(gadget.ports().iter().map(String::as_str).zip((0..spots.len()).map(cell)));
        guarded.extend(
            gadget
                .drawing()
                .into_iter()
                .flat_map(Drawing::guarded_ports)
                .map(|port| cell(port.index())),
        );
    }
    for spots in &routed.fittings {
        cuts.extend(
            ["A", "B", "C"].into_iter().zip(spots.iter().map(|&spot| cell_of(shape, spot))),
        );
    }
    let pieces = match walls {
        Walls::Fixed => Dissection::new(&builder.build_within(meter)??, &cuts, &meter.remaining())?,
        Walls::Boxes => {
            let claims = Claims::new(routed.sketch.fill_with_boxes(&mut builder, meter)?, guarded);
            Dissection::without_walls(
                &builder.build_within(meter)??,
                &cuts,
                &claims,
                &meter.remaining(),
            )?
        }
    };
    if pieces.network().parts().len() != flat.parts().len() {
        return Err(Miswired("it has another number of gadgets"));
    }
    let mut pairs = vec![(start.1, pieces.start()), (exit.1, pieces.exit())];
    let mut compared = HashSet::new();
    for ((_, meant, joins), (_, drawn, drawn_joins)) in flat.parts().zip(pieces.network().parts()) {
        if meant.ports() != drawn.ports() {
            return Err(Miswired("a gadget has other ports"));
        }
        pairs.extend(joins.iter().copied().zip(drawn_joins.iter().copied()));
        if compared.insert((meant.id(), drawn.id())) {
            let spec = meant.automaton_within(meter)?;
            let differs = match walls {
                Walls::Fixed => drawn.check_within(spec, meter)?.is_some(),
                Walls::Boxes => {
                    drawn.automaton_within(meter)?.difference(spec, &meter.remaining())?.is_some()
                }
            };
            if differs {
                return Err(Miswired("a gadget behaves differently"));
            }
        }
    }
    let (mut drawn_as, mut meant_as) = (HashMap::new(), HashMap::new());
    for (meant, drawn) in pairs {
        if *drawn_as.entry(meant).or_insert(drawn) != drawn {
            return Err(Miswired("a corridor is broken"));
        } else if *meant_as.entry(drawn).or_insert(meant) != meant {
            return Err(Miswired("two corridors touch"));
        }
    }
    Ok(pieces)
}

#[cfg(test)]
mod tests {
    use puzzlekit_gadgets::Design;
    use puzzlekit_search::Budget;

    use super::*;
    use crate::route::bus;

    #[test]
    fn corridors_that_touch_or_break_and_gadgets_that_differ_are_found_out() {
        let rules = Rules::PUKOBAN;
        let (mut network, gadget) = (Network::new(), Design::SetVerify3d.gadget(rules));
        let [start, middle, exit] = network.junctions();
        network.add(&gadget, [start, middle, middle, exit]);
        let route =
            || bus::route(&network, &[start, exit], &mut Budget::unlimited().start()).unwrap();
        let check = |routed: &Routed, rules| {
            let meter = &mut Budget::unlimited().start();
            let ends = [(routed.marks[0], start), (routed.marks[1], exit)];
            checked_level(&network, routed, ends, rules, Walls::Fixed, meter).map(drop)
        };
        assert_eq!(check(&route(), rules), Ok(()));
        assert_eq!(check(&route(), Rules::SOKOBAN), Err(Miswired("a gadget behaves differently")));

        let mut short = route();
        short.sketch.path(&short.marks);
        assert_eq!(check(&short, rules), Err(Miswired("two corridors touch")));

        let mut broken = route();
        broken.marks[1] = [0, broken.sketch.bounds()[1][1] + 2, 0];
        broken.sketch.path(&[broken.marks[1]; 2]);
        assert_eq!(check(&broken, rules), Err(Miswired("a corridor is broken")));
    }
}
