//! The examples are run with `cargo run --release --example NAME`. This crate itself only turns
//! the Rust in the manual into tests.

macro_rules! tested_pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

tested_pages! {
    readme: "README.md",
    blocks: "docs/blocks.md",
    col: "docs/col.md",
    formats: "docs/formats.md",
    data_sets: "docs/data-sets.md",
    designing: "docs/designing.md",
    generator: "docs/generator.md",
    heuristics: "docs/heuristics.md",
    own_puzzle: "docs/own-puzzle.md",
    pictures: "docs/pictures.md",
    proofs: "docs/proofs.md",
    rules: "docs/rules.md",
    search: "docs/search.md",
    sokoban: "docs/sokoban.md",
    tiles: "docs/tiles.md",
}
