//! What has been copied. A clip is a small world, so it carries its materials between worlds.

use std::sync::Arc;

use image::RgbaImage;

use crate::files::picture;
use crate::materials::BACKGROUND;
use crate::world::{Point, Rect, Size};
use crate::{Result, World};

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

    pub(super) fn apply(self, old: &World) -> Result<World> {
        let Rect { right, bottom, .. } = old.size.rect();
        old.rearranged(self.size(old.size), |(x, y)| match self {
            Self::Mirror => (right - 1 - x, y),
            Self::Upend => (x, bottom - 1 - y),
            Self::Clockwise => (y, bottom - 1 - x),
        })
    }
}

pub struct Clip {
    pub(super) world: World,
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
