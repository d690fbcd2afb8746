// Noting the cells that `shatter` is to turn into debris.

#import collapse/matter
#import collapse/surveyed
#import gpu/activity

// For some rows of the word that a cell is in.
fn break_rows(at: vec2<i32>, rows: u32) {
    if rows != 0u {
        atomicOr(&holds0[index_at(at)][BREAKING_PLANE], rows);
        mark(tile_holding(at), LANDED);
    }
}
