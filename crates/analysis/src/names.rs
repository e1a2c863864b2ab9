//! Tells when two spellings are one player's name.

use zeitnot_formats::pgn::Tags;
use zeitnot_rules::Color;

const SUGGESTIONS: usize = 5;

/// A side's name, or a stand-in that keeps two unnamed sides apart.
pub fn player_name(tags: &Tags, side: Color) -> &str {
    tags.player(side).unwrap_or(side.pick("Unnamed White", "Unnamed Black"))
}

/// The same for spellings that differ only in case, accents, commas and spacing.
pub fn name_key(name: &str) -> String {
    let mut plain = String::new();
    for letter in name.chars() {
        match letter {
            '\u{300}'..='\u{36f}' => {}
            // Only Latin letters: in other scripts, different names can share one transcription.
            '\u{80}'..='\u{2ff}' | '\u{1e00}'..='\u{1eff}' => plain += deunicode::deunicode_char(letter).unwrap_or("?"),
            ',' => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    plain.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether the name has each word of `wanted`: `Tal` finds `Tal, Mihail`, and not `Talbot`.
pub fn has_words(name: &str, wanted: &str) -> bool {
    Words::of(name).include(&Words::of(wanted))
}

/// A name's words in plain letters, for when it is to be compared many times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words(Box<str>);

impl Words {
    pub fn of(name: &str) -> Words {
        Words(name_key(&name.replace('.', " ")).into())
    }

    pub fn include(&self, wanted: &Words) -> bool {
        wanted.0.split(' ').all(|word| self.0.contains(word) && self.0.split(' ').any(|known| known == word))
    }

    /// Whether one name could be the other with words cut short or left off: `Tal, M.` and `Tal, Mihail`.
    pub fn may_be(&self, other: &Words) -> bool {
        self.0.split(' ').zip(other.0.split(' ')).all(|(one, other)| one.starts_with(other) || other.starts_with(one))
    }
}

/// What to say when none of the `names` is the one that was asked for.
pub fn no_such_player<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> String {
    let nearest: String = nearest_names(wanted, names).iter().map(|name| format!("\n  {name}")).collect();
    let hint = if nearest.is_empty() { "" } else { "; the nearest names are:" };
    format!("no player is named {wanted:?}{hint}{nearest}")
}

/// The few names that are most like `wanted`, the nearest first.
fn nearest_names<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let wanted = name_key(wanted);
    let likeness = |name: &str| {
        let key = name_key(name);
        // Word by word, since people give a surname alone, or put it last. Unrelated words are half alike, so the
        // power leaves only near matches.
        let best = |word| key.split(' ').map(|other| strsim::jaro_winkler(word, other)).fold(0.0, f64::max);
        wanted.split(' ').map(|word| best(word).powi(4)).sum::<f64>()
    };
    let mut ranked: Vec<_> = names.map(|name| (likeness(name), name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(SUGGESTIONS).map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_spacing_do_not_count() {
        for name in ["Réti, Richard", "RETI,RICHARD", " re\u{301}ti ,  richard"] {
            assert_eq!(name_key(name), "reti richard");
        }
        assert_eq!(name_key("Løvås, Michał"), name_key("Lovas,Michal"));
        assert_ne!(name_key("李明"), name_key("黎明"));
    }

    #[test]
    fn a_part_of_a_name_is_made_of_its_whole_words() {
        assert!(has_words("Réti, Richard", "reti") && has_words("Tal, M.", "M Tal"));
        assert!(!has_words("Talbot", "Tal") && !has_words("Tal, M.", "Tal, Mihail"));
    }

    #[test]
    fn the_nearest_name_comes_first() {
        let names = ["Mikhalevski, Victor", "Tal, Mihail", "Taimanov, Mark"];
        assert_eq!(
            ["Mikhail Tal", "tal", "Tajmanov"].map(|name| nearest_names(name, names.into_iter())[0]),
            [names[1], names[1], names[2]]
        );
    }
}
