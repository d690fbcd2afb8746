//! Share: a link if there is a page and the world fits one, or else a picture that carries it.

use std::path::Path;

use image::RgbaImage;

use super::Editor;
use crate::Result;
use crate::app::laboratory::Annotator;
use crate::files::picture::shared;
use crate::render::Renderer;
use crate::world::Size;

/// In pixels. A small world is enlarged to at most the first, and a large one shrunk to the second.
const SIDES: [u32; 2] = [1280, 2048];

fn picture_size(world: Size) -> Size {
    let zoom = (SIDES[0] / world.width.max(world.height)).max(1);
    let bounds = Size { width: SIDES[1], height: SIDES[1] };
    Size { width: world.width * zoom, height: world.height * zoom }.shrunk_into(bounds)
}

impl Editor {
    /// All of the world in its usual look, whatever the window shows.
    async fn portrait(&self) -> Result<RgbaImage> {
        let (gpu, view) = (self.work.world.gpu(), self.work.world.view());
        let size = picture_size(view.parameters.size);
        let mut picture = Renderer::new(gpu)?.picture(gpu, &view, size, None).await?;
        Annotator::default().annotate(&mut picture, &view.parameters, (None, 1.0));
        Ok(picture)
    }

    #[cfg(not(target_family = "wasm"))]
    pub async fn share(&mut self, path: &Path) -> Result<()> {
        let save = self.work.snapshot().await?.world()?.to_bytes()?;
        let picture = self.portrait().await?;
        crate::files::atomic::write(path, |out| shared::write(&picture, &save, out))?;
        let path = path.display();
        self.work.notices.say(format!("Saved {path}. Send it as a file: it opens as this world."));
        Ok(())
    }

    /// `path` names the picture, if it comes to one.
    #[cfg(target_family = "wasm")]
    pub async fn share(&mut self, path: &Path) -> Result<()> {
        use crate::browser;

        let world = self.work.snapshot().await?.world()?;
        let handing_over = match super::link::encode(&world) {
            Some(fragment) => browser::share_link(&fragment),
            None => {
                let mut file = crate::files::atomic::Draft::new(path)?;
                shared::write(&self.portrait().await?, &world.to_bytes()?, &mut file)
                    .map_err(crate::Error::io(path))?;
                browser::share_picture(&path.to_string_lossy(), file.bytes())
            }
        };
        // The world goes on while the user chooses.
        let notices = self.work.notices.clone();
        crate::app::system::spawn(async move || {
            match wasm_bindgen_futures::JsFuture::from(handing_over).await {
                Ok(news) => news.as_string().into_iter().for_each(|news| notices.say(news)),
                Err(error) => notices.problem(browser::failure(error)),
            }
        });
        Ok(())
    }
}
