//! From lines as people type or paste them to rows of one character a cell.

use crate::world::{MAX_SIDE, Size};
use crate::{Error, Result, memory};

/// What a spreadsheet puts between cells.
pub const SEPARATORS: [char; 3] = ['\t', ',', ';'];

pub struct Row {
    pub line: usize,
    /// Without the spaces at its end.
    pub text: String,
    trailing_spaces: usize,
}

impl Row {
    fn new(line: usize, whole: &str) -> Result<Self> {
        let kept = whole.trim_end_matches(|it: char| it.is_whitespace() && it != '\t');
        let mut bytes = Vec::new();
        memory::reserve(&mut bytes, kept.len())?;
        bytes.extend(kept.as_bytes());
        let text = String::from_utf8(bytes).expect("they were text");
        Ok(Self { line, text, trailing_spaces: whole[kept.len()..].chars().count() })
    }

    fn length(&self) -> usize {
        self.text.chars().count() + self.trailing_spaces
    }

    /// However the row is read in the end, it has so many cells.
    fn least_cells(&self) -> usize {
        let count = |test: fn(char) -> bool| self.text.chars().filter(|&it| test(it)).count();
        match count(|it| SEPARATORS.contains(&it)) {
            0 => self.text.chars().count(),
            separators => {
                separators.max(count(|it| !SEPARATORS.contains(&it) && !" \"".contains(it)))
            }
        }
    }

    /// The same row with a character for each field, which is a space for an empty one.
    fn split(&self, separator: char, file: &str) -> Result<Self> {
        let cell = |(number, field): (usize, &str)| {
            let field = field.trim();
            let quoted = field.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
            let field = quoted.map_or(field.into(), |it| it.trim().replace("\"\"", "\""));
            let shown: String = field.chars().take(20).collect();
            let too_long = |_| {
                let message = format!(
                    "cell {number} holds `{shown}`, but in a grid with {separator:?} between its cells, \
                     each is one symbol or blank"
                );
                Error::syntax(file, self.line, message)
            };
            if field.is_empty() { Ok(' ') } else { field.parse().map_err(too_long) }
        };
        if self.text.is_empty() {
            return Self::new(self.line, "");
        }
        let cells: Result<String> = (1..).zip(self.text.split(separator)).map(cell).collect();
        Self::new(self.line, &cells?)
    }
}

/// The lines that are no comments.
#[derive(Default)]
pub struct Grid {
    rows: Vec<Row>,
    /// The place of the first row that is not blank.
    top: Option<usize>,
    least_width: usize,
}

fn checked_size(width: usize, height: usize, file: &str, line: usize) -> Result<Size> {
    let limit = match MAX_SIDE as usize {
        most if width > most => format!("a row may have at most {most} cells"),
        most if height > most => format!("a scene may have at most {most} rows"),
        _ => return Size::new(width as u32, height as u32),
    };
    Err(Error::syntax(file, line, limit))
}

impl Grid {
    /// Unless the line is blank, gives a size that the world will have at least.
    pub fn add(&mut self, line: usize, text: &str, file: &str) -> Result<Option<Size>> {
        let (row, place) = (Row::new(line, text)?, self.rows.len());
        let is_blank = row.text.is_empty();
        self.least_width = self.least_width.max(row.least_cells()).max(1);
        self.rows.push(row);
        if is_blank {
            return Ok(None);
        }
        let height = place + 1 - *self.top.get_or_insert(place);
        checked_size(self.least_width, height, file, line).map(Some)
    }

    fn has(&self, character: char) -> bool {
        self.rows.iter().any(|row| row.text.contains(character))
    }

    /// A comma or a semicolon that `is_symbol` separates nothing, and nor does a stray tab after a
    /// row.
    fn separator(&self, is_symbol: impl Fn(char) -> bool) -> Option<char> {
        let has_inner_tab = self.rows.iter().any(|row| row.text.trim_end().contains('\t'));
        let fills_first_column = |row: &Row| {
            row.text.is_empty()
                || row.text.ends_with('\t') && row.text.trim_end().chars().count() <= 1
        };
        SEPARATORS.into_iter().find(|&it| match it {
            '\t' => has_inner_tab || self.has(it) && self.rows.iter().all(fills_first_column),
            _ => self.has(it) && !is_symbol(it),
        })
    }

    /// Whether it writes empty space as a space, so that those at the ends of its rows are cells.
    /// With neither dots nor spaces between its symbols, the spaces have to fill it out to a
    /// rectangle.
    fn has_spaces_as_cells(&self) -> bool {
        let rows = || self.rows.iter().filter(|row| row.length() > 0);
        let width = rows().map(Row::length).max();
        let has_widest = |is_blank| {
            rows().any(|row| row.text.is_empty() == is_blank && Some(row.length()) == width)
        };
        !self.has('.')
            && (self.has(' ')
                || rows().all(|row| Some(row.length()) == width)
                || has_widest(true) && has_widest(false))
    }

    /// In a spreadsheet's grid they are, unless it has dots for all but a separator after each row.
    fn has_blank_fields_as_cells(&self) -> bool {
        let is_blank = |row: &Row| row.trailing_spaces > usize::from(!row.text.is_empty());
        !self.has('.') || self.has(' ') || self.rows.iter().any(is_blank)
    }

    /// The size of the world and its rows, of which short ones end in empty cells. None if all are
    /// blank.
    pub fn finish(
        mut self,
        file: &str,
        is_symbol: impl Fn(char) -> bool,
    ) -> Result<Option<(Size, Vec<Row>)>> {
        let separator = self.separator(is_symbol);
        for row in &mut self.rows {
            match separator {
                Some(separator) => *row = row.split(separator, file)?,
                None => row.text.truncate(row.text.trim_end().len()),
            }
        }
        let keeps_spaces = match separator {
            Some(_) => self.has_blank_fields_as_cells(),
            None => self.has_spaces_as_cells(),
        };
        if !keeps_spaces {
            self.rows.iter_mut().for_each(|row| row.trailing_spaces = 0);
        }
        // A blank line is a row only between others.
        let mut rows: Vec<_> = self.rows.into_iter().skip_while(|row| row.length() == 0).collect();
        rows.truncate(rows.iter().rposition(|row| row.length() > 0).map_or(0, |last| last + 1));
        let Some(widest) = rows.iter().max_by_key(|row| row.length()) else { return Ok(None) };
        let line = rows.get(MAX_SIDE as usize).unwrap_or(widest).line;
        Ok(Some((checked_size(widest.length(), rows.len(), file, line)?, rows)))
    }
}
