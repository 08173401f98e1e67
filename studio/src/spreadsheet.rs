//! CSV for spreadsheets, in which nobody's text can become a formula.

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Text that a spreadsheet would run gets an apostrophe in front, as does text that already looks guarded.
pub fn guarded(text: &str) -> String {
    if text.trim_start_matches(['\'', ' ']).starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.to_owned() }
}

/// It starts with a byte-order mark, without which some spreadsheets misread names in other scripts.
pub fn write(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::from("\u{feff}"));
    // Writing to memory cannot fail.
    rows.into_iter().for_each(|row| _ = writer.write_record(row));
    writer.into_inner().unwrap_or_default()
}
