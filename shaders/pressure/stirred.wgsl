// The test for the bands in which a tile has lately been WETTED or BIDDEN.

#import gpu/worklists
#import pressure/ledger

fn wants_any_from(item: u32) -> bool {
    return true;
}

fn may_be_wanted(band: u32) -> bool {
    return tick.now - atomicLoad(&hydraulics[stirred_band_word(band)]) <= BID_PATIENCE;
}

fn side_of(band: u32) -> u32 {
    return FIRST_SIDE;
}
