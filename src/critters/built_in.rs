//! The built-in species in Rust. Each keeps its memory as its file in `assets/species` does.

use super::{Attack, Me, Move, Species};

/// Eats everything, scratches everyone, and zigzags to the north-west.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bear;

impl Species for Bear {
    fn name(&self) -> &str {
        "Bear"
    }

    fn born(&self, me: &mut Me) {
        me.memory[0] = me.random(2);
    }

    fn eat(&self, _: &mut Me) -> bool {
        true
    }

    fn fight(&self, _: &mut Me, _: char) -> Attack {
        Attack::Scratch
    }

    fn walk(&self, me: &mut Me) -> Move {
        let [_, went_north, ..] = &mut me.memory;
        *went_north ^= 1;
        if *went_north == 1 { Move::North } else { Move::West }
    }

    fn color(&self, me: &Me) -> [u8; 3] {
        let [grizzly, ..] = me.memory;
        if grizzly == 1 { [165, 42, 42] } else { [255, 250, 250] }
    }

    fn glyph(&self, _: &Me) -> char {
        'B'
    }
}

/// Patrols a square, and gets hungry from fighting.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lion;

impl Species for Lion {
    fn name(&self) -> &str {
        "Lion"
    }

    fn eat(&self, me: &mut Me) -> bool {
        let [hungry, ..] = &mut me.memory;
        std::mem::take(hungry) == 1
    }

    fn fight(&self, me: &mut Me, opponent: char) -> Attack {
        let [hungry, ..] = &mut me.memory;
        *hungry = 1;
        if opponent == 'B' { Attack::Roar } else { Attack::Pounce }
    }

    fn walk(&self, me: &mut Me) -> Move {
        let [_, steps, ..] = &mut me.memory;
        let side = *steps / 5;
        *steps = (*steps + 1) % 20;
        [Move::South, Move::West, Move::North, Move::East][side as usize]
    }

    fn color(&self, _: &Me) -> [u8; 3] {
        [205, 155, 29]
    }

    fn glyph(&self, _: &Me) -> char {
        'L'
    }
}

/// Dashes about, and shows how hungry it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cheetah;

impl Cheetah {
    const HUNGER: usize = 0;
    const HEADING: usize = 1;
    const STEPS_LEFT: usize = 2;
}

impl Species for Cheetah {
    fn name(&self) -> &str {
        "Cheetah"
    }

    fn born(&self, me: &mut Me) {
        me.memory[Self::HUNGER] = me.random(10);
    }

    fn eat(&self, me: &mut Me) -> bool {
        let hunger = me.memory[Self::HUNGER];
        me.memory[Self::HUNGER] = hunger.saturating_sub(1);
        hunger > 0
    }

    fn fight(&self, me: &mut Me, _: char) -> Attack {
        if me.memory[Self::HUNGER] > 0 { Attack::Scratch } else { Attack::Pounce }
    }

    fn walk(&self, me: &mut Me) -> Move {
        if me.memory[Self::STEPS_LEFT] == 0 {
            me.memory[Self::HEADING] = me.random(4);
            me.memory[Self::STEPS_LEFT] = 3;
        }
        me.memory[Self::STEPS_LEFT] -= 1;
        Move::DIRECTIONS[me.memory[Self::HEADING] as usize]
    }

    fn color(&self, _: &Me) -> [u8; 3] {
        [255, 0, 0]
    }

    fn glyph(&self, me: &Me) -> char {
        char::from(b'0' + me.memory[Self::HUNGER] as u8)
    }
}

/// Stays put and roars.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stone;

impl Species for Stone {
    fn name(&self) -> &str {
        "Stone"
    }

    fn fight(&self, _: &mut Me, _: char) -> Attack {
        Attack::Roar
    }

    fn color(&self, _: &Me) -> [u8; 3] {
        [190; 3]
    }

    fn glyph(&self, _: &Me) -> char {
        'S'
    }
}

/// Passes for a stone, a bear or a lion, so that it knows what its enemies will do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Torero;

impl Torero {
    const CAPE: usize = 0;
    const SAW_STRANGER: usize = 1;
    const NEXT_MEAL_TIRES: usize = 2;
    const HEADING: usize = 3;
}

impl Species for Torero {
    fn name(&self) -> &str {
        "Torero"
    }

    fn born(&self, me: &mut Me) {
        me.memory[Self::CAPE] = 'S'.into();
    }

    fn eat(&self, me: &mut Me) -> bool {
        let safe = me.memory[Self::NEXT_MEAL_TIRES] == 0 || me.memory[Self::SAW_STRANGER] == 0;
        me.memory[Self::NEXT_MEAL_TIRES] ^= u32::from(safe);
        safe
    }

    fn fight(&self, me: &mut Me, opponent: char) -> Attack {
        match (opponent, self.glyph(me)) {
            ('B' | '1'..='9', _) => Attack::Roar,
            ('0', _) => Attack::Scratch,
            ('S', _) | (_, 'B') => Attack::Pounce,
            ('L', _) => Attack::Scratch,
            (_, 'L') => Attack::Roar,
            _ => [Attack::Pounce, Attack::Scratch][me.random(2) as usize],
        }
    }

    fn walk(&self, me: &mut Me) -> Move {
        if me.random(8) == 0 {
            me.memory[Self::HEADING] = me.random(4);
        }
        let courting = me.random(2) == 0;
        let seen = Move::DIRECTIONS.map(|direction| me.neighbor(direction));
        let worth = seen.map(|glyph| match glyph {
            Me::EMPTY => 0,
            Me::FOOD => 1,
            'S' => 2 * u32::from(courting),
            _ => 3,
        });
        let cape = seen.iter().rev().find_map(|&glyph| match glyph {
            Me::EMPTY | Me::FOOD | 'S' | 'B' | '0'..='9' => None,
            'L' => Some('B'),
            _ => Some('L'),
        });
        me.memory[Self::CAPE] = cape.unwrap_or('S').into();
        me.memory[Self::SAW_STRANGER] = worth.contains(&3).into();
        let best = (0..4).rev().filter(|&side| worth[side] > 0).max_by_key(|&side| worth[side]);
        Move::DIRECTIONS[best.unwrap_or(me.memory[Self::HEADING] as usize)]
    }

    fn color(&self, _: &Me) -> [u8; 3] {
        [64, 156, 255]
    }

    fn glyph(&self, me: &Me) -> char {
        char::from(me.memory[Self::CAPE] as u8)
    }
}
