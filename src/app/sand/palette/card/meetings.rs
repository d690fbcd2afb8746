//! A material's reactions as it sees them, be they its own rules or others' rules about it.

use super::wording::{Set, Wording, list};
use crate::materials::forms::Form;
use crate::materials::{EMPTY, Id, Reaction, Side};
use crate::temperature::Temperature;

const MANY: usize = 12;
const SIDES: [(Side, &str); 5] = [
    (Side::Above, "above"),
    (Side::Below, "below"),
    (Side::Beside, "beside"),
    (Side::Left, "left of"),
    (Side::Right, "right of"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// What it and the partner become. At least one of them changes.
    Change(Option<Id>, Option<Id>),
    Lights,
    /// It takes the partner's place, and leaves this in its own.
    Moves(Option<Id>),
    /// The partner does that to it.
    Yields,
    /// The partner spreads into it.
    Overrun,
    /// It becomes a form of itself that only looks different, or makes the partner do so.
    Recolors,
    Tints,
    Warms,
    Cools,
}

pub struct Meeting {
    pub partners: Set,
    /// A set of [`Side`] bits.
    pub sides: u32,
    pub effect: Effect,
    /// What it may make of the partner instead.
    pub alternatives: Vec<Id>,
    /// Like ", at rest", or empty.
    pub when: String,
}

/// As the other party sees them.
fn mirrored(sides: u32) -> u32 {
    use Side::{Above, Below, Left, Right};
    let opposites = [(Above, Below), (Below, Above), (Left, Right), (Right, Left)];
    opposites.iter().filter(|it| sides & it.0 as u32 != 0).map(|it| it.1 as u32).sum()
}

/// Like " above or beside it", or empty for all sides.
fn place(mut sides: u32) -> String {
    if sides == Reaction::ANY_SIDE {
        return String::new();
    }
    let mut words = Vec::new();
    for (side, word) in SIDES.map(|(side, word)| (side as u32, word)) {
        if sides & side == side {
            sides &= !side;
            words.push(word.into());
        }
    }
    format!(" {} it", list(words, "or"))
}

fn temperatures(rule: &Reaction) -> String {
    match (*rule.range.start(), *rule.range.end()) {
        (Temperature::MIN, Temperature::MAX) => String::new(),
        (least, Temperature::MAX) => format!(", at {least:?} or more"),
        (Temperature::MIN, most) => format!(", at {most:?} or less"),
        (least, most) => format!(", from {least:?} to {most:?}"),
    }
}

impl Wording {
    /// What `was` becomes, unless there is nothing to tell of that.
    pub fn change(&self, was: Id, product: Option<Id>) -> Option<Id> {
        match product? {
            it if self.is(it, Form::Stage) => (!self.results(it).is_empty()).then_some(it),
            it if self.is(it, Form::Burning) => (it != was).then_some(it),
            it if self.are_alike(was, it) && !self.is(was, Form::Burning) => None,
            it => self.owner(it),
        }
    }

    /// What `rule`, which is that of `actor`, does when it meets `other`.
    fn effect(&self, rule: &Reaction, actor: Id, other: Id) -> Option<Effect> {
        let (own, its) = (self.change(actor, rule.becomes), self.change(other, rule.other_becomes));
        let recolors =
            |it: Id| self.is(it, Form::Stage) && self.get(it).look != self.get(actor).look;
        Some(match (own, its) {
            (Some(left), Some(it)) if Some(it) == self.owner(actor) => {
                Effect::Moves(Some(left).filter(|&it| it != EMPTY && !self.are_alike(it, other)))
            }
            (None, Some(it)) if other != EMPTY && self.burns(other, it) => Effect::Lights,
            (None, None) if other != EMPTY && rule.becomes.is_some_and(recolors) => {
                Effect::Recolors
            }
            (None, None) if rule.heat == 0 => return None,
            (None, None) if rule.heat > 0 => Effect::Warms,
            (None, None) => Effect::Cools,
            _ => Effect::Change(own, its),
        })
    }

    /// The same, as `other` sees it.
    fn effect_on(&self, rule: &Reaction, actor: Id, other: Id) -> Option<Effect> {
        Some(match self.effect(rule, actor, other)? {
            Effect::Change(Some(it), None)
                if self.burns(actor, it) && self.get(other).is_in("hot") =>
            {
                Effect::Lights
            }
            // That fog clears near anything hot is no news of lava.
            Effect::Change(Some(EMPTY), None) if rule.with.len() > MANY => return None,
            Effect::Change(None, its) if its == self.owner(actor) => Effect::Overrun,
            Effect::Change(own, its) => Effect::Change(its, own),
            Effect::Lights => Effect::Change(self.change(other, rule.other_becomes), None),
            // What swims through it and leaves it as it was does nothing to it.
            Effect::Moves(_) if rule.becomes == Some(other) => return None,
            Effect::Moves(_) => Effect::Yields,
            Effect::Recolors => Effect::Tints,
            _ => return None,
        })
    }

    /// The rules of `forms`, and then if there is a `subject` the rules of others about it. Those
    /// that have the same effect are one.
    pub fn meetings(&self, forms: &[Id], subject: Option<Id>) -> Vec<Meeting> {
        let mut meetings: Vec<Meeting> = Vec::new();
        let mut add = |partner, sides, effect, when: &str| {
            // How an animal picks its way would fill a card.
            let is_walk = matches!(effect, Effect::Moves(None) | Effect::Yields);
            let (sides, when) = if is_walk { (Reaction::ANY_SIDE, "") } else { (sides, when) };
            let is_same =
                |it: &&mut Meeting| (it.sides, it.effect, &*it.when) == (sides, effect, when);
            match meetings.iter_mut().find(is_same) {
                Some(same) => _ = same.partners.insert(partner),
                None => meetings.push(Meeting {
                    partners: [partner].into(),
                    sides,
                    effect,
                    alternatives: Vec::new(),
                    when: when.into(),
                }),
            }
        };
        for &form in forms {
            for rule in &self.get(form).reactions {
                let when = temperatures(rule) + &self.condition(rule.condition.as_ref(), form);
                for &other in rule.with.iter().filter(|&&it| self.is_nameable(it)) {
                    self.effect(rule, form, other).inspect(|&it| add(other, rule.sides, it, &when));
                }
            }
        }
        // A drain would be on every card.
        let loose = self.materials.listed().filter(|(_, it)| it.is_loose()).count();
        let is_drain = |rule: &Reaction| rule.becomes.is_none() && rule.with.len() >= loose;
        for (actor, material) in self.nameable().filter(|(id, _)| !forms.contains(id)) {
            let Some(subject) = subject else { break };
            for rule in material.reactions.iter().filter(|it| it.involves(subject) && !is_drain(it))
            {
                // The condition is about the other's cell, and its card has it.
                let when =
                    temperatures(rule) + rule.condition.as_ref().map_or("", |_| ", sometimes");
                self.effect_on(rule, actor, subject)
                    .inspect(|&it| add(actor, mirrored(rule.sides), it, &when));
            }
        }
        drop_halves(&mut meetings);
        join_products(join_sides(meetings), subject)
    }

    /// Like "steam and water".
    pub fn products(&self, products: impl IntoIterator<Item = Id>, last: &str) -> String {
        let results = products.into_iter().flat_map(|it| self.results(it));
        list(self.names(results.filter(|&it| it != EMPTY)), last)
    }

    pub fn sentence(
        &self,
        subject: Id,
        Meeting { partners, sides, effect, alternatives, when }: &Meeting,
    ) -> String {
        let (with, place) = (self.set(partners, subject), place(*sides));
        let next_to = if place.is_empty() {
            format!("next to {with}")
        } else {
            format!("with {with}{place}")
        };
        let all = |product: Id| self.products([product], "and");
        let any = |first: Id| {
            list([&[first], &alternatives[..]].concat().into_iter().map(all).collect(), "or")
        };
        let is_open_air = partners.iter().eq(&[EMPTY]);
        let text = match *effect {
            Effect::Lights => format!("Lights {with}{place}"),
            Effect::Moves(None) => format!("Moves through {with}"),
            Effect::Moves(Some(left)) => format!("Moves into {with}{place}, leaving {}", all(left)),
            Effect::Yields => format!("Gives way to {with}"),
            Effect::Overrun => format!("Is taken over by {with}{place}"),
            Effect::Recolors => format!("Changes colour {next_to}"),
            Effect::Tints => format!("Changes the colour of {with}{place}"),
            Effect::Warms => format!("Warms up {next_to}"),
            Effect::Cools => format!("Cools down {next_to}"),
            Effect::Change(None, Some(EMPTY)) => format!("Removes {with}{place}"),
            Effect::Change(None, Some(it)) if it == subject => {
                format!("Spreads into {with}{place}")
            }
            Effect::Change(None, Some(it)) if is_open_air => format!("Emits {}{place}", any(it)),
            Effect::Change(None, Some(it)) => format!("Turns {with}{place} into {}", any(it)),
            Effect::Change(Some(it), None) => {
                format!("{} {next_to}", self.becoming(subject, it, "Turns"))
            }
            Effect::Change(Some(EMPTY), Some(EMPTY)) => format!("With {with}{place}, both vanish"),
            Effect::Change(own, its) => {
                format!(
                    "With {with}{place}, makes {}",
                    self.products(own.into_iter().chain(its), "and")
                )
            }
        };
        text + when
    }

    /// Like "Melts into water", unless it explodes, burns or vanishes.
    pub fn becoming(&self, was: Id, product: Id, verb: &str) -> String {
        let results = self.products([product], "and");
        match product {
            EMPTY => "Vanishes".into(),
            _ if self.get(product).blast.is_some_and(|it| it.power > 0) => "Explodes".into(),
            _ if self.is(product, Form::Burning) => "Catches fire".into(),
            _ if self.burns(was, product) => format!("Burns into {results}"),
            _ => format!("{verb} into {results}"),
        }
    }
}

/// Where one rule changes both parties, another that makes only one of those changes is not worth
/// telling.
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

impl Meeting {
    fn covers(&self, other: &Self) -> bool {
        self.effect == other.effect
            && self.partners.is_superset(&other.partners)
            && other.sides & !self.sides == 0
            && (self.when.is_empty() || self.when == other.when)
    }
}

/// Rules that differ only in their sides are one, and a rule adds nothing to a wider one.
fn join_sides(meetings: Vec<Meeting>) -> Vec<Meeting> {
    let mut joined: Vec<Meeting> = Vec::new();
    for mut meeting in meetings {
        let is_alike = |it: &&Meeting| {
            (it.effect, &it.partners, &it.when)
                == (meeting.effect, &meeting.partners, &meeting.when)
        };
        meeting.sides |= joined.iter().find(is_alike).map_or(0, |it| it.sides);
        if !joined.iter().any(|it| it.covers(&meeting)) {
            joined.retain(|it| !meeting.covers(it));
            joined.push(meeting);
        }
    }
    joined
}

/// Rules that differ only in what they make of the partner are one.
fn join_products(meetings: Vec<Meeting>, subject: Option<Id>) -> Vec<Meeting> {
    let product = |it: &Meeting| match it.effect {
        Effect::Change(None, made) if made != Some(EMPTY) && made != subject => made,
        _ => None,
    };
    let mut joined: Vec<Meeting> = Vec::new();
    for meeting in meetings {
        let occasion = (&meeting.partners, meeting.sides, &meeting.when);
        let is_alike = |it: &&mut Meeting| {
            product(it).is_some() && (&it.partners, it.sides, &it.when) == occasion
        };
        match joined.iter_mut().find(is_alike).zip(product(&meeting)) {
            Some((first, other)) => first.alternatives.push(other),
            None => joined.push(meeting),
        }
    }
    joined
}
