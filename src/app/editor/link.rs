//! Links: a whole world, as a [packed](files::packed) save, in the fragment of a page's address.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;

use crate::app::theme;
use crate::world::Size;
use crate::{Error, Result, World, files};

pub const KEY: &str = "world=";
/// Every browser's address bar takes this many characters.
pub const LONGEST: usize = 65_000;
/// Following a stranger's link must not take all of a visitor's memory.
const MOST_CELLS: usize = 4096 * 4096;
/// What messages call it.
const NAME: &str = "its world";

pub fn admit(size: Size) -> Result<()> {
    if size.cells() <= MOST_CELLS {
        return Ok(());
    }
    Err(Error::TooLarge(format!("a link opens at most 4096x4096 cells, and this world is {size}")))
}

fn check_length(characters: usize) -> Result<()> {
    if characters <= LONGEST {
        return Ok(());
    }
    let [most, needed] = [LONGEST, characters].map(|count| theme::count(count as u64));
    Err(Error::TooLarge(format!(
        "a link holds at most {most} characters, and this world takes {needed}"
    )))
}

/// A fragment, without its `#`. None if no link can hold the world.
pub fn encode(world: &World) -> Option<String> {
    admit(world.size).ok()?;
    let packed = files::packed::pack(world, LONGEST / 4 * 3)?;
    Some(format!("{KEY}{}", BASE64.encode(packed)))
}

pub fn refusal(cause: Error) -> Error {
    Error::Invalid(format!("This link cannot be opened: {cause}"))
}

pub fn decode(text: &str) -> Result<World> {
    world_in(text).map_err(refusal)
}

fn world_in(text: &str) -> Result<World> {
    check_length(text.len())?;
    // The sentence around a link often ends up in it.
    let text = text.trim_end_matches(['.', ',', ')', '=']);
    let bytes =
        BASE64.decode(text).map_err(|_| Error::Invalid("it is damaged or cut short".into()))?;
    files::read_save(files::packed::unpack(bytes, NAME)?.as_slice(), NAME, &admit)
}
