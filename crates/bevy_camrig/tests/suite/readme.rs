//! The README's example is the one that is compiled.

#[test]
fn the_readme_shows_the_minimal_example() {
    let [readme, example] = [include_str!("../../../../README.md"), include_str!("../../examples/minimal.rs")]
        .map(|text| text.replace("\r\n", "\n"));
    let (_, program) = example.split_once("\n\n").expect("the example opens with a comment");
    assert!(readme.contains(&format!("\n{program}```\n")), "copy examples/minimal.rs into the README");
}
