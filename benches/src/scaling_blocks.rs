//! Whether ten times the input costs about ten times as much: level files, replay, pictures and
//! the generator.

use puzzlekit::blocks::{Collection, Format, Level, Plan};
use puzzlekit::generator::{Batch, Distinct, Settings};
use puzzlekit::render::{Card, Colors, Sheet};
use puzzlekit::search::Budget;

use crate::Group;
use crate::bench::{Bench, Result, ensure};

pub(crate) const GROUPS: &[Group] = &[("scaling-blocks", scaling)];

const LEVEL: &str = "######\n#@$ .#\n######\n";

/// Makes an input of a size.
type Maker = fn(usize) -> String;

fn scaling(bench: &Bench) -> Result<()> {
    files(bench)?;
    replay(bench)?;
    pictures(bench)?;
    generator(bench)
}

fn solved_levels(count: usize) -> String {
    format!("A title\n\n{LEVEL}Author: Somebody\nSolution: RR\n\n").repeat(count)
}

/// A square hall of about so many cells, with a stored box on every eighth cell of every other row.
fn hall(cells: usize) -> String {
    let eighths = cells.isqrt() / 8;
    let row = |eighth: &str| format!("# {}#\n", eighth.repeat(eighths));
    let (wall, free) = ("#".repeat(8 * eighths + 3), row("        "));
    let rows = (row("*       ") + &free).repeat(4 * eighths);
    format!("{wall}\n{}{rows}{wall}\n", free.replacen("    ", "@$. ", 1))
}

fn thin_walls(count: usize) -> String {
    let walls: String = (1..=count).map(|x| format!("{x},1 d; ")).collect();
    format!("{0}#|#@$.{count}-#|#{1}-#|{0}#\nThin-Walls: {walls}", count + 5, count + 3)
}

fn files(bench: &Bench) -> Result<()> {
    let makers: [(&str, usize, Maker); 7] = [
        ("levels", 5_000, solved_levels),
        ("cells", 400_000, hall),
        ("layers", 10_000, |count| LEVEL.to_owned() + &"Layer:\n6#|#4-#|6#\n".repeat(count)),
        ("thin walls", 20_000, thin_walls),
        ("notes", 20_000, |count| LEVEL.to_owned() + &"A remark\n\n".repeat(count)),
        ("saved games", 10_000, |count| LEVEL.to_owned() + &"Solution: 2R\n".repeat(count)),
        ("solution lines", 20_000, |count| format!("{LEVEL}\n{}RR", "RlrlrlrlrR\n".repeat(count))),
    ];
    let read = |text: &String| {
        for entry in text.parse::<Collection>()?.entries() {
            entry.level()?;
            entry.saved_games().iter().try_for_each(|game| game.plan().map(drop))?;
        }
        Ok(())
    };
    for (name, size, make) in makers {
        let collection = |size| Ok(make(size).parse::<Collection>()?);
        bench.scale(&format!("Reading text: {name}"), size, |size| Ok(make(size)), read)?;
        let xml = |size| collection(size).map(|it| it.write(Format::Slc).text);
        bench.scale(&format!("Reading SLC: {name}"), size, xml, read)?;
        for &format in Format::ALL {
            let write = |it: &Collection| ensure(it.write(format).text.contains('#'), "no board");
            bench.scale(&format!("Writing {format}: {name}"), size, collection, write)?;
        }
    }
    Ok(())
}

/// A level, and a solution of about so many steps.
fn pacing(steps: usize) -> Result<(Level, Plan)> {
    Ok((LEVEL.parse()?, format!("R{}(lr)R", steps / 2).parse()?))
}

fn replay(bench: &Bench) -> Result<()> {
    let verify = |(level, plan): &(Level, Plan)| Ok(level.verify(plan).map(drop)?);
    bench.scale("Verifying: steps", 500_000, pacing, verify)?;
    let large = |cells| Ok((hall(cells).parse()?, "R".parse()?));
    bench.scale("Verifying: cells", 1_000_000, large, verify)
}

fn pictures(bench: &Bench) -> Result<()> {
    type Cards = fn(usize) -> Result<Vec<Card>>;
    fn card((level, plan): (Level, Plan)) -> Result<Card> {
        Ok(Card::from_solved_level(&level, &plan)?)
    }
    let makers: [(&str, usize, Cards); 3] = [
        ("boards", 200, |count| Ok(vec![card(pacing(20)?)?; count])),
        ("cells", 40_000, |cells| Ok(vec![card((hall(cells).parse()?, "R".parse()?))?])),
        ("steps", 20_000, |steps| Ok(vec![card(pacing(steps)?)?])),
    ];
    type Draw = fn(Sheet) -> usize;
    let documents: [(&str, Draw); 4] = [
        ("SVG", |sheet| sheet.to_picture().to_svg().len()),
        ("HTML", |sheet| sheet.to_html().len()),
        ("playback", |sheet| sheet.to_playback_html().len()),
        ("PDF", |sheet| sheet.to_pdf().len()),
    ];
    for (name, size, make) in makers {
        for (document, draw) in documents {
            let work = |cards: &Vec<Card>| ensure(draw(Sheet::new(cards.clone())) > 0, document);
            bench.scale(&format!("Drawing {document}: {name}"), size, make, work)?;
        }
        let is_drawn = |card: &Card| card.to_text(Colors::Ansi).contains('@');
        let text = |cards: &Vec<Card>| ensure(cards.iter().all(is_drawn), "no robot");
        bench.scale(&format!("Drawing text: {name}"), size, make, text)?;
    }
    Ok(())
}

fn generator(bench: &Bench) -> Result<()> {
    let generate = |&(count, effort): &(usize, usize)| {
        let generator = Settings::new("6".parse()?, 3).with_effort(effort as u32).build()?;
        let mut batch = Batch::new(count as u64).with_distinct(Distinct::new());
        let made = batch.generate(&generator, "scaling", &Budget::unlimited()).flatten().count();
        ensure(made == count, "the number of boards")
    };
    bench.scale("Generating: boards", 30, |count| Ok((count, 1)), generate)?;
    bench.scale("Generating: effort", 4, |effort| Ok((8, effort)), generate)
}
