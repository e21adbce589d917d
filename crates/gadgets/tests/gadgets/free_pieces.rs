//! Pieces and levels with no fixed blocks.

use std::collections::BTreeSet;

use puzzlekit_blocks::{Level, LevelBuilder, Scene, Step};
use puzzlekit_gadgets::{
    Claims, Design, Dissection, Drawing, Fault, Gadget, GadgetError, Junction, Network,
    NetworkSpace, Side, Walls,
};
use puzzlekit_grid::bitboard::DIRECTIONS;
use puzzlekit_grid::{Cell, CellSet, Direction, Point, Shape};
use puzzlekit_search::Budget;

type Spot = [i32; 2];

const PIECES: [Design; 6] = [
    Design::FreeEnd,
    Design::FreeCorner,
    Design::FreeJunction,
    Design::FreeOneWay,
    Design::FreeShuttle,
    Design::FreeChoice,
];

fn drawing(design: Design) -> Drawing {
    design.gadget(design.rules()).drawing().cloned().unwrap()
}

fn step([x, y]: Spot, way: Direction) -> Spot {
    [x + way.delta()[0], y + way.delta()[1]]
}

/// The plain model: the free cells, in a plane of boxes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Plain {
    free: BTreeSet<Spot>,
    robot: Spot,
}

fn spots(drawing: &Drawing, cells: impl Iterator<Item = Cell>) -> Vec<Spot> {
    cells
        .map(|cell| drawing.layout().shape().point(cell))
        .map(|point| [point.x as i32, point.y as i32])
        .collect()
}

/// Replays the moves of a fault, and says whether they show it.
fn is_shown(drawing: &Drawing, error: &GadgetError) -> bool {
    let GadgetError::Escape(escape) = error else { return false };
    let (layout, ports) = (drawing.layout(), spots(drawing, drawing.port_cells().iter().copied()));
    let floor = spots(drawing, layout.floor().cells().iter());
    let mut now = Plain {
        free: spots(drawing, layout.floor().cells().iter().filter(|&cell| !layout.has_box(cell)))
            .into_iter()
            .collect(),
        robot: [0; 2],
    };
    let (mut last_pulled, mut has_pulled_plug) = (None, false);
    for (entry, plan) in
        escape.visits.iter().map(|visit| visit.entry).chain([escape.entry]).zip(&escape.moves)
    {
        now.robot = ports[entry.index()];
        assert!(now.free.contains(&now.robot));
        for &one in plan {
            let (ahead, behind) =
                (step(now.robot, one.direction()), step(now.robot, one.direction().opposite()));
            let is_on_a_port = ports.contains(&now.robot);
            assert!(now.free.contains(&ahead) || (is_on_a_port && !floor.contains(&ahead)));
            if let Step::Pull(..) = one {
                assert!(!now.free.contains(&behind));
                now.free.remove(&now.robot);
                now.free.extend(floor.contains(&behind).then_some(behind));
                (last_pulled, has_pulled_plug) =
                    (Some(behind), has_pulled_plug || ports.contains(&behind));
            }
            now.robot = ahead;
        }
    }
    match escape.fault {
        Fault::WallMoves(point) => {
            last_pulled == Some([point.x as i32, point.y as i32])
                && last_pulled.is_some_and(|spot| !floor.contains(&spot))
        }
        _ => has_pulled_plug && now.robot == ports[escape.port.index()],
    }
}

/// The cells whose box the robot can ever pull, by a search of single steps in which corridors are two cells long and hold a box
/// at their far end.
fn plainly_movable(drawing: &Drawing) -> BTreeSet<Spot> {
    let (layout, ports) = (drawing.layout(), spots(drawing, drawing.port_cells().iter().copied()));
    let outwards = drawing
        .port_cells()
        .iter()
        .map(|&cell| layout.floor().links(cell).iter().next().unwrap().opposite());
    let porches = Vec::from_iter(ports.iter().zip(outwards).map(|(&port, way)| step(port, way)));
    let inside =
        spots(drawing, layout.floor().cells().iter().filter(|&cell| !layout.has_box(cell)));
    let start = Plain {
        free: inside.into_iter().chain(porches.iter().copied()).collect(),
        robot: porches[0],
    };
    let (mut seen, mut open, mut movable) =
        (BTreeSet::from([start.clone()]), vec![start], BTreeSet::new());
    while let Some(Plain { free, robot }) = open.pop() {
        let outside =
            porches.iter().filter(|porch| porches.contains(&robot) && free.contains(*porch));
        let mut next = Vec::from_iter(outside.map(|&robot| Plain { free: free.clone(), robot }));
        for way in DIRECTIONS.into_iter().filter(|&way| free.contains(&step(robot, way))) {
            let (ahead, behind) = (step(robot, way), step(robot, way.opposite()));
            next.push(Plain { free: free.clone(), robot: ahead });
            if !free.contains(&behind) {
                let is_from_outside = porches.contains(&robot);
                movable.extend((!is_from_outside).then_some(behind));
                let others = free.iter().copied().filter(|&spot| spot != robot);
                next.push(Plain {
                    free: others.chain((!is_from_outside).then_some(behind)).collect(),
                    robot: ahead,
                });
            }
        }
        open.extend(next.into_iter().filter(|state| seen.insert(state.clone())));
    }
    movable
}

#[test]
fn the_plain_model_moves_every_box_of_a_small_piece_and_no_wall() {
    for design in [Design::FreeEnd, Design::FreeCorner, Design::FreeShuttle] {
        let drawing = drawing(design);
        let (movable, layout) = (plainly_movable(&drawing), drawing.layout());
        let floor = spots(&drawing, layout.floor().cells().iter());
        let is_beside_a_port = |spot: &Spot| {
            spots(&drawing, drawing.port_cells().iter().copied()).iter().any(|&port| {
                DIRECTIONS.into_iter().any(|way| {
                    step(port, way) == *spot && floor.contains(&step(port, way.opposite()))
                })
            })
        };
        assert!(
            movable.iter().all(|spot| floor.contains(spot) || is_beside_a_port(spot)),
            "{design}"
        );
        assert!(
            spots(&drawing, layout.boxes().iter().copied())
                .iter()
                .all(|spot| movable.contains(spot)),
            "{design}"
        );
    }
}

#[test]
fn the_pulling_gadgets_meet_their_specifications_without_walls() {
    for design in [
        Design::OneWay,
        Design::Fork,
        Design::ThreeWayFork,
        Design::Branch,
        Design::XorCrossing,
        Design::Nand,
    ] {
        assert_eq!(
            design.gadget_without_walls().unwrap().check(&design.spec(), &Budget::unlimited()),
            Ok(None),
            "{design}"
        );
    }
    assert!(Design::SetVerify.gadget_without_walls().is_none());
}

#[test]
fn a_piece_is_read_as_it_prints_or_as_it_stands_in_a_level() {
    for design in PIECES {
        assert_eq!(drawing(design).to_string().parse(), Ok(drawing(design)));
    }
    let corner = "########\n#$$$$$$#\n#$$$$$$#\n#$$$$$$#\n#$$$   #\n#$$$ $$#\n#$$$ $$#\n########\nRules: pull-1\nPorts: A 5,4; B 4,5";
    let check = |text: &str| {
        Gadget::from(text.parse::<Drawing>()?)
            .check(&Design::FreeCorner.spec(), &Budget::unlimited())
    };
    assert_eq!(check(corner), Ok(None));
    assert_eq!(format!("{corner}\nWalls: fixed").parse::<Drawing>().unwrap().walls(), Walls::Fixed);

    // A hole behind the corner lets the boxes be pulled one after another, up to the rim.
    let Err(GadgetError::Escape(escape)) = check(&corner.replacen("#$$$   #", "#$ $   #", 1))
    else {
        panic!("the hole went unnoticed")
    };
    assert_eq!(escape.fault, Fault::WallMoves(Point::new(1, 4)));
    assert_eq!(
        check(&corner.replacen("#$$$ $$#", "#$$$  $#", 1)),
        Err(GadgetError::NoCorridor("A".into()))
    );
    assert_eq!(check(&format!("{corner}\nGuarded: Z")), Err(GadgetError::CannotGuard("Z".into())));
}

#[test]
fn each_box_that_is_taken_from_a_wall_or_fixed_is_found_out_with_moves_that_replay() {
    let (mut walls, mut plugs, mut differences) = (0, 0, 0);
    for design in [Design::FreeEnd, Design::FreeCorner, Design::FreeShuttle] {
        let (whole, text) = (drawing(design), drawing(design).to_string());
        let floor = spots(&whole, whole.layout().floor().cells().iter());
        let shape = whole.layout().shape();
        for cell in shape
            .cells()
            .filter(|&cell| !whole.layout().floor().contains(cell) || whole.layout().has_box(cell))
        {
            let (spot, at) = (
                spots(&whole, [cell].into_iter())[0],
                cell.index() + cell.index() / shape.width() as usize,
            );
            let is_inner = (1..shape.width() as i32 - 1).contains(&spot[0])
                && (1..shape.height() as i32 - 1).contains(&spot[1]);
            if !is_inner || !DIRECTIONS.into_iter().any(|way| floor.contains(&step(spot, way))) {
                continue;
            }
            for content in if floor.contains(&spot) { &[" ", "#"][..] } else { &[" "] } {
                let Ok(damaged) =
                    format!("{}{content}{}", &text[..at], &text[at + 1..]).parse::<Drawing>()
                else {
                    continue;
                };
                match Gadget::from(damaged.clone()).check_between(
                    &design.intended(),
                    &design.spec(),
                    &mut Budget::unlimited().start(),
                ) {
                    // A hole that the robot never gets to does no harm.
                    Ok(None) => assert_eq!(*content, " ", "{damaged}"),
                    Ok(Some(_)) => differences += 1,
                    Err(error) => {
                        assert!(is_shown(&damaged, &error), "{error}\n{damaged}");
                        *if error.to_string().contains("wall") {
                            &mut walls
                        } else {
                            &mut plugs
                        } += 1;
                    }
                }
            }
        }
    }
    assert!(walls > 20, "{walls} {plugs} {differences}");
}

#[test]
fn a_plain_junction_lets_a_box_be_pulled_in_and_passed() {
    let text = "#######\n###$###\n###$###\n##   ##\n### ###\n#######\nRules: pull-1\nPorts: A 2,3; B 4,3; C 3,4\nWalls: boxes";
    let drawing: Drawing = text.parse().unwrap();
    let error = Gadget::from(drawing.clone()).automaton(&Budget::unlimited()).unwrap_err();
    assert!(
        matches!(&error, GadgetError::Escape(escape) if escape.fault == Fault::PlugIsPassed),
        "{error}"
    );
    assert!(is_shown(&drawing, &error));
}

#[test]
fn what_takes_a_plug_must_be_allowed_but_cannot_be_intended() {
    let (design, meter) = (Design::FreeShuttle, &mut Budget::unlimited().start());
    let (gadget, least, most) = (design.gadget(design.rules()), design.intended(), design.spec());
    let too_much = gadget.check_between(&least, &least, meter).unwrap().unwrap();
    assert_eq!(
        (too_much.difference.allowed_by, too_much.moves.len()),
        (Side::Gadget, too_much.difference.visits.len())
    );
    assert_eq!(
        gadget.check_between(&most, &most, meter).unwrap().unwrap().difference.allowed_by,
        Side::Spec
    );
}

#[test]
fn the_choice_needs_its_guards() {
    let (choice, budget) =
        (Design::FreeChoice.gadget(Design::FreeChoice.rules()), &Budget::unlimited());
    let unguarded = drawing(Design::FreeChoice).with_guarded_ports([]).unwrap();
    assert!(is_shown(&unguarded, &Gadget::from(unguarded.clone()).automaton(budget).unwrap_err()));

    let one_way = Design::FreeOneWay.gadget(Design::FreeOneWay.rules());
    let space_with = |guard: &dyn Fn([Junction; 3]) -> [Junction; 2], start: usize| {
        let mut network = Network::new();
        let junctions @ [a, b, c, exit] = network.junctions();
        network.add(&choice, [a, b, c]);
        network.add(&one_way, guard([a, b, exit]));
        NetworkSpace::new(&network, junctions[start], exit, budget).err()
    };
    assert_eq!(space_with(&|[_, b, exit]| [b, exit], 0), None);
    assert_eq!(space_with(&|[a, b, _]| [a, b], 0), Some(GadgetError::Unguarded("B".into())));
    assert_eq!(space_with(&|[_, b, exit]| [b, exit], 2), Some(GadgetError::Unguarded("C".into())));
}

/// Cuts a level in which `#` is a box that is claimed to be fixed, `$` one that is not, and a letter a cut.
fn dissect(rows: &[&str]) -> Result<Dissection, GadgetError> {
    let shape = Shape::square(rows[0].len() as u32 + 2, rows.len() as u32 + 2).unwrap();
    let (mut builder, mut fixed, mut cuts) =
        (LevelBuilder::new(shape), CellSet::new(shape), Vec::new());
    for (point, symbol) in (1..).zip(rows).flat_map(|(y, row)| {
        (1..).zip(row.matches(|_| true)).map(move |(x, symbol)| (Point::new(x, y), symbol))
    }) {
        let cell = shape.cell(point).unwrap();
        match symbol {
            "#" | "$" => _ = builder.add_box(point),
            "@" => _ = builder.robot(point),
            "." => _ = builder.floor(point).exit(point),
            _ => _ = builder.floor(point),
        }
        fixed.extend((symbol == "#").then_some(cell));
        cuts.extend(["A", "B", "C"].contains(&symbol).then_some((symbol, cell)));
    }
    let level: Level = builder.rules(Design::FreeEnd.rules()).build()?;
    Dissection::without_walls(
        &level,
        &cuts,
        &Claims::new(fixed, CellSet::new(shape)),
        &Budget::unlimited(),
    )
}

#[test]
fn a_level_is_refused_if_a_corridor_is_too_close_or_crooked_or_a_claim_false() {
    let sound = [
        "###########",
        "########$##",
        "########$##",
        "$ A@   A $$",
        "########B##",
        "######## ##",
        "######## ##",
        "########A##",
        "$ A.   B $$",
        "########$##",
        "########$##",
    ];
    let pieces = dissect(&sound).unwrap();
    assert_eq!((pieces.network().parts().len(), pieces.start()), (0, pieces.exit()));
    assert!(pieces.level().verify(&pieces.plan(&[], &Budget::unlimited()).unwrap()).is_ok());

    let with = |row: usize, text: &'static str| {
        dissect(&[&sound[..row], &[text], &sound[row + 1..]].concat()).unwrap_err()
    };
    assert!(matches!(with(1, "###########"), GadgetError::Escape(_)));
    assert!(matches!(with(4, "#### ###B##"), GadgetError::BadCut { .. }));
    // A corridor that comes up to the boxes behind a corner.
    let too_close = dissect(&[&sound[..1], &["$ A  C  $##"], &sound[2..]].concat());
    assert!(
        matches!(too_close, Err(GadgetError::NoCorridor(_) | GadgetError::Escape(_))),
        "{:?}",
        too_close.err()
    );
}
