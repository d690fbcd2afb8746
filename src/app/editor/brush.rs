//! Painting: solid, scattered, or poured a little every tick. And warming.

use rand::RngExt;

use super::Editor;
use crate::materials::EMPTY;
use crate::world::shapes::{self, Tip};
use crate::world::{Edit, Mask, Over, Point, Rect, Warming};
use crate::{Result, temperature};

/// Which cells a tool may change.
#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    Empty,
    Anything,
    Only(String),
}

/// Materials go by name, since the table may be reloaded between a click and its job.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    /// None erases.
    pub material: Option<String>,
    pub reach: Reach,
}

/// A brush that is being held down while the world plays.
#[derive(Clone)]
pub struct Held {
    pub at: Point,
    pub tip: Tip,
    pub paint: Paint,
}

impl Editor {
    pub(super) fn over(&self, reach: &Reach) -> Result<Over> {
        Ok(match reach {
            Reach::Empty => Over::Only(EMPTY),
            Reach::Anything => Over::Anything,
            Reach::Only(name) => Over::Only(self.materials().id(name)?),
        })
    }

    pub fn paint(&mut self, mask: Mask, paint: &Paint) -> Result<()> {
        let material =
            paint.material.as_ref().map_or(Ok(EMPTY), |name| self.materials().id(name))?;
        if paint.reach == Reach::Empty {
            self.light(&mask, &self.fuels(material))?;
        }
        self.edit(Edit::Paint { mask, material, over: self.over(&paint.reach)? })
    }

    pub fn stroke(&mut self, (from, to): (Point, Point), tip: Tip, paint: &Paint) -> Result<()> {
        self.paint(shapes::stroke(from, to, tip, self.size()), paint)
    }

    /// Cools, if `degrees` are negative.
    pub fn warm(
        &mut self,
        (from, to): (Point, Point),
        tip: Tip,
        degrees: f64,
        reach: &Reach,
    ) -> Result<()> {
        let (mask, over) = (shapes::stroke(from, to, tip, self.size()), self.over(reach)?);
        self.edit(Edit::Warm { mask, warming: Warming::By(temperature::steps(degrees)), over })
    }

    /// Paints `grains` random cells of a stroke.
    pub fn scatter(
        &mut self,
        ends: (Point, Point),
        tip: Tip,
        grains: f64,
        paint: &Paint,
    ) -> Result<()> {
        let mask = self.scattered(ends, tip, grains);
        self.paint(mask, paint)
    }

    fn scattered(&mut self, (from, to): (Point, Point), tip: Tip, grains: f64) -> Mask {
        let mut mask = Mask::new(Rect::spanning(from, to).grown(tip.radius), self.size());
        let mut left = grains.min(1e6) as u32 + u32::from(self.random.random_bool(grains.fract()));
        while left > 0 {
            let [dx, dy] = [(); 2].map(|()| self.random.random_range(-tip.radius..=tip.radius));
            if dy.abs() <= tip.reach(dx) {
                let along: f64 = self.random.random();
                let between = |a: i32, b: i32| a + (f64::from(b - a) * along).round() as i32;
                mask.insert((between(from.0, to.0) + dx, between(from.1, to.1) + dy));
                left -= 1;
            }
        }
        mask
    }

    pub fn hold(&mut self, held: Option<Held>) {
        self.held = held;
    }

    pub(super) async fn step_holding(
        &mut self,
        Held { at, tip, paint }: &Held,
        ticks: u64,
    ) -> Result<()> {
        let materials = self.materials();
        let Some(material) = paint.material.as_ref().and_then(|name| materials.find(name, ""))
        else {
            // An eraser takes what has run into it.
            self.engine.step_editing(ticks, &[]).await?;
            return if paint.material.is_none() {
                self.stroke((*at, *at), *tip, paint)
            } else {
                Ok(())
            };
        };
        let grains = materials.get(material).poured_per_tick(tip.radius);
        let over = self.over(&paint.reach)?;
        if paint.reach == Reach::Empty {
            let sparks = self.scattered((*at, *at), *tip, grains);
            self.light(&sparks, &self.fuels(material))?;
        }
        let pour =
            |_| Edit::Paint { mask: self.scattered((*at, *at), *tip, grains), material, over };
        let edits: Vec<_> = (0..ticks).map(pour).collect();
        self.note_edit();
        let first = self.tick();
        self.engine.step_editing(ticks, &edits).await?;
        (first..).zip(edits).for_each(|(tick, edit)| self.timeline.note(tick, edit));
        Ok(())
    }
}
