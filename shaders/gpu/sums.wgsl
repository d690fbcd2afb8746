// Arithmetic on 32 numbers at once, each a column of bits through the planes of a `Word`.

#import gpu/planes
#import gpu/traits

struct Sum {
    word: Word,
    carry: u32,
}

fn added(a: Word, b: Word, carry: u32) -> Sum {
    var sum = Sum(xor(a, b), carry);
#for n in range(LAYERS)
#for plane in "xyzw"
    sum.word.layers[{{ n }}].{{ plane }} ^= sum.carry;
    sum.carry = majority(a.layers[{{ n }}].{{ plane }}, b.layers[{{ n }}].{{ plane }}, sum.carry);
#endfor
#endfor
    return sum;
}

fn majority(a: u32, b: u32, c: u32) -> u32 {
    return (a & b) | ((a ^ b) & c);
}

fn inverted(word: Word) -> Word {
    return xor(word, filled_with(ALL));
}

fn greater(a: Word, b: Word) -> u32 {
    var rows = 0u;
#for n in range(LAYERS)
    rows = greater_with(rows, a.layers[{{ n }}], b.layers[{{ n }}]);
#endfor
    return rows;
}

// A pair of masks: the numbers below `least`, and those above `most`.
fn outside(word: Word, least: u32, most: u32) -> vec2<u32> {
    return vec2(greater(filled_with(least), word), greater(word, filled_with(most)));
}
