//! A material's reactions as it sees them, be they its own rules or others' rules about it.

use super::wording::{Set, Wording, list};
use crate::materials::{EMPTY, Id, Reaction, Side};
use crate::temperature::Temperature;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// What it and the partner become. At least one of them changes.
    Change(Option<Id>, Option<Id>),
    Lights,
    /// It takes the partner's place, and leaves this in its own.
    Moves(Option<Id>),
    /// The partner does that to it.
    Yields,
    Warms,
    Cools,
}

pub struct Meeting {
    pub partners: Set,
    /// A set of [`Side`] bits.
    pub sides: u32,
    pub effect: Effect,
    /// Like " above 100 °C", or empty.
    pub when: String,
}

/// As the other party sees them.
fn mirrored(sides: u32) -> u32 {
    let [above, below] = [Side::Above, Side::Below].map(|side| side as u32);
    let swapped = |from, to| if sides & from != 0 { to } else { 0 };
    sides & !(above | below) | swapped(above, below) | swapped(below, above)
}

/// Like " above or beside it", or empty for all sides.
fn place(sides: u32) -> String {
    let words = [(Side::Above, "above"), (Side::Below, "below"), (Side::Beside, "beside")];
    let words = words.iter().filter(|it| sides & it.0 as u32 != 0).map(|it| it.1.into());
    if sides == Reaction::ANY_SIDE {
        String::new()
    } else {
        format!(" {} it", list(words.collect(), "or"))
    }
}

fn when(rule: &Reaction) -> String {
    match (*rule.range.start(), *rule.range.end()) {
        (Temperature::MIN, Temperature::MAX) => String::new(),
        (least, Temperature::MAX) => format!(" from {least:?}"),
        (Temperature::MIN, most) => format!(" up to {most:?}"),
        (least, most) => format!(" from {least:?} to {most:?}"),
    }
}

impl Wording {
    /// What `was` becomes, unless that is only another of its forms.
    fn change(&self, was: Id, product: Option<Id>) -> Option<Id> {
        product
            .filter(|&it| !self.are_alike(was, it) || self.burns(was, it))
            .map(|it| self.owner(it).unwrap_or(it))
    }

    /// What `rule`, which is that of `actor`, does when it meets `other`.
    fn effect(&self, rule: &Reaction, actor: Id, other: Id) -> Option<Effect> {
        let (own, its) = (self.change(actor, rule.becomes), self.change(other, rule.other_becomes));
        Some(match (own, its) {
            (Some(left), Some(it)) if self.are_alike(it, actor) => {
                Effect::Moves(Some(left).filter(|&it| it != EMPTY && !self.are_alike(it, other)))
            }
            (None, Some(_))
                if rule.other_becomes.is_some_and(|it| other != EMPTY && self.burns(other, it)) =>
            {
                Effect::Lights
            }
            (None, None) if rule.heat == 0 => return None,
            (None, None) if rule.heat > 0 => Effect::Warms,
            (None, None) => Effect::Cools,
            _ => Effect::Change(own, its),
        })
    }

    /// The same, as `other` sees it.
    fn effect_on(&self, rule: &Reaction, actor: Id, other: Id) -> Option<Effect> {
        match self.effect(rule, actor, other)? {
            Effect::Change(Some(_), None)
                if rule.becomes.is_some_and(|it| self.burns(actor, it)) =>
            {
                Some(Effect::Lights)
            }
            Effect::Change(own, its) => Some(Effect::Change(its, own)),
            Effect::Lights => Some(Effect::Change(self.change(other, rule.other_becomes), None)),
            Effect::Moves(_) => Some(Effect::Yields),
            _ => None,
        }
    }

    /// The rules of `forms`, and then if there is a `subject` the rules of others about it. Those that have
    /// the same effect are one.
    pub fn meetings(&self, forms: &[Id], subject: Option<Id>) -> Vec<Meeting> {
        let mut meetings: Vec<Meeting> = Vec::new();
        let mut add = |partner, sides, effect, when: &str| {
            let is_same =
                |it: &&mut Meeting| (it.sides, it.effect, &*it.when) == (sides, effect, when);
            match meetings.iter_mut().find(is_same) {
                Some(same) => _ = same.partners.insert(partner),
                None => meetings.push(Meeting {
                    partners: [partner].into(),
                    sides,
                    effect,
                    when: when.into(),
                }),
            }
        };
        for &form in forms {
            for rule in &self.get(form).reactions {
                let when = when(rule);
                for &other in rule.with.iter().filter(|&&it| self.owner(it).is_some()) {
                    self.effect(rule, form, other).inspect(|&it| add(other, rule.sides, it, &when));
                }
            }
        }
        // A drain, or a cloner, would be on every card.
        let loose = self.materials.listed().filter(|(_, it)| it.is_loose()).count();
        let is_drain = |rule: &Reaction| rule.becomes.is_none() && rule.with.len() >= loose;
        for (actor, material) in self.makeable().filter(|(id, _)| !forms.contains(id)) {
            let Some(subject) = subject else { break };
            for rule in material.reactions.iter().filter(|it| it.involves(subject) && !is_drain(it))
            {
                let effect = self.effect_on(rule, actor, subject);
                let sides = if effect == Some(Effect::Yields) {
                    Reaction::ANY_SIDE
                } else {
                    mirrored(rule.sides)
                };
                effect.inspect(|&it| add(actor, sides, it, &when(rule)));
            }
        }
        drop_halves(&mut meetings);
        join_sides(meetings)
    }

    pub fn sentence(
        &self,
        subject: Id,
        Meeting { partners, sides, effect, when }: &Meeting,
    ) -> String {
        let (with, place) = (self.set(partners, subject), place(*sides));
        let next_to = if place.is_empty() {
            format!("next to {with}")
        } else {
            format!("with {with}{place}")
        };
        let text = match *effect {
            Effect::Lights => format!("Lights {with}{place}"),
            Effect::Moves(None) => format!("Moves through {with}{place}"),
            Effect::Moves(Some(left)) => {
                format!("Moves into {with}{place} and leaves {}", self.name(left))
            }
            Effect::Yields => format!("Gives way to {with}"),
            Effect::Warms => format!("Warms up {next_to}"),
            Effect::Cools => format!("Cools down {next_to}"),
            Effect::Change(None, Some(EMPTY)) => format!("Removes {with}{place}"),
            Effect::Change(None, Some(it)) if self.are_alike(it, subject) => {
                format!("Spreads into {with}{place}")
            }
            Effect::Change(None, Some(it)) if partners.iter().eq(&[EMPTY]) => {
                format!("Emits {}{place}", self.name(it))
            }
            Effect::Change(None, Some(it)) => format!("Turns {with}{place} into {}", self.name(it)),
            Effect::Change(Some(it), None) => {
                format!("{} {next_to}", self.becoming(subject, it, "Turns"))
            }
            Effect::Change(own, its) => {
                match self.names(own.into_iter().chain(its).filter(|&it| it != EMPTY)) {
                    none if none.is_empty() => format!("With {with}{place}, both vanish"),
                    products => format!("With {with}{place}, makes {}", list(products, "and")),
                }
            }
        };
        text + when
    }

    /// Like "Melts into water", unless it explodes, burns or vanishes.
    pub fn becoming(&self, was: Id, product: Id, verb: &str) -> String {
        match product {
            EMPTY => "Vanishes".into(),
            _ if self.get(product).blast.is_some_and(|it| it.power > 0) => "Explodes".into(),
            _ if self.are_alike(was, product) => "Catches fire".into(),
            _ if self.burns(was, product) && self.get(product).blast.is_none() => {
                format!("Burns into {}", self.name(product))
            }
            _ => format!("{verb} into {}", self.name(product)),
        }
    }
}

/// Where one rule changes both parties, another that makes only one of those changes is not worth telling.
fn drop_halves(meetings: &mut Vec<Meeting>) {
    for whole in 0..meetings.len() {
        let Effect::Change(own @ Some(_), its @ Some(_)) = meetings[whole].effect else { continue };
        let (partners, when) = (meetings[whole].partners.clone(), meetings[whole].when.clone());
        let halves = [Effect::Change(own, None), Effect::Change(None, its)];
        for half in meetings.iter_mut().filter(|it| halves.contains(&it.effect) && it.when == when)
        {
            half.partners.retain(|it| !partners.contains(it));
        }
    }
    meetings.retain(|it| !it.partners.is_empty());
}

/// A rule for some sides adds nothing to one for more, and rules that differ only in their sides are one.
fn join_sides(meetings: Vec<Meeting>) -> Vec<Meeting> {
    let mut joined: Vec<Meeting> = Vec::new();
    for meeting in meetings {
        let covers = |wide: &Meeting, narrow: &Meeting| {
            wide.partners.is_superset(&narrow.partners) && narrow.sides & !wide.sides == 0
        };
        let alike =
            joined.iter_mut().filter(|it| (it.effect, &it.when) == (meeting.effect, &meeting.when));
        match alike.into_iter().find(|it| {
            it.partners == meeting.partners || covers(it, &meeting) || covers(&meeting, it)
        }) {
            Some(same) => {
                same.sides |= meeting.sides;
                same.partners.extend(meeting.partners);
            }
            None => joined.push(meeting),
        }
    }
    joined
}
