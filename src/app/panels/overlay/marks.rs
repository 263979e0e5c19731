//! The arcs, ranges and measurements that a shot asks for.

use crate::{
    app::{
        base::theme::{BAD, BRASS, GOOD, PARCHMENT},
        panels::{TablePainter, marks::nexi},
    },
    geometry::{Face, Shape},
    report::film::Mark,
    rules::{Table, Unit},
};

/// How far the lines between arcs are drawn.
const ARC_INCHES: f64 = 9.0;

pub fn draw(painter: &TablePainter, table: &Table, mark: Mark) -> Option<()> {
    let unit = |id| table.unit(id).filter(|unit| unit.is_on_table());
    let tag = |spot, text: &str, colour| painter.tag_at(spot, text, colour);
    match mark {
        Mark::Arcs(id) => {
            let (tray, facing) =
                unit(id).map(|unit| (unit.footprint(), unit.placement.pose.facing))?;
            for (corner, turn) in tray.corners().into_iter().zip([-45.0, 45.0, 135.0, 225.0]) {
                let end = corner + facing.turned(turn).forward() * ARC_INCHES;
                painter.line([corner, end], (2.0, PARCHMENT));
            }
            for face in [Face::Front, Face::Right, Face::Rear, Face::Left] {
                tag(tray.edge(face).0.advanced(2.5).at.vector(), face.name(), PARCHMENT);
            }
        }
        Mark::Range(id, inches) => {
            let reach = unit(id)?.footprint().grown(inches);
            painter.region(&[reach], &table.bounds(), BRASS);
            tag(
                reach.centre() + reach.forward() * reach.size().y / 2.0,
                &format!("{inches}\""),
                BRASS,
            );
        }
        Mark::Gap(one, other) => {
            let (from, to) = unit(one)?.footprint().nearest_spots(&unit(other)?.footprint());
            let inches = Some(from.distance(to)).filter(|&inches| inches > 0.1)?;
            painter.dashes([from, to], (2.0, PARCHMENT));
            [from, to].into_iter().for_each(|end| painter.handle(end, PARCHMENT));
            tag(from.midpoint(to), &format!("{inches:.1}\""), PARCHMENT);
        }
        Mark::Sight(viewer, target) => sight(painter, table, unit(viewer)?, unit(target)?),
        Mark::Nexi => nexi::draw(painter, table, None, true),
    }
    Some(())
}

/// A lookout that cannot see has a broken line, as well as a red one.
fn sight(painter: &TablePainter, table: &Table, viewer: &Unit, target: &Unit) {
    let sight = table.sight(viewer, target);
    for base in viewer.lookouts() {
        let line = [&base, &target.footprint()].map(Shape::centre);
        match sight.from(&base) {
            true => painter.line(line, (1.5, GOOD)),
            false => painter.dashes(line, (1.5, BAD)),
        }
    }
}
