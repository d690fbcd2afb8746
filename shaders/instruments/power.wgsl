// Counts the cells that have power, and the sources that give it.

#import electricity/wiring
#import instruments/tally

fn is_marked_at(cell: vec2<u32>, along_row: bool) -> bool {
    return is_marked(part_at(cell, along_row, all_squares()));
}

fn tally_power(item: u32) {
    let stretch = stretch_of(item);
    var cells = 0u;
    for (var x = stretch.left; x < stretch.right; x += 1u) {
        let place = vec2(x, stretch.band);
        let own = roles_at(place);
        var rest = (own.conductors | own.consumers | own.sources) & stretch.rows;
        while rest != 0u {
            let row = firstTrailingBit(rest);
            let cell = cell_in_word(place, row);
            // A crossing is in a second net along its row.
            let is_crossing = has_bit_at(own.crossings, row);
            let has_mark = is_marked_at(cell, false) | is_marked_at(cell, is_crossing);
            cells += u32(has_mark != has_bit_at(own.inverted, row));
            rest &= rest - 1u;
        }
    }
    add_to_tally(cells, 0u);
}
