//! Finding the comments that were meant as rows, by someone who draws walls as `#`.

use super::grid::SEPARATORS;

pub const ADVICE: &str = "`#` is no symbol: write `0` for wall, or `r` for rock";

struct Suspect {
    line: usize,
    /// If it is given, the line is suspect only in a grid of this width.
    width: Option<usize>,
}

#[derive(Default)]
pub struct Comments(Vec<Suspect>);

/// Words, and not a wall of one symbol.
fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| {
        let mut letters = word.chars().filter(|it| it.is_alphanumeric());
        letters.next().is_some_and(|first| letters.any(|other| other != first))
    };
    text.contains(' ') && text.split([' ', ',', ';', '\t']).any(is_word)
}

impl Comments {
    /// `comment` starts with `#`.
    pub fn add(&mut self, line: usize, comment: &str) {
        let comment = comment.trim_end();
        let cells = comment.replace(SEPARATORS, "").replace('"', "");
        let is_closed = cells[1..].ends_with('#');
        if cells.starts_with("#:") || is_prose(comment) && comment.starts_with("# ") && !is_closed {
            return;
        }
        let is_drawn = !is_prose(comment) && (is_closed || cells.contains('.'));
        self.0.push(Suspect { line, width: (!is_drawn).then(|| cells.chars().count()) });
    }

    /// The first line that looks like a row, and what to say of it. `width` is the grid's, if there
    /// is one.
    pub fn complaint(&self, width: Option<usize>) -> Option<(usize, String)> {
        let mut rows = self.0.iter().filter(|it| it.width.is_none() || it.width == width);
        let first = rows.next()?;
        let others = match rows.count() {
            0 => String::new(),
            1 => ", as is one more like it".into(),
            more => format!(", as are {more} more like it"),
        };
        let cause = "it looks like a row, but it starts with `#` and so is a comment";
        Some((first.line, format!("{cause}{others}. {ADVICE}")))
    }
}
