//! The game's rules. They know of a device and an encoder, and of no window.

use sandsweep::wgpu_30::{Context, GpuWorld, Readback};
use sandsweep::{Edits, Hit, MaterialHandle, Obstacles, Region, Result, Shape, World};
use wgpu::CommandEncoder;

use crate::hero::Hero;

pub const LEVEL: [u32; 2] = [480, 270];
/// More than the hero moves in the frames that an answer takes.
const LOOKOUT: i32 = 32;
const SHOVEL_REACH: f64 = 20.0;
const SHOVEL_RADIUS: u32 = 6;

#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// -1, 0 or 1, to the right and downward.
    pub push: [i32; 2],
    /// Where the pointer is, in cells.
    pub aim: [f64; 2],
    pub digs: bool,
    pub throws: bool,
    pub saves: bool,
    pub loads: bool,
}

pub struct Game {
    pub world: GpuWorld,
    pub hero: Hero,
    context: Context,
    sand: MaterialHandle,
    /// The last that is known of the cells round the hero.
    nearby: Option<Region>,
    looking: Option<Readback<Region>>,
    digging: Option<Readback<Option<Hit>>>,
    saving: Option<(Readback<World>, Hero)>,
    saved: Option<(Vec<u8>, Hero)>,
}

/// A beach of sand beside a pool.
fn level() -> Result<World> {
    let mut world = World::new(LEVEL[0], LEVEL[1])?;
    let handle = |name| world.materials().handle(name);
    let (rock, sand, water) = (handle("rock")?, handle("sand")?, handle("water")?);
    let mut edits = Edits::new();
    edits
        .paint(Shape::line((0, 275), (480, 270), 18), rock)
        .paint(Shape::line((262, 176), (250, 260), 6), rock)
        .place(Shape::circle((70, 190), 60), sand)
        .place(Shape::rectangle((0, 170), (260, 100)), sand)
        .place(Shape::rectangle((250, 174), (230, 100)), water);
    world.edit(&edits)?;
    world.set_gravity(0.06)?;
    Ok(world)
}

/// The answer, if there is a question and the GPU has got to it.
fn answer<T>(question: &mut Option<Readback<T>>) -> Result<Option<T>> {
    let answer = question.as_mut().map(Readback::try_take).transpose()?.flatten();
    question.take_if(|_| answer.is_some());
    Ok(answer)
}

impl Game {
    pub fn new(context: &Context) -> Result<Self> {
        let world = GpuWorld::new(context, &level()?)?;
        Ok(Self {
            sand: world.materials().handle("sand")?,
            world,
            hero: Hero::new((200, 120)),
            context: context.clone(),
            nearby: None,
            looking: None,
            digging: None,
            saving: None,
            saved: None,
        })
    }

    /// A sixtieth of a second.
    pub fn update(&mut self, encoder: &mut CommandEncoder, controls: Controls) -> Result<()> {
        self.save_or_load(encoder, controls)?;
        if self.nearby.is_none() {
            // The world is new. Without this, the first throw would wait for shaders and for the
            // balls' buffers.
            self.world.prepare(encoder, Edits::new().launch([0.0; 2], [0.0; 2], self.sand))?;
        }
        self.nearby = answer(&mut self.looking)?.or(self.nearby.take());
        if let Some(nearby) = &self.nearby {
            self.hero.update(controls.push, nearby);
        }

        let (x, y) = self.hero.centre();
        let toward = [controls.aim[0] - f64::from(x), controls.aim[1] - f64::from(y)];
        let toward = toward.map(|along| along / toward[0].hypot(toward[1]).max(1.0));
        let mut edits = Edits::new();
        if let Some(Some(hit)) = answer(&mut self.digging)? {
            edits.replace(Shape::circle(hit.at, SHOVEL_RADIUS), self.sand, MaterialHandle::EMPTY);
        }
        if controls.throws {
            let overhead = [x, self.hero.at.1 - 2].map(f64::from);
            edits.launch(overhead, toward.map(|along| 3.5 * along), self.sand);
        }
        self.world.edit(encoder, &edits)?;
        self.world.step(encoder, 1)?;

        if self.looking.is_none() {
            let side = 2 * LOOKOUT as u32;
            self.looking =
                Some(self.world.read_region(encoder, (x - LOOKOUT, y - LOOKOUT), (side, side))?);
        }
        if controls.digs && self.digging.is_none() {
            let [across, down] = toward.map(|along| (SHOVEL_REACH * along) as i32);
            let end = (x + across, y + down);
            self.digging = Some(self.world.cast_ray(encoder, (x, y), end, Obstacles::Solids)?);
        }
        Ok(())
    }

    fn save_or_load(&mut self, encoder: &mut CommandEncoder, controls: Controls) -> Result<()> {
        if let Some((readback, hero)) = &mut self.saving
            && let Some(world) = readback.try_take()?
        {
            (self.saved, self.saving) = (Some((world.to_bytes()?, *hero)), None);
        }
        if controls.saves {
            self.saving = Some((self.world.read(encoder)?, self.hero));
        }
        if let Some((bytes, hero)) = self.saved.as_ref().filter(|_| controls.loads) {
            self.world = GpuWorld::new(&self.context, &World::from_bytes(bytes)?)?;
            (self.hero, self.nearby, self.looking, self.digging) = (*hero, None, None, None);
        }
        Ok(())
    }
}
