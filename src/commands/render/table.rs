//! Tables that fit a terminal without breaking an id or an address in two.

use comfy_table::{ColumnConstraint, ContentArrangement, Table, Width, presets};

use super::one_line;

const GAP: u16 = 2;

/// Where even its longest words do not fit `width`, each row becomes a paragraph.
pub fn table(
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
    width: Option<usize>,
) -> String {
    let rows: Vec<Vec<String>> =
        rows.into_iter().map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(&rows);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, GAP)));
    if let Some(width) = width {
        let needs = (0..header.len()).map(|column| {
            let cells = rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(String::as_str)
                .chain([header[column]]);
            cells
                .flat_map(str::split_whitespace)
                .map(|word| word.chars().count())
                .max()
                .unwrap_or(0)
                + usize::from(GAP)
        });
        let needs: Vec<usize> = needs.collect();
        if needs.iter().sum::<usize>() > width {
            return paragraphs(header, &rows);
        }
        table.set_content_arrangement(ContentArrangement::Dynamic).set_width(width as u16);
        table.set_constraints(
            needs
                .into_iter()
                .map(|need| ColumnConstraint::LowerBoundary(Width::Fixed(need as u16))),
        );
    }
    table.trim_fmt()
}

fn paragraphs(header: &[&str], rows: &[Vec<String>]) -> String {
    let indent = header.iter().map(|name| name.len()).max().unwrap_or(0);
    let paragraph = |row: &Vec<String>| {
        let cells = header.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
        cells.map(|(name, cell)| format!("{name:indent$}  {cell}")).collect::<Vec<_>>().join("\n")
    };
    rows.iter().map(paragraph).collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_whole_at_any_width() {
        let at = |width| {
            table(&["ID", "TITLE"], [vec!["sop_force_push".into(), "No force push".into()]], width)
        };
        assert_eq!(at(None), "ID              TITLE\nsop_force_push  No force push");
        assert_eq!(
            at(Some(26)),
            "ID              TITLE\nsop_force_push  No force\n                push"
        );
        assert_eq!(at(Some(22)), "ID     sop_force_push\nTITLE  No force push");
    }
}
