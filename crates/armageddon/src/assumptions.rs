//! What an answer rests on, in words.

use zeitnot_rules::TimeControl;

use crate::lab::{OPENING_PLIES, RESIGNATION, WITNESS_NODES};
use crate::{Calibration, Question};

/// With fewer openings than this, the answer depends on which they are.
const FEW_OPENINGS: usize = 50;

pub fn list(
    question: &Question,
    budget: &TimeControl,
    calibration: Option<&Calibration>,
    openings: usize,
) -> Vec<String> {
    let mut list =
        vec![format!("{} stands in for two equal players, with {budget} for White's clock.", question.engine)];
    match calibration {
        Some(calibration) => list.extend(of_calibration(calibration, &question.white)),
        None => list.push("That budget was given, and not matched to any players.".to_owned()),
    }
    list.extend(question.assumed.iter().cloned());
    list.push("Less time hurts people as much as fewer nodes hurt the engine, which never loses on time.".to_owned());
    list.push(format!(
        "The engine plays both colours as in an ordinary game, and resigns at {} pawns down. People may draw more or \
         less often than it does, and more draws mean less time for Black.",
        RESIGNATION.score / 100
    ));
    list.push(match openings {
        0 => format!("Each game starts from its own balanced opening of {} moves.", OPENING_PLIES / 2),
        1..FEW_OPENINGS => format!(
            "The games start from the given openings, and with only {openings} the answer holds for those alone."
        ),
        _ => format!("The games start from {openings} given openings, drawn at random."),
    });
    list.push("The interval covers the luck of these games, and none of these assumptions.".to_owned());
    list
}

fn of_calibration(calibration: &Calibration, white: &TimeControl) -> Vec<String> {
    let players = &calibration.players;
    let rated = players.min_elo.map(|least| format!(" rated {least} or more")).unwrap_or_default();
    let interval = match calibration.nodes_low.zip(calibration.nodes_high) {
        Some((low, high)) => format!("95%: {low} to {high}"),
        None => "too few games for an interval".to_owned(),
    };
    let mut list = vec![format!(
        "With {} nodes ({interval}) it plays as well as the players{rated} in {} did at {}. Their {} moves in {} games \
         lose {:.1} centipawns on average, as Zeitnot judges them at {WITNESS_NODES} nodes a move.",
        calibration.nodes,
        players.source,
        players.clock,
        players.gains.moves,
        players.gains.games,
        -players.gains.mean_gain,
    )];
    if players.time_control() != *white {
        list.push(format!(
            "A second is worth as many nodes at {white} as at {}, which is an extrapolation.",
            players.clock
        ));
    }
    list
}
