//! The text that people type: matching its names, and showing it again.

/// A message lists at most this many choices.
const MOST_LISTED: usize = 60;

/// The form in which names are compared: `Fine Sand`, `fine-sand` and `fine_sand` are one name.
pub fn folded(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// With each run of spaces and line breaks as one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The form in which symbols are compared.
pub fn caseless(symbol: char) -> String {
    symbol.to_lowercase().collect()
}

/// `text` with its control characters spelt out, so that a terminal shows them and obeys none.
pub fn printable(text: &str) -> String {
    let spelt = |it: char| if it.is_control() { it.escape_debug().to_string() } else { it.into() };
    text.chars().map(spelt).collect()
}

/// CRLF, a lone CR, and the CR CR LF that converting twice leaves are each one line end.
pub fn with_unix_line_ends(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(|line| line.trim_end_matches('\r')).collect();
    lines.join("\n").replace('\r', "\n")
}

/// The one of `known` that `word` is a slip for: at most one letter in three is wrong.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = folded(word).chars().take(64).collect();
    let length = typed.chars().count();
    let distances =
        known.into_iter().map(|name| (strsim::damerau_levenshtein(&typed, &folded(name)), name));
    let (distance, name) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance < length && distance <= (length / 3).max(1)).then_some(name)
}

/// Says that `word` is not a known `what`, and offers what is close or else all that is `known`.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let shown: String = printable(word).chars().take(80).collect();
    let advice = match nearest(word, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.len() > MOST_LISTED => {
            let (first, rest) = known.split_at(MOST_LISTED);
            format!("the choices are {} and {} more", first.join(", "), rest.len())
        }
        None => format!("the choices are {}", known.join(", ")),
    };
    format!("unknown {what} `{shown}`; {advice}")
}

/// The value that `word` names, or a message that helps to find one.
pub fn choose<T: Copy>(what: &str, word: &str, options: &[(&str, T)]) -> Result<T, String> {
    let found = options.iter().find(|(name, _)| folded(name) == folded(word));
    found
        .map(|&(_, value)| value)
        .ok_or_else(|| unknown(what, word, options.iter().map(|&(name, _)| name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slip_gets_a_suggestion() {
        let known = ["corner_rule", "solid", "dam", "color", "rain"];
        for (word, meant) in [("colour", "color"), ("RIAN", "rain"), ("corner rul", "corner_rule")]
        {
            assert!(unknown("key", word, known).ends_with(&format!("did you mean `{meant}`?")));
        }
        for word in ["temperature", "fluid", "-", "", "d"] {
            let list = "the choices are corner_rule, solid, dam, color, rain";
            assert_eq!(unknown("key", word, known), format!("unknown key `{word}`; {list}"));
        }
        assert!(unknown("key", "other", ["a"; 70]).ends_with("a, a and 10 more"));
    }
}
