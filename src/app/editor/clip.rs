//! Copy and paste. A clip is a small world, so it carries its materials between worlds.

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use super::{Editor, Note, Paint, Reach, Shelf};
use crate::app::system;
use crate::files::{Opening, picture};
use crate::materials::BACKGROUND;
use crate::scenes::stamps::Stamp;
use crate::temperature::Temperature;
use crate::world::{Cell, Edit, Mask, Over, Point, Rect, Size, Warming, shapes};
use crate::{Error, Region, Result, World};

const PREVIEW: Size = Size { width: 512, height: 512 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Mirror,
    Upend,
    Clockwise,
}

impl Turn {
    fn size(self, Size { width, height }: Size) -> Size {
        if self == Self::Clockwise {
            Size { width: height, height: width }
        } else {
            Size { width, height }
        }
    }

    fn apply(self, old: &World) -> Result<World> {
        let mut new = World::empty(self.size(old.size), &old.materials)?;
        let (Rect { right, bottom, .. }, all) = (old.size.rect(), new.size.rect());
        for (x, y) in all.points() {
            let from = match self {
                Self::Mirror => (right - 1 - x, y),
                Self::Upend => (x, bottom - 1 - y),
                Self::Clockwise => (y, bottom - 1 - x),
            };
            new.set((x, y), old.particle(from));
        }
        Ok(new)
    }
}

pub struct Clip {
    world: World,
    /// Transparent where it is empty.
    pub preview: RgbaImage,
}

impl Clip {
    pub(super) fn new(world: World) -> Arc<Self> {
        let mut preview = picture::thumbnail(&world, world.size.shrunk_into(PREVIEW));
        preview
            .pixels_mut()
            .filter(|pixel| pixel.0[..3] == BACKGROUND)
            .for_each(|pixel| pixel[3] = 0);
        Arc::new(Self { world, preview })
    }

    /// Where it lands when pasted round `centre`.
    pub fn place(&self, (x, y): Point) -> Rect {
        let rect = self.world.size.rect();
        rect.moved((x - rect.right / 2, y - rect.bottom / 2))
    }
}

impl Editor {
    pub(super) async fn excerpt(&self, area: Rect) -> Result<World> {
        let area = area.clipped(self.size());
        if area.size().cells() == 0 {
            return Err(Error::Invalid("the selection is outside the world".into()));
        }
        let Region { cells, temperatures, materials, .. } = self.read_rect(area).await?;
        Ok(World { temperatures, ..World::of_cells(area.size(), cells, &materials) })
    }

    /// The edits that lay the cells of `excerpt` that are not empty into `area`.
    async fn laying(&self, excerpt: &World, area: Rect, reach: &Reach) -> Result<Vec<Edit>> {
        let (materials, over, size) = (self.materials(), self.over(reach)?, self.size());
        let mut masks: Vec<Option<Mask>> = vec![None; excerpt.materials.all().len()];
        for (y, row) in area.rows().zip(excerpt.rows()) {
            for (x, cell) in area.columns().zip(row).filter(|(_, cell)| !cell.is_empty()) {
                masks[usize::from(cell.id())]
                    .get_or_insert_with(|| Mask::new(area, size))
                    .insert((x, y));
            }
        }
        let edit = |(id, mask)| {
            let name = &excerpt.materials.get(id).name;
            let missing = || {
                Error::Invalid(format!("cannot paste: this world does not have the same `{name}`"))
            };
            Ok(Edit::Paint {
                mask,
                material: materials.counterpart(&excerpt.materials, id).ok_or_else(missing)?,
                over,
            })
        };
        let paints = (0..).zip(masks).filter_map(|(id, mask)| Some((id, mask?))).map(edit);
        let mut edits = paints.collect::<Result<Vec<_>>>()?;
        let starts_warm = |id| materials.get(id).thermal.fresh() != Temperature::ROOM;
        let lays_heat =
            excerpt.has_heat() || edits.iter().flat_map(Edit::materials).any(starts_warm);
        // Where all is at room temperature, the area need not be read back.
        if lays_heat || self.engine.world.view().grid.slots.has_heat {
            edits.extend(self.warming(excerpt, area, over, &edits).await?);
        }
        Ok(edits)
    }

    /// The edits that give what `paints` lay the temperatures of `excerpt`. They go bit by bit, up from
    /// absolute zero, so there are few however many temperatures there are.
    async fn warming(
        &self,
        excerpt: &World,
        area: Rect,
        over: Over,
        paints: &[Edit],
    ) -> Result<Vec<Edit>> {
        let (old, blank) = (self.read_rect(area).await?, Mask::new(area, self.size()));
        let (mut wrong, mut bits) = (blank.clone(), vec![blank; u16::BITS as usize]);
        for paint in paints {
            let Edit::Paint { mask, material, .. } = paint else { continue };
            for at @ (x, y) in mask.points() {
                let Some(id) = old.get(at).map(Cell::id).filter(|&id| over.allows(id)) else {
                    continue;
                };
                let fresh = old.materials.get(*material).thermal.fresh();
                let wanted = excerpt.temperature((x - area.left, y - area.top));
                if wanted != fresh || id == *material && wanted != old.temperature(at) {
                    wrong.insert(at);
                    let set =
                        (0..).zip(&mut bits).filter(|(bit, _)| wanted.steps() >> bit & 1 == 1);
                    set.for_each(|(_, mask)| mask.insert(at));
                }
            }
        }
        let steps = (0..).zip(bits).map(|(bit, mask)| (mask, Warming::By(1 << bit)));
        let all = [(wrong, Warming::To(Temperature::MIN))].into_iter().chain(steps);
        let needed = all.filter(|(mask, _)| mask.words().next().is_some());
        Ok(needed
            .map(|(mask, warming)| Edit::Warm { mask, warming, over: Over::Anything })
            .collect())
    }

    pub async fn copy(&mut self, area: Rect) -> Result<()> {
        self.clip = Some(Clip::new(self.excerpt(area).await?));
        Ok(())
    }

    pub async fn erase(&mut self, area: Rect) -> Result<()> {
        self.checkpoint().await?;
        self.paint(
            shapes::rectangle(area, self.size()),
            &Paint { material: None, reach: Reach::Anything },
        )
    }

    pub async fn cut(&mut self, area: Rect) -> Result<()> {
        self.copy(area).await?;
        self.erase(area).await
    }

    pub async fn paste(&mut self, centre: Point, reach: &Reach) -> Result<()> {
        let Some(clip) = self.clip.clone() else { return Ok(()) };
        let edits = self.laying(&clip.world, clip.place(centre), reach).await?;
        self.checkpoint().await?;
        self.edit_all(edits)
    }

    pub fn turn_clip(&mut self, turn: Turn) -> Result<()> {
        let turned = self.clip.as_ref().map(|clip| turn.apply(&clip.world)).transpose()?;
        self.clip = turned.map(Clip::new);
        Ok(())
    }

    /// Flips part of the world where it is.
    pub async fn flip_area(&mut self, area: Rect, turn: Turn) -> Result<()> {
        let area = area.clipped(self.size());
        let edits =
            self.laying(&turn.apply(&self.excerpt(area).await?)?, area, &Reach::Anything).await?;
        self.erase(area).await?;
        self.edit_all(edits)
    }

    pub async fn keep_stamp(&mut self, area: Rect, title: &str) -> Result<()> {
        let (stamp, note) = (self.excerpt(area).await?, Note::titled(title).to_json());
        self.storage.stamps().put(&Shelf::new_name(), &stamp, &note).await?;
        self.notices.say("Kept as a stamp: K shows them");
        Ok(())
    }

    pub fn take_built_in_stamp(&mut self, stamp: &Stamp) -> Result<()> {
        self.clip = None;
        self.clip = Some(Clip::new(stamp.world(&self.materials())?));
        Ok(())
    }

    pub async fn take_stamp(&mut self, path: &Path) -> Result<()> {
        let admit = |size| self.gpu.check_fits(size);
        let opening = Opening { admit: &admit, ..Opening::new(&self.table) };
        let stamp = opening.read(system::read(path).await?, path)?;
        self.clip = Some(Clip::new(stamp));
        Ok(())
    }
}
