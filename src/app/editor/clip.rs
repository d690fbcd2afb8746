//! Copy and paste. A clip is a small world, so it carries its materials between worlds.

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use super::{Editor, Note, Paint, Reach, Shelf};
use crate::app::system;
use crate::files::{Opening, picture};
use crate::materials::BACKGROUND;
use crate::scenes::stamps::Stamp;
use crate::world::{Edit, Paste, Point, Rect, Size, shapes};
use crate::{Error, Result, World};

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
        let Rect { right, bottom, .. } = old.size.rect();
        old.rearranged(self.size(old.size), |(x, y)| match self {
            Self::Mirror => (right - 1 - x, y),
            Self::Upend => (x, bottom - 1 - y),
            Self::Clockwise => (y, bottom - 1 - x),
        })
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
        Ok(self.read_rect(area).await?.into_excerpt())
    }

    /// The edits that lay the cells of `excerpt` that are not empty into `area`.
    async fn laying(&self, excerpt: &World, area: Rect, reach: &Reach) -> Result<Vec<Edit>> {
        let (over, size, grid) = (self.over(reach)?, self.size(), self.engine.world.view().grid);
        let paste = Paste { excerpt, area, over, size, slots: &grid.slots };
        let mut edits = paste.edits()?;
        let fields = paste.carried_fields(&edits);
        if !fields.is_empty() {
            let old = self.read_rect(area).await?;
            let corrections = fields.iter().flat_map(|it| paste.corrections(it, &edits, &old));
            edits.extend(corrections.collect::<Vec<_>>());
        }
        Ok(edits)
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
