//! A TOML document whose values remember their line, with typed access that reports mistakes.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use toml::de::{DeTable, DeValue};

use crate::dice::CERTAIN;
use crate::{Error, Result, names};

#[derive(Clone, Debug)]
enum Value {
    Text(String),
    Number(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<Node>),
}

#[derive(Clone, Debug)]
pub struct Node {
    /// The key as written. The items of a list have the list's key.
    pub key: String,
    /// The key as it is looked up.
    folded: String,
    pub by_user: bool,
    /// As a name, it stands for that material alone, and not for those that are like it.
    pub spares_heirs: bool,
    pub line: usize,
    file: Rc<str>,
    value: Value,
}

struct Origin {
    file: Rc<str>,
    by_user: bool,
    line_ends: Vec<usize>,
}

impl Origin {
    fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    fn node(&self, key: &str, span: Range<usize>, value: &DeValue) -> Node {
        let value = match value {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Integer(number) => Value::Number(
                i64::from_str_radix(number.as_str(), number.radix()).map_or(f64::NAN, |n| n as f64),
            ),
            DeValue::Array(items) => Value::List(
                items.iter().map(|item| self.node(key, item.span(), item.get_ref())).collect(),
            ),
            DeValue::Table(table) => {
                let mut pairs: Vec<_> = table.iter().collect();
                pairs.sort_by_key(|(key, _)| key.span().start);
                let nodes =
                    pairs.iter().map(|(k, v)| self.node(k.get_ref(), k.span(), v.get_ref()));
                Value::Table(nodes.collect())
            }
        };
        let (file, line) = (self.file.clone(), self.line(span.start));
        let (key, folded) = (key.to_owned(), names::folded(key));
        Node { key, folded, by_user: self.by_user, spares_heirs: false, line, file, value }
    }
}

impl Node {
    pub fn parse(source: &str, file: &str, by_user: bool) -> Result<Self> {
        let source = &names::with_unix_line_ends(source);
        let line_ends = source.match_indices('\n').map(|(offset, _)| offset).collect();
        let origin = Origin { file: file.into(), by_user, line_ends };
        let table = DeTable::parse(source).map_err(|error| {
            let line = origin.line(error.span().map_or(0, |span| span.start));
            Error::syntax(file, line, error.message().replace('\n', ", "))
        })?;
        Ok(origin.node("", 0..0, &DeValue::Table(table.into_inner())))
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::syntax(&self.file, self.line, message)
    }

    pub fn expected(&self, what: &str) -> Error {
        self.error(format!("`{}` must be {what}", self.key.escape_debug()))
    }

    /// The members of a table, in the order of the file.
    pub fn members(&self) -> Result<&[Node]> {
        let Value::Table(members) = &self.value else {
            return Err(self.expected("a table"));
        };
        let mut seen = std::collections::HashSet::new();
        match members.iter().find(|member| !seen.insert(&member.folded)) {
            Some(twice) => Err(twice.error(format!("`{}` is given twice", twice.key))),
            None => Ok(members),
        }
    }

    /// Checks that this is a table with no keys but the `known` ones.
    pub fn allow(&self, known: &[&str]) -> Result<&Self> {
        for member in self.members()? {
            if !known.contains(&member.folded.as_str()) {
                return Err(member.error(names::unknown(
                    "key",
                    &member.key,
                    known.iter().copied(),
                )));
            }
        }
        Ok(self)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        let Value::Table(members) = &self.value else { return None };
        members.iter().find(|member| member.folded == key)
    }

    /// As [`Self::get`], but none for an empty list, with which a user takes a built-in value away.
    pub fn unless_cleared(&self, key: &str) -> Option<&Node> {
        self.get(key).filter(|node| !node.items().is_empty())
    }

    /// The same, where `false` clears it too.
    pub fn unless_off(&self, key: &str) -> Option<&Node> {
        self.unless_cleared(key).filter(|it| !matches!(it.flag(), Ok(false)))
    }

    pub fn require(&self, key: &str) -> Result<&Node> {
        self.get(key).ok_or_else(|| self.error(format!("`{}` needs the key `{key}`", self.key)))
    }

    /// Reads `key` if the table has it.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// This table, with the members of `older` that it does not set itself.
    pub fn inherit(&mut self, older: &Node) {
        let unset = |member: &&Node| self.get(&member.folded).is_none();
        let kept: Vec<_> = older.members().into_iter().flatten().filter(unset).cloned().collect();
        if let Value::Table(members) = &mut self.value {
            members.extend(kept);
        }
    }

    /// Keeps the members of a table whose folded key is `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(&str) -> bool) {
        if let Value::Table(members) = &mut self.value {
            members.retain(|member| wanted(&member.folded));
        }
    }

    /// Whether both have the same value, however they are laid out.
    #[cfg(feature = "app")]
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Text(own), Value::Text(its)) => own == its,
            (Value::Number(own), Value::Number(its)) => own == its,
            (Value::Flag(own), Value::Flag(its)) => own == its,
            (Value::List(_), _) | (_, Value::List(_)) => {
                let (own, its) = (self.items(), other.items());
                own.len() == its.len() && own.iter().zip(its).all(|(a, b)| a.is_same_as(b))
            }
            (Value::Table(own), Value::Table(its)) => {
                let twin = |member: &Self| other.get(&member.folded);
                own.len() == its.len()
                    && own.iter().all(|it| twin(it).is_some_and(|twin| it.is_same_as(twin)))
            }
            _ => false,
        }
    }

    pub fn for_each_text(&mut self, visit: &mut impl FnMut(&mut Self)) {
        match &mut self.value {
            Value::Text(_) => visit(self),
            Value::List(nodes) | Value::Table(nodes) => {
                nodes.iter_mut().for_each(|node| node.for_each_text(visit));
            }
            Value::Number(_) | Value::Flag(_) => {}
        }
    }

    pub fn set_text(&mut self, text: &str, by_user: bool) {
        (self.value, self.by_user) = (Value::Text(text.into()), by_user);
    }

    /// The items of a list. A lone value stands for a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The items under `key`, or none if it is absent.
    pub fn list(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// As [`Self::list`], for one that may have so many items.
    pub fn at_most(&self, most: usize, key: &str) -> Result<&[Node]> {
        match self.list(key).get(most) {
            Some(extra) => Err(extra.error(format!("`{key}` may list at most {most} items"))),
            None => Ok(self.list(key)),
        }
    }

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    /// Text to be shown, as one line that is safe for a terminal.
    pub fn line(&self) -> Result<String> {
        Ok(names::printable(&names::one_line(self.text()?)))
    }

    pub fn flag(&self) -> Result<bool> {
        match self.value {
            Value::Flag(flag) => Ok(flag),
            _ => Err(self.expected("true or false")),
        }
    }

    /// The flag `key` of this table, or `usual` if it has none.
    pub fn flag_or(&self, key: &str, usual: bool) -> Result<bool> {
        Ok(self.optional(key, Self::flag)?.unwrap_or(usual))
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        match self.value {
            Value::Number(number) if range.contains(&number) => Ok(number),
            _ => Err(self.expected(&format!("a number from {} to {}", range.start(), range.end()))),
        }
    }

    pub fn whole(&self, range: RangeInclusive<u32>) -> Result<u32> {
        let (least, most) = range.into_inner();
        let number = self.number(least.into()..=most.into()).ok().filter(|it| it.fract() == 0.0);
        let expected = || self.expected(&format!("a whole number from {least} to {most}"));
        number.map(|number| number as u32).ok_or_else(expected)
    }

    /// A number from 0 to 1, counted out of `whole`. Only 0 becomes 0.
    pub fn fraction(&self, whole: u32) -> Result<u32> {
        let number = self.number(0.0..=1.0)?;
        Ok(((number * f64::from(whole)).round() as u32).max(u32::from(number > 0.0)))
    }

    /// The table's `chance` out of [`CERTAIN`], which is also the default.
    pub fn chance(&self) -> Result<u32> {
        Ok(self.optional("chance", |node| node.fraction(CERTAIN))?.unwrap_or(CERTAIN))
    }

    pub fn choice<T: Copy>(&self, what: &str, options: &[(&str, T)]) -> Result<T> {
        names::choose(what, self.text()?, options).map_err(|message| self.error(message))
    }
}
