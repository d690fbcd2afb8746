// Stays put and roars.

fn fight(opponent: u32) -> u32 { return ROAR; }

fn color() -> u32 { return rgb(190, 190, 190); }

fn glyph() -> u32 { return CHAR_S; }
