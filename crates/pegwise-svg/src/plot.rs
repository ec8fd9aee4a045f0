//! Accuracy against size.

use pegwise_formats::Failure;
use plotters::prelude::*;

/// More lines than this cannot be told apart.
pub const MOST_LINES: usize = 40;
const PLOT_SIZE: (u32, u32) = (640, 440);
const LEGEND_ROW: u32 = 20;
/// The width of an average character of the legend.
const CHARACTER: u32 = 8;
const SHARE_SOLVED: &str = "Solved, with 95% Wilson intervals";
const FONT: (&str, u32) = ("sans-serif", 17);
/// Okabe and Ito's colours, which colour-blind readers can tell apart, without their faint yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// One group's results.
#[derive(Clone, Debug)]
pub struct Line {
    /// What the legend calls it.
    pub name: String,
    /// The number of disks, then the interval's low end, the share solved, and the high end.
    pub points: Vec<(usize, [f64; 3])>,
}

/// A line for each group, with a bar for each interval.
pub fn accuracy(lines: &[Line]) -> Result<String, Failure> {
    if lines.len() > MOST_LINES {
        let message = format!("a plot shows up to {MOST_LINES} groups, and there are more");
        return Err(Failure::Invalid(message));
    }
    let mut svg = String::new();
    draw(lines, &mut svg).map_err(|error| Failure::Invalid(format!("cannot plot: {error}")))?;
    Ok(svg)
}

/// Whether a text begins as such a plot does.
pub fn is_accuracy(text: &str) -> bool {
    text.starts_with("<svg") && text.contains(SHARE_SOLVED)
}

fn draw(lines: &[Line], svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
    let longest = lines.iter().map(|line| line.name.chars().count()).max().unwrap_or(0) as u32;
    let height = PLOT_SIZE.1.max(LEGEND_ROW * (lines.len() as u32 + 2));
    let size = (PLOT_SIZE.0 + 50 + CHARACTER * longest, height);
    let root = SVGBackend::with_string(svg, size).into_drawing_area();
    root.fill(&WHITE)?;
    let (plot, legend) = root.split_horizontally(PLOT_SIZE.0);

    let sizes = lines.iter().flat_map(|line| &line.points).map(|&(disks, _)| disks);
    let (least, most) = (sizes.clone().min().unwrap_or(0), sizes.max().unwrap_or(0));
    let mut chart = ChartBuilder::on(&plot)
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(65)
        .build_cartesian_2d(least as f64 - 0.5..most as f64 + 0.5, 0.0..1.0)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .x_labels((most - least + 1).min(16))
        .x_label_formatter(&|&disks| {
            if disks.fract() == 0.0 { format!("{disks}") } else { String::new() }
        })
        .y_labels(6)
        .y_label_formatter(&|share| format!("{:.0}%", 100.0 * share))
        .x_desc("Disks")
        .y_desc(SHARE_SOLVED)
        .label_style(FONT)
        .draw()?;

    for (index, line) in lines.iter().enumerate() {
        let colour = COLOURS[index % COLOURS.len()];
        // Each round of the colours is fainter, and each line is nudged so that its bars show.
        let colour = colour.mix(1.0 / (1 + index / COLOURS.len()) as f64);
        let nudge = 0.3 * ((index as f64 + 0.5) / lines.len() as f64 - 0.5);
        let points = line.points.iter().map(|&(disks, shares)| (disks as f64 + nudge, shares));
        let path = points.clone().map(|(x, [_, share, _])| (x, share));
        chart.draw_series(LineSeries::new(path, colour.stroke_width(2)))?;
        chart.draw_series(points.map(|(x, [low, share, high])| {
            ErrorBar::new_vertical(x, low, share, high, colour.filled(), 7)
        }))?;

        let y = (LEGEND_ROW * (index as u32 + 1)) as i32;
        legend.draw(&PathElement::new([(0, y + 6), (20, y + 6)], colour.stroke_width(3)))?;
        // XML has no way to write these characters.
        let name = line
            .name
            .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        legend.draw(&Text::new(name, (28, y), FONT))?;
    }
    Ok(root.present()?)
}
