//! The jobs of `zeitnot player` and `zeitnot prepare`, on the library's games.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;
use zeitnot_coach::player::{Example, Settings as Scrutiny};
use zeitnot_report::coach as words;
use zeitnot_workflows::player::{self, Request, USUAL_GAMES, USUAL_NODES};

use super::export::{Export, SectionView};
use crate::app::App;
use crate::board::{BoardView, Side, uci};
use crate::error::Result;
use crate::feed::Sink;
use crate::job::{Work, perform};
use crate::library::filter::Filter;
use crate::opponent::Opponent;

#[derive(Serialize, TS)]
pub struct ProfileView {
    summary: String,
    /// With no weakness, there is one entry that says so, and has the most avoidable mistakes.
    findings: Vec<FindingView>,
    sections: Vec<SectionView>,
    /// A whole HTML page.
    report: String,
    /// The positions to practise, as a set of puzzles in PGN.
    practice: String,
}

#[derive(Serialize, TS)]
struct FindingView {
    title: String,
    text: String,
    examples: Vec<ExampleView>,
}

#[derive(Serialize, TS)]
struct ExampleView {
    game: i64,
    ply: usize,
    title: String,
    text: String,
    board: BoardView,
    /// Each as text, and with its first move in UCI's notation.
    played: [String; 2],
    better: [String; 2],
}

/// The filter names the player.
pub fn profile(app: &Arc<App>, (): &mut (), filter: Filter, sink: &Sink<'_, Work<ProfileView>>) -> Result<()> {
    perform(app, sink, |context| {
        let (export, settings) = (Export::new(app, filter)?, Scrutiny { nodes: USUAL_NODES, unrated: None });
        let profile =
            player::profile(&Request { games: export.games()?, settings, most_analysed: USUAL_GAMES }, context)?;
        let example = |it: &Example| ExampleView {
            game: export.id(it.game.number),
            ply: it.ply,
            title: it.game.title.clone(),
            text: words::example_text(it),
            board: BoardView::playable(&it.position, it.last_move),
            played: [it.played.clone(), uci(it.mistake, &it.position)],
            better: [it.better.clone(), uci(it.line[0], &it.position)],
        };
        let view = |title: &str, text, examples: &[Example]| FindingView {
            title: title.into(),
            text,
            examples: examples.iter().map(example).collect(),
        };
        let findings = profile.findings.iter().map(|it| view(&it.title, words::finding_text(it), &it.examples));
        let none =
            profile.findings.is_empty().then(|| view(words::AVOIDABLE, words::no_finding(&profile), &profile.examples));
        Ok(ProfileView {
            summary: words::profile_summary(&profile),
            findings: findings.chain(none).collect(),
            sections: export.views(words::profile_sections(&profile)),
            report: words::profile_report(&profile),
            practice: profile.practice(),
        })
    })
}

#[derive(Serialize, TS)]
pub struct DossierView {
    summary: String,
    /// For each colour that the player has had.
    colours: Vec<(Side, Vec<SectionView>)>,
    partner: Opponent,
    /// A whole HTML page.
    report: String,
}

/// The filter names the player.
pub fn dossier(app: &Arc<App>, (): &mut (), filter: Filter, sink: &Sink<'_, Work<DossierView>>) -> Result<()> {
    perform(app, sink, |context| {
        let export = Export::new(app, filter)?;
        let dossier = player::dossier(&export.games()?, None, context)?;
        let colours = dossier.colours.iter().map(|it| (it.colour.into(), export.views(words::dossier_sections(it))));
        Ok(DossierView {
            summary: words::dossier_summary(&dossier),
            colours: colours.collect(),
            report: words::dossier_report(&dossier),
            partner: Opponent::Sparring {
                player: dossier.player,
                level: dossier.level,
                pool: dossier.level_pool.into(),
            },
        })
    })
}
