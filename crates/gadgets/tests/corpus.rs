//! The layouts of `gadgets.xsb` in the folder `PUZZLEKIT_DATA`, whole and damaged.

mod support;

use puzzlekit_blocks::Collection;
use puzzlekit_gadgets::{Design, Drawing};
use support::{Verdict, assert_agrees, confirmed_verdict, damaged_copies};

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn the_nine_layouts_match_and_their_damaged_copies_are_found_out() {
    let folder = std::path::PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").unwrap());
    let file = Collection::from_bytes(&std::fs::read(folder.join("gadgets.xsb")).unwrap()).unwrap();
    assert_eq!(file.entries().len(), 9);
    for entry in file.entries() {
        let title = entry.title().unwrap();
        let spec = title.split(" k=").next().unwrap().parse::<Design>().unwrap().spec();
        let drawing = Drawing::from_entry(entry, None).unwrap();
        assert_eq!(confirmed_verdict(&drawing, &spec), Verdict::Equal, "{title}");

        let (mut equal, mut faulty) = (0, 0);
        for copy in damaged_copies(&drawing) {
            if confirmed_verdict(&copy, &spec) == Verdict::Equal {
                assert_agrees(&copy, &spec, 3);
                equal += 1;
            } else {
                faulty += 1;
            }
        }
        assert!(faulty > equal, "{title}: {faulty} faulty, {equal} equal");
    }
}
