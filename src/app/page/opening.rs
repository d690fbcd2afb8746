//! What a page opens with: the tab's own world after a reload, or else what its address asks for.

use std::sync::Arc;

use crate::app::editor::{Address, Origin, Storage};
use crate::app::notices::Notices;
use crate::app::{Opening, Start};
use crate::critters::Setup;
use crate::gpu::Gpu;
use crate::world::DEFAULT_SEED;
use crate::{Materials, Result, scenes};

/// What a tab was showing before it was reloaded.
pub struct Earlier {
    pub autosave: String,
    pub is_paused: bool,
}

pub struct Chooser<'a> {
    pub gpu: &'a Arc<Gpu>,
    pub notices: &'a Notices,
}

impl Chooser<'_> {
    async fn load(&self, origin: &Origin, seed: u64) -> Result<Start> {
        origin.load(self.gpu, &Materials::default(), seed, self.notices).await
    }

    /// None if that world was never edited.
    pub async fn resume(&self, earlier: Earlier) -> Option<Opening> {
        let shelf = Storage::usual().autosaves();
        if !shelf.has(&earlier.autosave).await {
            return None;
        }
        let loaded =
            self.load(&Origin::Autosave(shelf.path_of(&earlier.autosave)), DEFAULT_SEED).await;
        let start = loaded.map_err(|error| self.notices.problem(error)).ok()?;
        Some(Opening::Sand(Box::new(Start { is_paused: earlier.is_paused, ..start })))
    }

    pub async fn follow(&self, address: Address) -> Result<Opening> {
        let seed = address.seed.unwrap_or(DEFAULT_SEED);
        let scene = address.scene.unwrap_or("demo");
        let start = match (address.link, address.size.or(scenes::find(scene)?.own_size)) {
            (Some(link), _) => self.load(&link, seed).await?,
            (None, size) if address.is_arena => {
                let usual = Setup::usual(seed);
                return Ok(Opening::Arena(Setup { size: size.unwrap_or(usual.size), ..usual }));
            }
            (None, Some(size)) => self.load(&Origin::Scene(scene, size), seed).await?,
            (None, None) => Start::fitted(self.gpu, scene, seed, &Materials::default()).await?,
        };
        Ok(Opening::Sand(Box::new(Start {
            is_paused: address.is_paused || start.is_paused,
            ..start
        })))
    }
}
