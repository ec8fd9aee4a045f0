//! The graph of all positions, as a picture.

use pegwise::{Edge, Graph, Puzzle};
use pegwise_formats::Failure;
use pegwise_formats::graph::place;
use pegwise_formats::text::{counted, describe, describe_size};

use crate::scene::{INK, document};

const MOST_POSITIONS: usize = 10_000;
const MOST_EDGES: usize = 50_000;
/// The longer side of the drawing, and the room round it.
const SIDE: f64 = 880.0;
const MARGIN: f64 = 40.0;
const CAPTION: f64 = 30.0;
const PATH: &str = "#e8590c";
/// Smaller text could not be read on a slide.
const SMALLEST_TEXT: f64 = 8.0;

fn check_size(graph: &Graph) -> Result<(), Failure> {
    if graph.order() <= MOST_POSITIONS && graph.size() <= MOST_EDGES {
        return Ok(());
    }
    Err(Failure::Invalid(format!(
        "a picture shows up to {MOST_POSITIONS} positions and {MOST_EDGES} edges, not {} and {}",
        graph.order(),
        graph.size()
    )))
}

/// A dot for each position and a line for each edge, with the `path` of ranks marked.
pub fn draw(graph: &Graph, puzzle: &Puzzle, path: &[usize]) -> Result<String, Failure> {
    check_size(graph)?;
    let places =
        Vec::from_iter((0..graph.order()).map(|it| place(&graph.position(it), puzzle.pegs())));
    let extent = |along: fn(&(f64, f64)) -> f64| {
        let [least, most] = [f64::min, f64::max].map(|end| places.iter().map(along).fold(0.0, end));
        (least, most - least)
    };
    let ((left, width), (top, height)) = (extent(|it| it.0), extent(|it| it.1));
    let unit = SIDE / width.max(height).max(1.0);
    let indent = MARGIN + (SIDE - width * unit) / 2.0;
    let points =
        places.iter().map(|(x, y)| (indent + (x - left) * unit, MARGIN + (y - top) * unit));
    let points = Vec::from_iter(points);

    let separator = if puzzle.pegs() > 9 { "," } else { "" };
    let name = |rank| puzzle.notation().write(&graph.position(rank)).replace(',', separator);
    let room = (0.36 * unit).min(30.0);
    let text_size = 2.6 * room / name(graph.order() - 1).len().max(3) as f64;
    let is_labelled = text_size >= SMALLEST_TEXT;
    let (radius, stroke) =
        (if is_labelled { room } else { 0.6 * room }, (room / 7.0).clamp(0.4, 2.0));

    let (mut lines, mut arrows, mut costs) = (String::new(), String::new(), String::new());
    let is_directed = graph.is_directed();
    for Edge { from, to, cost, .. } in graph.edges() {
        let ((x, y), (u, v)) = (points[from], points[to]);
        let length = (u - x).hypot(v - y);
        // A point so far back from the edge's end, and so far to its side.
        let at = |back: f64, aside: f64| {
            let (dx, dy) = ((u - x) / length, (v - y) / length);
            (u - back * dx - aside * dy, v - back * dy + aside * dx)
        };
        lines += &format!("M{}L{}", written((x, y)), written((u, v)));
        if is_directed {
            let corners = [(1.0, 0.0), (1.45, 0.2), (1.45, -0.2)];
            let corners = corners.map(|(back, aside)| written(at(back * radius, aside * radius)));
            arrows += &format!("M{}z", corners.join("L"));
        }
        if is_labelled && !puzzle.rules().has_unit_costs() {
            let (x, y) = at(if is_directed { 1.4 * radius } else { length / 2.0 }, 0.55 * radius);
            costs += &format!(r#"<text x="{x:.1}" y="{y:.1}" dy=".35em">{cost}</text>"#);
        }
    }
    let route = Vec::from_iter(path.iter().map(|&rank| written(points[rank]))).join(" ");
    let mut body = format!(
        "<path d=\"{lines}\" stroke=\"{INK}\" stroke-width=\"{stroke:.1}\"/>\n\
         <g fill=\"{INK}\" font-size=\"{:.1}\"><path d=\"{arrows}\"/>{costs}</g>\n\
         <polyline points=\"{route}\" fill=\"none\" stroke=\"{PATH}\" stroke-width=\"{:.1}\" \
         stroke-linejoin=\"round\"/>\n<g font-size=\"{text_size:.1}\">\n",
        0.7 * text_size,
        (3.0 * stroke).max(2.5)
    );
    for (rank, (x, y)) in points.iter().enumerate() {
        let fill = match (path.contains(&rank), is_labelled) {
            (true, true) => "#f9b168",
            (true, false) => PATH,
            (false, _) => "#7db8f5",
        };
        body += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"/>"#);
        if is_labelled {
            body += &format!(
                r##"<text x="{x:.1}" y="{y:.1}" dy=".35em" fill="#1c2330">{}</text>"##,
                name(rank)
            );
        }
        body += "\n";
    }
    let size = format!("{}, {}", counted(graph.order(), "position"), counted(graph.size(), "edge"));
    let (title, caption) = match path.len() {
        0 => (describe_size(puzzle), size),
        stops => (
            describe(puzzle),
            format!("{size}; a shortest path has {}", counted(stops - 1, "move")),
        ),
    };
    let (width, height) = (SIDE + 2.0 * MARGIN, height * unit + 2.0 * MARGIN);
    body += &format!(
        "</g>\n<text x=\"{:.0}\" y=\"{:.0}\" font-size=\"20\" fill=\"{INK}\">{} on {} pegs: {caption}</text>\n",
        width / 2.0,
        height + CAPTION / 2.0,
        counted(puzzle.disks(), "disk"),
        puzzle.pegs()
    );
    Ok(document((width as usize, (height + CAPTION) as usize), &title, &body))
}

fn written((x, y): (f64, f64)) -> String {
    format!("{x:.1},{y:.1}")
}
