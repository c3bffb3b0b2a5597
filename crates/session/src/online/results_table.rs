//! A tournament's results as CSV.

use set3d_protocol::tournament::TournamentState;

/// The standings, with the byte order mark by which spreadsheets know UTF-8.
pub fn results_csv(tournament: &TournamentState) -> String {
    let rows = tournament.standings().map(|(place, it)| {
        format!(
            "{place},{},{},{},{},{}\r\n",
            text_cell(&it.name),
            it.points,
            it.wins,
            it.sets,
            it.deals
        )
    });
    String::from_iter(
        ["\u{feff}place,name,points,wins,sets,deals\r\n".into()].into_iter().chain(rows),
    )
}

/// Quotes a text, with an apostrophe before anything that a spreadsheet would take for the start of a
/// formula. Where the separator is a semicolon, a cell can also start after one.
pub fn text_cell(text: &str) -> String {
    let starts_formula = |part: &str| {
        part.trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let parts = text
        .split(';')
        .map(|part| format!("{}{part}", if starts_formula(part) { "'" } else { "" }));
    format!("\"{}\"", Vec::from_iter(parts).join(";").replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::text_cell;

    #[test]
    fn a_name_is_never_a_formula() {
        for (name, cell) in [
            ("Ана-Ω", r#""Ана-Ω""#),
            ("=1+1", r#""'=1+1""#),
            ("@SUM(A1)", r#""'@SUM(A1)""#),
            ("-2", r#""'-2""#),
            ("+2", r#""'+2""#),
            ("＝1", r#""'＝1""#),
            (r#"a",=1"#, r#""a"",=1""#),
            ("a;=1", r#""a;'=1""#),
        ] {
            assert_eq!(text_cell(name), cell);
        }
    }
}
