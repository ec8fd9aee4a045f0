//! Where everything stands, and what it looks like.

use pegwise::{Disk, Notation, Peg, Position};

/// A grey that reads on white and on black.
pub const INK: &str = "#76808d";
pub const MARGIN: usize = 16;
/// Light enough for a dark number on each.
const COLOURS: [&str; 8] =
    ["#f28b82", "#f9b168", "#f3d35b", "#9bd37a", "#62cfc0", "#7db8f5", "#b3a0f2", "#ee9fd0"];
const NARROWEST: usize = 30;

/// The middle of a disk.
pub type Point = (usize, usize);

pub struct Scene {
    disks: usize,
    pegs: usize,
    /// From one peg to the next.
    pitch: usize,
    /// From one disk to the one above.
    rise: usize,
}

impl Scene {
    pub fn new(disks: usize, pegs: usize) -> Self {
        Self::across(720, disks, pegs)
    }

    /// One that is this wide, or as much wider as it must be.
    pub fn across(width: usize, disks: usize, pegs: usize) -> Self {
        let pitch = (width / pegs).max(120).max(NARROWEST + 20 + 4 * disks).next_multiple_of(2);
        Self { disks, pegs, pitch, rise: if disks <= 12 { 22 } else { 14 } }
    }

    pub fn width(&self) -> usize {
        self.pegs * self.pitch + 2 * MARGIN
    }

    /// The height at which a disk clears the pegs.
    pub fn sky(&self) -> usize {
        MARGIN / 2 + self.rise / 2
    }

    fn peg_top(&self) -> usize {
        self.sky() + self.rise / 2 + 6
    }

    fn floor(&self) -> usize {
        self.peg_top() + self.disks.max(3) * self.rise + 12
    }

    /// The bottom of the pegs' labels.
    pub fn bottom(&self) -> usize {
        self.floor() + 34
    }

    fn centre(&self, peg: Peg) -> usize {
        MARGIN + peg.index() * self.pitch + self.pitch / 2
    }

    /// Where `disk` rests in `position`.
    pub fn place(&self, position: &Position, disk: Disk) -> Point {
        let peg = position.pegs()[disk.index()];
        let below = position.stack(peg).take_while(|&other| other != disk).count();
        (self.centre(peg), self.floor() - below * self.rise - self.rise / 2)
    }

    pub fn each_disk(&self) -> impl Iterator<Item = Disk> {
        (0..self.disks as u32).rev().map(Disk::from_index)
    }

    /// The whole picture, with `footer` more height under the pegs' labels.
    pub fn document(&self, title: &str, footer: usize, body: &str) -> String {
        document((self.width(), self.bottom() + footer), title, body)
    }

    /// The base, and the pegs with their numbers.
    pub fn pegs(&self, notation: Notation) -> String {
        let (top, floor) = (self.peg_top(), self.floor());
        let peg = |peg| {
            format!(
                r#"<rect x="{}" y="{top}" width="6" height="{}" rx="3"/><text x="{}" y="{}">{}</text>"#,
                self.centre(peg) - 3,
                floor - top + 4,
                self.centre(peg),
                floor + 26,
                notation.number(peg)
            )
        };
        let pegs: String = (0..self.pegs as u8).map(Peg::from_index).map(peg).collect();
        let span = self.pegs * self.pitch;
        format!(
            "<g fill=\"{INK}\"><rect x=\"{MARGIN}\" y=\"{floor}\" width=\"{span}\" height=\"7\" \
             rx=\"3.5\"/>{pegs}</g>\n"
        )
    }

    /// The disks at rest.
    pub fn disks(&self, position: &Position) -> String {
        self.each_disk().map(|disk| self.disk(disk, self.place(position, disk), "")).collect()
    }

    /// A numbered disk, which `motion` may animate.
    pub fn disk(&self, disk: Disk, (x, y): Point, motion: &str) -> String {
        let (colour, size) = (COLOURS[disk.index() % COLOURS.len()], self.rise / 2 + 3);
        format!(
            "<g class=\"pegwise-disk\" transform=\"translate({x} {y})\"><rect {} fill=\"{colour}\"/>\
             <text dy=\".35em\" font-size=\"{size}\" font-weight=\"600\" fill=\"#1c2330\">{disk}</text>\
             {motion}</g>\n",
            self.shape(disk)
        )
    }

    /// Dashed outlines of the disks.
    pub fn outlines(&self, position: &Position) -> String {
        let outline = |disk| {
            let (x, y) = self.place(position, disk);
            format!(r#"<rect transform="translate({x} {y})" {}/>"#, self.shape(disk))
        };
        let outlines: String = self.each_disk().map(outline).collect();
        format!(
            "<g fill=\"none\" stroke=\"{INK}\" stroke-opacity=\".6\" stroke-dasharray=\"3 3\">\
             {outlines}</g>\n"
        )
    }

    fn shape(&self, disk: Disk) -> String {
        let spread = self.pitch - 20 - NARROWEST;
        let half_width = (NARROWEST + spread * (disk.index() + 1) / self.disks.max(3)) / 2;
        let half_height = self.rise / 2 - 1;
        format!(
            r#"x="-{half_width}" y="-{half_height}" width="{}" height="{}" rx="{half_height}""#,
            2 * half_width,
            2 * half_height
        )
    }
}

pub fn document((width, height): (usize, usize), title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-size=\"14\" \
         font-family=\"system-ui, sans-serif\" text-anchor=\"middle\">\n\
         <title>{}</title>\n{body}</svg>\n",
        escaped(title)
    )
}

/// Rules such as `1>2` must stay text.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
