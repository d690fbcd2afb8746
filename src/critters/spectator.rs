//! What a spectator is told of the critter that they follow.

use naga::ScalarKind;

use super::arena::Watch;
use super::script::Word;
use super::site::*;
use super::{Attack, Roster};

const ATTACKS: [(Attack, &str); 4] = [
    (Attack::Roar, "roar"),
    (Attack::Scratch, "scratch"),
    (Attack::Pounce, "pounce"),
    (Attack::Forfeit, "forfeit"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Sighting {
    Alive(Critter),
    /// With its last fight.
    Dead(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Critter {
    /// Its place in the roster.
    pub species: usize,
    pub position: [u32; 2],
    pub glyph: char,
    pub state: String,
    /// The names and values of its species' variables.
    pub memory: Vec<(String, String)>,
    pub last_fight: Option<String>,
}

impl Sighting {
    pub(super) fn of_defeat(watch: Watch, roster: &Roster) -> Option<Self> {
        let (fight, turn) = (fight(watch.defeat, false, roster)?, u64::from(watch.defeat_turn) + 1);
        Some(Self::Dead(format!("{fight} It died in turn {turn}.")))
    }
}

impl Critter {
    pub(super) fn new(
        site: Site,
        memory: &[u32],
        position: [u32; 2],
        roster: &Roster,
    ) -> Option<Self> {
        let species = site.species()?;
        let words = roster[species].script.iter().flat_map(|script| &script.words);
        Some(Self {
            species,
            position,
            glyph: site.glyph().into(),
            state: state(site),
            memory: words
                .zip(memory)
                .map(|(word, &bits)| (word.name.clone(), value(word, bits)))
                .collect(),
            // Whoever lives has won.
            last_fight: fight(site.status, true, roster),
        })
    }
}

fn state(site: Site) -> String {
    let more = |bits: u32, one: u32| match (site.status & bits) / one {
        1 => "1 more turn".into(),
        turns => format!("{turns} more turns"),
    };
    match () {
        () if site.has(SLEEP_BITS) && !site.has(MATING_BITS) => {
            format!("Asleep for {}.", more(SLEEP_BITS, ONE_SLEEP))
        }
        () if site.has(MATING_BITS) => {
            let baby = if site.has(PARENT) { " Then its baby is due." } else { "" };
            let sleep = if site.has(SLEEP_BITS) { ", asleep," } else { "" };
            format!("Mating{sleep} for {}.{baby}", more(MATING_BITS, ONE_MATING))
        }
        () if site.has(NEXT_MEAL_TIRES) => "Awake. Its next meal will put it to sleep.".into(),
        () => "Awake.".into(),
    }
}

fn value(word: &Word, bits: u32) -> String {
    match word.kind {
        ScalarKind::Bool => (bits != 0).to_string(),
        ScalarKind::Sint => bits.cast_signed().to_string(),
        ScalarKind::Float => format!("{:?}", f32::from_bits(bits)),
        _ => bits.to_string(),
    }
}

/// Puts a [`fight_record`] into words, if `status` has one.
fn fight(status: u32, has_won: bool, roster: &Roster) -> Option<String> {
    let record = (status >> FIGHT_SHIFT) as usize;
    let opponent = &roster[(record >> 4).checked_sub(1)?].name;
    let [own, other] = [record, record >> 2].map(|bits| ATTACKS[bits % 4]);
    let (outcome, winner, loser) =
        if has_won { ("Won against", own, other) } else { ("Lost to", other, own) };
    Some(match () {
        () if [winner.0, loser.0] == UNASKED && has_won => {
            format!("Won against a sleeping {opponent}.")
        }
        () if [winner.0, loser.0] == UNASKED => format!("Lost to {opponent} in its sleep."),
        () if own == other => format!("{outcome} {opponent} by a coin flip: both chose {}.", own.1),
        () => format!("{outcome} {opponent}: {} beats {}.", winner.1, loser.1),
    })
}
