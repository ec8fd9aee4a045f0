//! Pictures are read back as XML, and must show what was asked for.

use pegwise::{Notation, Puzzle, PuzzleBuilder, Solver};
use roxmltree::{Document, Node};

fn animation(builder: PuzzleBuilder) -> Result<String, String> {
    let puzzle = builder.build().unwrap();
    let solution = Solver::new().solve(&puzzle).unwrap();
    pegwise_svg::solution(&puzzle, &solution).map_err(|failure| failure.to_string())
}

fn tagged<'a>(picture: &'a Document, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    picture.descendants().filter(move |node| node.has_tag_name(tag))
}

/// The peg whose label stands under the first coordinate of `point`.
fn peg_under(picture: &Document, point: &str) -> usize {
    let x = point.trim_start_matches("translate(").split(' ').next();
    let label = tagged(picture, "text").find(|label| label.attribute("x") == x);
    label.unwrap().text().unwrap().parse().unwrap()
}

#[test]
fn a_still_puts_each_disk_over_its_peg() {
    let position = Notation::new().read("1,4,1,2", 4).unwrap();
    let text = pegwise_svg::position(&position, 4, Notation::new().zero_based(true)).unwrap();
    let picture = Document::parse(&text).unwrap();
    let largest_first = tagged(&picture, "g").filter_map(|disk| disk.attribute("transform"));
    let pegs: Vec<_> = largest_first.map(|place| peg_under(&picture, place)).collect();
    assert_eq!(pegs, [1, 0, 3, 0]);
}

#[test]
fn an_animation_plays_the_solution_in_order() {
    let builder = Puzzle::builder().pegs(4).from("2,4,1,3,3").to("1,1,2,4,2");
    let text = animation(builder.clone()).unwrap();
    let picture = Document::parse(&text).unwrap();
    let mut flights = Vec::new();
    for motion in tagged(&picture, "animateTransform") {
        let disk = motion.prev_sibling().unwrap().text().unwrap();
        let list = |name| motion.attribute(name).unwrap().split(';').collect::<Vec<_>>();
        let (times, points) = (list("keyTimes"), list("values"));
        assert!(times.len() == points.len() && times.is_sorted());
        for (time, corners) in times[1..].chunks_exact(4).zip(points[1..].chunks_exact(4)) {
            let (from, to) = (peg_under(&picture, corners[0]), peg_under(&picture, corners[3]));
            flights.push((time[0], format!("Move disk {disk} from Peg {from} to Peg {to}")));
        }
    }
    flights.sort();
    let solution = Solver::new().solve(&builder.build().unwrap()).unwrap();
    let expected: Vec<_> = solution.moves().map(|step| step.to_string()).collect();
    assert_eq!(flights.into_iter().map(|(_, words)| words).collect::<Vec<_>>(), expected);
}

#[test]
fn the_caption_claims_only_what_is_proved() {
    assert!(animation(Puzzle::builder().disks(0)).unwrap().contains(">0 moves, optimal<"));
    let presumed = animation(Puzzle::builder().disks(21).pegs(5)).unwrap();
    assert!(presumed.contains(">127 moves, presumed optimal<"));
}

#[test]
fn rules_stay_text() {
    let text = animation(Puzzle::builder().disks(2).rules("1>2,2>3,3>1")).unwrap();
    assert!(text.contains("rules 1&gt;2,2&gt;3,3&gt;1"));
}

#[test]
fn what_is_too_large_is_refused() {
    assert!(animation(Puzzle::builder().disks(12)).is_ok());
    assert!(animation(Puzzle::builder().disks(13)).unwrap_err().contains("has 8191"));
    assert!(animation(Puzzle::builder().disks(65)).unwrap_err().contains("up to 64 disks"));
    assert!(animation(Puzzle::builder().disks(2).pegs(27)).unwrap_err().contains("on 26 pegs"));
}
