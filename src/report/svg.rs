//! What maps and charts share: safe text, a few shapes, and turning a drawing into pixels.

use std::{
    fmt::{self, Display, Write},
    io,
};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, Font, FontData, FontKey, FontResolver},
};

use crate::{
    content::{Side, built_in},
    geometry::{Facing, Vector},
};

/// The font that pictures are lettered in has only a light face, so it is thickened with a stroke.
const BOLDER: &str = "text { stroke: currentColor; stroke-width: 0.3; } \
    .label { stroke: currentColor; stroke-width: 0.5; filter: drop-shadow(0 0 1px #fff); }";
/// Enough for a picture to stay sharp in a blog's column.
const PNG_WIDTH: f32 = 1440.0;

pub fn style() -> &'static str {
    built_in::text("assets/report/drawing.css")
}

/// A picture, in units that are pixels when it is shown at its usual size.
pub struct Drawing {
    pub size: Vector,
    /// What it shows, for those who cannot see it.
    pub title: String,
    pub markup: String,
}

impl Drawing {
    /// For a page that has the [`style`] already.
    pub fn inline(&self) -> String {
        self.wrapped("", "")
    }

    pub fn file(&self) -> String {
        self.styled(style())
    }

    fn styled(&self, style: &str) -> String {
        let (width, height) = self.size.into();
        let attributes = format!(
            r#" xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}""#
        );
        self.wrapped(
            &attributes,
            &format!("<title>{}</title><style>{style}</style>", Text(&self.title)),
        ) + "\n"
    }

    fn wrapped(&self, attributes: &str, head: &str) -> String {
        let (Self { markup, .. }, title, (width, height)) =
            (self, Text(&self.title), self.size.into());
        format!(
            r#"<svg{attributes} class="drawing" viewBox="0 0 {width:.0} {height:.0}" role="img" aria-label="{title}">{head}{markup}</svg>"#
        )
    }

    pub fn pixels(&self) -> io::Result<Pixmap> {
        let resolvers = usvg::Resolvers { font: &OwnFonts, ..Default::default() };
        let tree = usvg::Tree::from_str(
            &self.styled(&[style(), BOLDER].concat()),
            &usvg::Options::default(),
            &resolvers,
        )
        .map_err(io::Error::other)?;
        let scale = PNG_WIDTH / tree.size().width();
        let pixels = Pixmap::new(PNG_WIDTH as u32, (tree.size().height() * scale) as u32);
        let mut pixels = pixels.ok_or_else(|| io::Error::other("the picture has no area"))?;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
        Ok(pixels)
    }

    /// The bytes of the picture that is to be at `path`.
    pub fn png(&self, path: &std::path::Path) -> io::Result<Vec<u8>> {
        let pixels = self.pixels()?;
        super::picture::signed((pixels.width(), pixels.height()), &pixels.take_demultiplied(), path)
    }
}

/// Pictures come out the same whatever fonts the machine has.
struct OwnFonts;

const SPARE_FONT: FontKey = FontKey(1);

impl FontResolver for OwnFonts {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        Some(SPARE_FONT)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(match key == SPARE_FONT {
            true => FontData::new(dejavu::sans::regular(), 0),
            false => FontData::new(epaint_default_fonts::UBUNTU_LIGHT, 0),
        })
    }
}

/// Displays as character data, fit for an element or an attribute.
pub struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            // XML has no way to write these.
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => f.write_char(' '),
            _ => f.write_char(letter),
        })
    }
}

/// Displays as a pair of coordinates, to a tenth.
#[derive(Clone, Copy)]
pub struct At(pub Vector);

impl Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.0 * 10.0).round();
        write!(f, "{},{}", tenths.x / 10.0, tenths.y / 10.0)
    }
}

pub fn class(side: Side) -> &'static str {
    match side {
        Side::Red => "red",
        Side::Blue => "blue",
        Side::Neutral => "neutral",
    }
}

fn points(points: impl IntoIterator<Item = Vector>) -> String {
    points.into_iter().map(|point| At(point).to_string()).collect::<Vec<_>>().join(" ")
}

pub fn polyline(class: &str, through: impl IntoIterator<Item = Vector>) -> String {
    format!(r#"<polyline class="{class}" points="{}"/>"#, points(through))
}

pub fn polygon(class: &str, corners: impl IntoIterator<Item = Vector>) -> String {
    format!(r#"<polygon class="{class}" points="{}"/>"#, points(corners))
}

pub fn circle(class: &str, centre: Vector, radius: f64) -> String {
    format!(
        r#"<circle class="{class}" cx="{:.1}" cy="{:.1}" r="{radius:.1}"/>"#,
        centre.x, centre.y
    )
}

pub fn rect(class: &str, corner: Vector, size: Vector) -> String {
    let ((x, y), (width, height)) = (corner.into(), size.max(Vector::ZERO).into());
    format!(
        r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"/>"#
    )
}

pub fn text(class: &str, at: Vector, words: &str) -> String {
    format!(r#"<text class="{class}" x="{:.0}" y="{:.0}">{}</text>"#, at.x, at.y, Text(words))
}

pub fn star(class: &str, centre: Vector, radius: f64, rays: u8) -> String {
    let corners = (0..2 * rays).map(|nth| {
        let reach = if nth % 2 == 0 { radius } else { radius * 0.45 };
        centre - Facing::degrees(f64::from(nth) * 180.0 / f64::from(rays)).forward() * reach
    });
    polygon(class, corners)
}

/// A side's shape, so that colour is never all that tells the sides apart.
pub fn emblem(side: Side, centre: Vector, radius: f64) -> String {
    let class = format!("emblem {}", class(side));
    match side {
        Side::Red => polygon(
            &class,
            [Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y]
                .map(|way| centre + way * radius * 1.25),
        ),
        Side::Blue => circle(&class, centre, radius),
        Side::Neutral => star(&class, centre, radius * 1.5, 5),
    }
}

/// About how wide words are at a font size. The reader's font is not known.
pub fn width_of(words: &str, size: f64) -> f64 {
    words.chars().map(|letter| if letter < '\u{2E80}' { 0.6 } else { 1.0 }).sum::<f64>() * size
}
