//! Finding the examples among a document's other tables and code.

use super::block::Block;
use super::draft::{Draft, NewCase};
use super::table::Table;
use crate::text::letters;
use crate::value::TextError;

const HEADINGS: [&str; 5] = ["입출력예", "입출력예제", "입출력예시", "예제입출력", "예시입출력"];

/// The examples that can be read, and what is wrong with the others.
type Examples = (Draft, Vec<TextError>);

/// The examples in any of their forms. In what the user pasted, the only table will do.
pub fn find(blocks: &[Block], is_pasted: bool) -> Option<Examples> {
    from_table(blocks, is_pasted).or_else(|| from_streams(blocks)).or_else(|| {
        let rows = super::labelled::rows(blocks);
        (!rows.is_empty()).then(|| Table::new(&rows).read())
    })
}

/// The example table: the one under its heading, or else the first that ends in a result column.
fn from_table(blocks: &[Block], is_pasted: bool) -> Option<Examples> {
    let tables = |blocks: &[Block]| -> Vec<Table> {
        let table = |block: &Block| match block {
            Block::Table(rows) => Some(Table::new(rows)),
            _ => None,
        };
        blocks.iter().filter_map(table).collect()
    };
    let is_heading =
        |at: &usize| blocks[*at].prose().is_some_and(|it| HEADINGS.contains(&&*letters(it)));
    let sections = (0..blocks.len())
        .filter(is_heading)
        .flat_map(|at| blocks[at + 1..].split(ends_section).next());
    let section = sections.map(tables).find(|tables| !tables.is_empty());
    let is_headed = section.is_some();
    let mut candidates = section.unwrap_or_else(|| tables(blocks));
    let by_result = candidates.iter().position(Table::ends_in_result);
    if !is_headed && !is_pasted && (by_result.is_none() || from_streams(blocks).is_some()) {
        return None;
    }
    let mut rest = candidates.split_off(by_result.unwrap_or(0)).into_iter();
    let mut table = rest.next()?;
    let others = candidates.len() + rest.filter(|other| !table.absorb(other)).count();
    if others > 0 && !is_headed && by_result.is_none() {
        return None;
    }
    let (mut draft, faults) = table.read();
    if others > 0 && !is_headed && is_pasted {
        let others = crate::text::count(others, "table");
        draft.warnings.push(format!("left out {others} with another header"));
    }
    Some((draft, faults))
}

/// Examples given as blocks of stdin and stdout, each under a label such as `입력 #1`.
pub fn from_streams(blocks: &[Block]) -> Option<Examples> {
    let (mut cases, mut input) = (Vec::new(), None);
    for pair in blocks.windows(2) {
        let (Some(label), Block::Code(code)) = (pair[0].prose().map(letters), &pair[1]) else {
            continue;
        };
        let side = ["예제", "예시", "sample", "example", "복사"]
            .iter()
            .fold(label.replace(|c: char| c.is_ascii_digit(), ""), |rest, word| {
                rest.replace(word, "")
            });
        // A bare `입력` heading opens the description of the format, not an example.
        let is_example = side != label || matches!(pair[0], Block::Line(_));
        match side.as_str() {
            "입력" | "input" if is_example => input = Some(code.clone()),
            // Only the first example may lack an input: that is a problem that has none.
            "출력" | "output"
                if is_example && (input.is_some() || (cases.is_empty() && side != label)) =>
            {
                let input = input.take().unwrap_or_default();
                cases.push(NewCase::example(cases.len(), input, Some(code.clone())));
            }
            _ => {}
        }
    }
    (!cases.is_empty()).then(|| (Draft { cases, ..Draft::default() }, Vec::new()))
}

fn ends_section(block: &Block) -> bool {
    let Some(label) = block.prose().map(letters) else { return false };
    let is_numbered = label.ends_with(|c: char| c.is_ascii_digit());
    (label.starts_with("입출력") && label.ends_with("설명"))
        || (matches!(block, Block::Heading(_)) && !is_numbered)
}
