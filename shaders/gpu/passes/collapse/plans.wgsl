// What plan.wgsl leaves in the four words of `moves` that each word of the grid has.

const SHIFTING: u32 = 0u;
const LANDED_ROWS: u32 = 1u;
