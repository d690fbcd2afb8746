// The arena's cells, and putting a question to the critter in one.

#import critters/ledger
#import dice

// As in src/critters/site.rs, which has the bits of `status`.
struct Site {
    status: u32,
    // Glyph, red, green and blue, from the top byte down.
    look: u32,
}

@resource var<storage, read_write> sites: array<Site>;
#for n in range(MEMORY_BUFFERS)
@resource var<storage, read_write> memory{{ n }}: array<vec2<u32>>;
#endfor
// During the moves, whom each cell waits for, and who waits for it. During births, the best claim
// on it.
@resource var<storage, read_write> marks: array<atomic<u32>>;

// All that passes between the arena and a species.
struct Asked {
    position: vec2<u32>,
    neighbors: u32,
    dice: u32,
    memory: array<vec2<u32>, MEMORY_BUFFERS>,
    look: u32,
    overran: bool,
}

var<private> asked: Asked;

const UNSEEN = EMPTY * 0x01010101u;

fn roll_dice(cell: u32, purpose: u32) -> u32 {
    return draw(ledger.key, cell, 0u, purpose);
}

fn position_of(cell: u32) -> vec2<u32> {
    return vec2(cell % arena.size.x, cell / arena.size.x);
}

// `offset` is at most 2 each way.
fn cell_at(position: vec2<u32>, offset: vec2<i32>) -> u32 {
    let wrapped = vec2<u32>(vec2<i32>(position + 2u * arena.size) + offset) % arena.size;
    return wrapped.y * arena.size.x + wrapped.x;
}

fn has(site: Site, bits: u32) -> bool {
    return (site.status & bits) != 0u;
}

fn species_of(site: Site) -> u32 {
    return (site.status & SPECIES_BITS) - 1u;
}

fn glyph_in(look: u32) -> u32 {
    return look >> 24u;
}

fn glyph_of(site: Site) -> u32 {
    let ground = select(EMPTY, FOOD, has(site, HAS_FOOD));
    return select(ground, glyph_in(site.look), has(site, SPECIES_BITS));
}

// A glyph that cannot be printed becomes a question mark.
fn look_of(glyph: u32, color: u32) -> u32 {
    return (select(0x3fu, glyph, glyph > 0x20u && glyph < 0x7fu) << 24u) | (color & 0xffffffu);
}

fn sense(cell: u32, dice: u32, neighbors: u32) {
    asked.position = position_of(cell);
    asked.dice = dice;
    asked.neighbors = neighbors;
}

fn recall(cell: u32) {
#for n in range(MEMORY_BUFFERS)
    asked.memory[{{ n }}] = memory{{ n }}[cell];
#endfor
}

// Stores the critter that was last asked.
fn settle(cell: u32, status: u32) {
    sites[cell] = Site(status, asked.look);
#for n in range(MEMORY_BUFFERS)
    memory{{ n }}[cell] = asked.memory[{{ n }}];
#endfor
    if asked.overran {
        atomicStore(&ledger.tallies[(status & SPECIES_BITS) - 1u].overran, 1u);
    }
}
