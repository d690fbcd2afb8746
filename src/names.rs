//! Matching the names that people type.

/// The form in which names are compared: `Fine Sand`, `fine-sand` and `fine_sand` are one name.
pub fn folded(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// Says that `word` is not a known `what`, and offers the nearest of `known`.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = folded(word).chars().take(64).collect();
    let distance = |name: &&str| strsim::damerau_levenshtein(&typed, &folded(name));
    let shown = word.escape_debug().take(80).collect::<String>();
    match known.into_iter().min_by_key(distance) {
        Some(nearest) => format!("unknown {what} `{shown}`; did you mean `{nearest}`?"),
        None => format!("unknown {what} `{shown}`"),
    }
}

/// The value that `word` names, or a message with the nearest spelling.
pub fn choose<T: Copy>(what: &str, word: &str, options: &[(&str, T)]) -> Result<T, String> {
    let found = options.iter().find(|(name, _)| folded(name) == folded(word));
    found
        .map(|&(_, value)| value)
        .ok_or_else(|| unknown(what, word, options.iter().map(|&(name, _)| name)))
}
