//! Turning a word of any language, with figurines or signs, into a move in English letters.

use zeitnot_rules::San;

use super::glyphs;
use super::tags::is_dash;

/// Longer than any move with its signs.
const LONGEST_WORD: usize = 40;

#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    pub name: &'static str,
    /// King, queen, rook, bishop, knight.
    letters: [&'static str; 5],
}

pub const ENGLISH: &Language = &Language { name: "English", letters: ["K", "Q", "R", "B", "N"] };

/// The Scandinavian and South Slavic languages share German's letters, and Italian has Spanish's.
pub const OTHERS: &[Language] = &[
    Language { name: "German", letters: ["K", "D", "T", "L", "S"] },
    Language { name: "Spanish", letters: ["R", "D", "T", "A", "C"] },
    Language { name: "French", letters: ["R", "D", "T", "F", "C"] },
    Language { name: "Dutch", letters: ["K", "D", "T", "L", "P"] },
    Language { name: "Portuguese", letters: ["R", "D", "T", "B", "C"] },
    Language { name: "Polish", letters: ["K", "H", "W", "G", "S"] },
    Language { name: "Czech", letters: ["K", "D", "V", "S", "J"] },
    Language { name: "Hungarian", letters: ["K", "V", "B", "F", "H"] },
    Language { name: "Romanian", letters: ["R", "D", "T", "N", "C"] },
    Language { name: "Finnish", letters: ["K", "D", "T", "L", "R"] },
    Language { name: "Icelandic", letters: ["K", "D", "H", "B", "R"] },
    Language { name: "Turkish", letters: ["Ş", "V", "K", "F", "A"] },
    Language { name: "Russian", letters: ["Кр", "Ф", "Л", "С", "К"] },
    Language { name: "Ukrainian", letters: ["Кр", "Ф", "Т", "С", "К"] },
];

/// What a word says.
pub enum Meaning {
    Move(San),
    NullMove,
    /// Only signs.
    Nothing,
}

impl Language {
    /// The word's meaning, and the numbers of the signs after it.
    pub fn read(&self, word: &str) -> Option<(Meaning, Vec<u8>)> {
        if word.len() > LONGEST_WORD {
            return None;
        }
        let word: String = word.chars().filter_map(plain_letter).collect();
        if let Some(nags) = glyphs::parse(&word) {
            return Some((Meaning::Nothing, nags));
        }
        // The longest move wins, so that the N of `e8N` promotes. But the + of `e4+-` belongs to the sign.
        let cuts = word.char_indices().map(|(index, letter)| index + letter.len_utf8());
        cuts.rev().filter(|&cut| !word[..cut].ends_with(['+', '#'])).find_map(|cut| {
            let (head, signs) = word.split_at(cut);
            let nags = glyphs::parse(signs)?;
            if matches!(head, "--" | "<>" | "Z0" | "0000" | "@@@@" | "null" | "pass") {
                return Some((Meaning::NullMove, nags));
            }
            let is_novelty = signs.is_empty() && head.ends_with('N') && !head.contains(['1', '8']);
            Some((Meaning::Move(self.translate(head).filter(|_| !is_novelty)?.parse().ok()?), nags))
        })
    }

    fn translate(&self, mut text: &str) -> Option<String> {
        let mut english = String::new();
        while let Some(letter) = text.chars().next() {
            if let Some(role) = self.letters.iter().position(|letters| text.starts_with(letters)) {
                english.push_str(ENGLISH.letters[role]);
                text = &text[self.letters[role].len()..];
                continue;
            }
            english.push(match letter {
                '♔' | '♚' => 'K',
                '♕' | '♛' => 'Q',
                '♖' | '♜' => 'R',
                '♗' | '♝' => 'B',
                '♘' | '♞' => 'N',
                '♙' | '♟' => 'P',
                'K' | 'Q' | 'R' | 'B' | 'N' | 'P' if self != ENGLISH => return None,
                _ => letter,
            });
            text = &text[letter.len_utf8()..];
        }
        Some(english)
    }

    /// Whether the word has a piece letter of this language that English lacks.
    pub fn shows_in(&self, word: &str) -> bool {
        self.letters.iter().any(|letters| !ENGLISH.letters.contains(letters) && word.contains(letters))
    }
}

/// Undoes typesetting, and the Cyrillic letters that pass for Latin ones.
fn plain_letter(letter: char) -> Option<char> {
    Some(match letter {
        '\u{fe0e}' | '\u{fe0f}' => return None,
        '×' | 'х' => 'x',
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'О' => 'O',
        _ if is_dash(letter) => '-',
        _ => letter,
    })
}

/// An English move with any signs after it, such as `Nf3!+/-`.
pub(crate) fn annotated_move(word: &str) -> Option<San> {
    if let (Meaning::Move(san), _) = ENGLISH.read(word)? { Some(san) } else { None }
}

/// Whether the word is a move in some language.
pub fn is_move(word: &str) -> bool {
    let mut languages = [ENGLISH].into_iter().chain(OTHERS.iter().filter(|language| language.shows_in(word)));
    languages.any(|language| matches!(language.read(word), Some((Meaning::Move(_) | Meaning::NullMove, _))))
}
