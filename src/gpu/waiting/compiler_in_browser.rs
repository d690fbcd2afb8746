//! Compiling kernels in the background, which the page's script does with each that we make.

use super::Gpu;
use crate::Result;
#[cfg(feature = "app")]
use crate::browser::kernels_left;

/// Without our page there is no such script.
#[cfg(not(feature = "app"))]
fn kernels_left() -> usize {
    0
}

impl Gpu {
    /// How many of the kernels that have been asked for are ready, and of how many. None if all
    /// are.
    pub fn compiling(&self) -> Option<[usize; 2]> {
        let asked = self.asked();
        let made = asked.iter().filter(|kernel| kernel.is_compiled()).count();
        (!asked.is_empty()).then(|| [made.saturating_sub(kernels_left()), asked.len()])
    }

    /// Gets the kernels that have been asked for a little nearer to being ready.
    pub async fn compile_some(&self) -> Result<()> {
        let asked = self.asked();
        asked.iter().for_each(|kernel| _ = kernel.compile());
        #[cfg(feature = "app")]
        crate::browser::pause(30.0).await;
        if kernels_left() == 0 {
            asked.iter().for_each(|kernel| kernel.set_ready());
        }
        self.check()
    }
}
