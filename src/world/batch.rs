//! Edits as a program states them: shapes and handles, which know nothing of any one world.

use std::collections::BTreeMap;

use super::flight::{checked_gravity, fixed, real};
use super::geometry::{check_point, check_radius};
use super::shapes::{self, Tip};
use super::{
    Ball, Carried, Cell, Edit, Mask, Over, Point, Rect, Setting, Size, World, counts_by_name,
};
use crate::dice::scramble;
use crate::materials::{EMPTY, MaterialHandle, Materials};
use crate::systems::air::Stirring;
use crate::systems::collapse::Handling;
use crate::systems::edges::Edges;
use crate::systems::heat::Warming;
use crate::temperature::{self, SPAN, Temperature};
use crate::{Error, Result};

const MAX_RADIUS: u32 = 1024;

/// A set of cells. What lies outside the world is left out.
///
/// The ends of lines and the centres of circles lie within 100,000 cells of (0,0), and a radius is
/// at most 1024.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(Outline);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outline {
    Rectangle(Rect),
    Stroke { from: Point, to: Point, radius: u32 },
}

impl Shape {
    /// The cell in column `x` and row `y`.
    pub fn cell((x, y): (i32, i32)) -> Self {
        Self::rectangle((x, y), (1, 1))
    }

    /// From its top left cell.
    pub fn rectangle((left, top): (i32, i32), (width, height): (u32, u32)) -> Self {
        Self(Outline::Rectangle(Rect::sized((left, top), (width, height))))
    }

    /// `radius` counts the cells beyond the centre, so 0 is one cell.
    pub fn circle(centre: (i32, i32), radius: u32) -> Self {
        Self::line(centre, centre, radius)
    }

    /// All that a circle covers on the straight way between two cells. It has no diagonal gaps.
    pub fn line(from: (i32, i32), to: (i32, i32), radius: u32) -> Self {
        Self(Outline::Stroke { from, to, radius })
    }

    fn mask(self, world: Size) -> Result<Mask> {
        Ok(match self.0 {
            Outline::Rectangle(rect) => shapes::rectangle(rect, world),
            Outline::Stroke { from, to, radius } => {
                let tip = Tip { radius: check_radius(radius, MAX_RADIUS)?, square: false };
                shapes::stroke(check_point(from)?, check_point(to)?, tip, world)
            }
        })
    }
}

/// A batch of changes, which are made in order between two ticks.
///
/// ```
/// use sandsweep::{Edits, Shape, World};
///
/// let mut world = World::new(5, 3)?;
/// let rock = world.materials().handle("rock")?;
/// let mut edits = Edits::new();
/// edits.paint(Shape::rectangle((0, 1), (5, 2)), rock).erase(Shape::cell((2, 1)));
/// world.edit(&edits)?;
/// assert_eq!(world.to_text(), ".....\nrr.rr\nrrrrr\n");
/// # Ok::<(), sandsweep::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Edits(Vec<Change>);

#[derive(Clone, Copy, Debug)]
enum Change {
    /// `over` is the one material that may be painted over, if there is such a limit.
    Paint {
        shape: Shape,
        material: MaterialHandle,
        over: Option<MaterialHandle>,
    },
    SetTemperature {
        shape: Shape,
        celsius: f64,
    },
    Warm {
        shape: Shape,
        degrees: f64,
    },
    Launch {
        position: [f64; 2],
        velocity: [f64; 2],
        material: MaterialHandle,
    },
    Switch(Setting, bool),
    Blow {
        shape: Shape,
        velocity: [f64; 2],
    },
    Pressurize {
        shape: Shape,
        kilopascals: f64,
    },
    Push {
        cell: Point,
        impulse: [f64; 2],
    },
}

impl Edits {
    /// An empty batch.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(&mut self, change: Change) -> &mut Self {
        self.0.push(change);
        self
    }

    /// Fills a shape, whatever is in it.
    pub fn paint(&mut self, shape: Shape, material: MaterialHandle) -> &mut Self {
        self.with(Change::Paint { shape, material, over: None })
    }

    /// Fills the empty cells of a shape.
    pub fn place(&mut self, shape: Shape, material: MaterialHandle) -> &mut Self {
        self.replace(shape, MaterialHandle::EMPTY, material)
    }

    /// Turns one material into another, within a shape.
    pub fn replace(&mut self, shape: Shape, old: MaterialHandle, new: MaterialHandle) -> &mut Self {
        self.with(Change::Paint { shape, material: new, over: Some(old) })
    }

    /// Empties a shape.
    pub fn erase(&mut self, shape: Shape) -> &mut Self {
        self.paint(shape, MaterialHandle::EMPTY)
    }

    /// Sets the temperature of all that is in a shape, from -273.15 to 3822 °C.
    pub fn set_temperature(&mut self, shape: Shape, celsius: f64) -> &mut Self {
        self.with(Change::SetTemperature { shape, celsius })
    }

    /// Adds `degrees` to all that is in a shape, or cools it if they are negative. A temperature
    /// stops at the ends of its range.
    pub fn warm(&mut self, shape: Shape, degrees: f64) -> &mut Self {
        self.with(Change::Warm { shape, degrees })
    }

    /// Throws a ball, which becomes a cell of `material` where it lands.
    ///
    /// The position is in cells, and the velocity in cells a tick, at most 64 each way. A ball is
    /// left out if it starts outside the world, or if 1,048,576 are in flight.
    pub fn launch(
        &mut self,
        position: [f64; 2],
        velocity: [f64; 2],
        material: MaterialHandle,
    ) -> &mut Self {
        self.with(Change::Launch { position, velocity, material })
    }

    /// Switches [`World::collapse`] on or off.
    pub fn set_collapse(&mut self, collapse: bool) -> &mut Self {
        self.with(Change::Switch(Setting::Collapse, collapse))
    }

    /// Switches [`World::air`] on or off.
    pub fn set_air(&mut self, air: bool) -> &mut Self {
        self.with(Change::Switch(Setting::Air, air))
    }

    /// Sets [`World::edges`].
    pub fn set_edges(&mut self, edges: Edges) -> &mut Self {
        self.with(Change::Switch(Setting::OpenEdges, edges == Edges::Open))
    }

    /// Sets the wind in a shape, in cells a tick, up to 7 each way. It does nothing while air is
    /// off. The air has a value for every 4×4 cells, so the shape should be at least 8 across.
    pub fn blow(&mut self, shape: Shape, velocity: [f64; 2]) -> &mut Self {
        self.with(Change::Blow { shape, velocity })
    }

    /// Adds to the pressure of the air in a shape, or takes from it if `kilopascals` is negative.
    /// It does nothing while air is off. The shape should be at least 4 across.
    pub fn pressurize(&mut self, shape: Shape, kilopascals: f64) -> &mut Self {
        self.with(Change::Pressurize { shape, kilopascals })
    }

    /// Pushes the [body](World::body_at) at a cell, if there is one. It feels that on the next tick.
    ///
    /// Its velocity changes by `impulse` over its [mass](crate::BodyInfo::mass), up to its top speed
    /// of 4 cells a tick. A push that is off centre spins it too.
    pub fn push(&mut self, cell: (i32, i32), impulse: [f64; 2]) -> &mut Self {
        self.with(Change::Push { cell, impulse })
    }

    /// The edits for one world, or the first reason why it cannot take them.
    pub(crate) fn resolve(&self, size: Size, materials: &Materials) -> Result<Vec<Edit>> {
        let (mut edits, mut balls) = (Vec::new(), Vec::new());
        let warm = |shape: Shape, warming: Warming| {
            shape.mask(size).map(|mask| warming.edit(mask, Over::Anything))
        };
        for &change in &self.0 {
            match change {
                Change::Paint { shape, material, over } => {
                    let over = over.map(|old| materials.resolve(old)).transpose()?;
                    edits.push(Edit::Paint {
                        mask: shape.mask(size)?,
                        material: materials.resolve(material)?,
                        over: over.map_or(Over::Anything, Over::Only),
                    });
                }
                Change::SetTemperature { shape, celsius } => {
                    edits.push(warm(shape, Warming::To(Temperature::from_celsius(celsius)?))?);
                }
                Change::Warm { degrees, .. } if !degrees.is_finite() => {
                    return Err(Error::Invalid(format!("cannot warm by {degrees} degrees")));
                }
                Change::Warm { shape, degrees } => {
                    let steps = temperature::steps(degrees.clamp(-SPAN, SPAN));
                    edits.push(warm(shape, Warming::By(steps))?);
                }
                Change::Switch(setting, is_on) => edits.push(Edit::Switch(setting, is_on)),
                Change::Blow { shape, velocity } => {
                    edits.push(Edit::Stir(Stirring::blow(&shape.mask(size)?, velocity)?));
                }
                Change::Pressurize { shape, kilopascals } => {
                    edits.push(Edit::Stir(Stirring::pressurize(&shape.mask(size)?, kilopascals)?));
                }
                Change::Push { cell, impulse } => {
                    edits.push(Edit::Handle(Handling::push(cell, impulse)?));
                }
                Change::Launch { position, velocity, material } => {
                    let id = materials.resolve(material)?;
                    let carried = Carried::fresh(materials.get(id));
                    let ball = ball(position, velocity, id, size)?;
                    balls.extend(ball.map(|ball| Ball { carried, ..ball }));
                }
            }
        }
        edits.extend((!balls.is_empty()).then_some(Edit::Launch(balls)));
        Ok(edits)
    }
}

fn ball(position: [f64; 2], velocity: [f64; 2], id: u16, size: Size) -> Result<Option<Ball>> {
    if id == EMPTY || position.iter().chain(&velocity).any(|number| !number.is_finite()) {
        return Err(Error::Invalid(
            "a ball needs a material, and a position and a velocity that are finite".into(),
        ));
    }
    let [x, y] = position.map(fixed);
    let is_inside = [(x, size.width), (y, size.height)]
        .iter()
        .all(|&(along, side)| (0..fixed(side.into())).contains(&along));
    let shade = scramble(scramble((x >> 12) as u32) ^ (y >> 12) as u32);
    Ok(is_inside.then(|| Ball::new(position, velocity, Cell::new(id, shade))))
}

impl World {
    /// Makes a batch of edits. If one of them is not allowed, none is made.
    pub fn edit(&mut self, edits: &Edits) -> Result<()> {
        edits.resolve(self.size, &self.materials)?.iter().for_each(|edit| self.apply(edit));
        Ok(())
    }

    /// How many balls are in flight.
    pub fn ball_count(&self) -> usize {
        self.balls.len()
    }

    /// How many balls of each material are in flight, by name. [`Self::counts`] has none of them.
    pub fn in_flight(&self) -> BTreeMap<String, u64> {
        let mut counts = vec![0; self.materials.all().len()];
        self.balls.iter().for_each(|ball| counts[usize::from(ball.cell.id())] += 1);
        counts_by_name(&self.materials, &counts)
    }

    /// What a ball gains downward each tick, in cells a tick. A new world's suits its size.
    pub fn gravity(&self) -> f64 {
        real(self.sky.gravity)
    }

    /// Sets [`Self::gravity`], from -32 to 32. Cells fall as they did.
    pub fn set_gravity(&mut self, gravity: f64) -> Result<()> {
        self.sky.gravity = checked_gravity(gravity)?;
        Ok(())
    }
}
