//! The icon font, cut down to the icons in use. The whole would add a tenth to the site's download.

use std::error::Error;

#[path = "../src/app/theme/icons.rs"]
mod icons;

pub fn subset() -> Result<Vec<u8>, Box<dyn Error>> {
    let reader = font_subset::FontReader::new(lucide_icons::LUCIDE_FONT_BYTES)?;
    let used = icons::ALL.iter().map(|icon| icon.unicode()).collect();
    Ok(reader.read()?.subset(&used)?.to_opentype())
}
