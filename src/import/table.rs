//! An example table as cases and a declaration: one column for each parameter, then the result.

use super::block::Row;
use super::cell::{
    common_type, dotted_thousand, names_result, read_column, value_of, word_among_numbers,
};
use super::draft::{Draft, NewCase};
use crate::model::Diagnostic;
use crate::text::{self, count, identifiers, letters};
use crate::value::{Declaration, Input, TextError, Value, literal};

const COMMENT: [&str; 7] =
    ["설명", "비고", "해설", "comment", "note", "explanation", "description"];
const NUMBERING: [&str; 11] = [
    "",
    "no",
    "case",
    "example",
    "예",
    "예제",
    "예시",
    "번호",
    "예제번호",
    "입출력예",
    "테스트케이스",
];

pub struct Table {
    header: Vec<String>,
    rows: Vec<Row>,
}

impl Table {
    /// `rows` is not empty.
    pub fn new(rows: &[Row]) -> Self {
        let mut rows = rows.to_vec();
        super::quoted::unquote(&mut rows);
        let (first, body) = (&rows[0], &rows[1..]);
        let keys: Vec<String> = first.cells.iter().map(|cell| letters(cell)).collect();
        // One example may be turned on its side, with a row for each parameter.
        if matches!(&keys[..], [name, value] if ["매개변수", "변수명", "parameter"].contains(&&**name) && ["값", "value"].contains(&&**value))
        {
            let column =
                |at: usize| body.iter().filter_map(|row| row.cells.get(at).cloned()).collect();
            return Self {
                header: column(0),
                rows: vec![Row { line: first.line, cells: column(1) }],
            };
        }
        // A selection in a browser easily misses the header.
        if first.cells.iter().any(|cell| value_of(cell.trim()).is_some()) {
            let header = (1..=first.cells.len()).map(|number| format!("arg{number}")).collect();
            return Self { header, rows };
        }
        Self { header: first.cells.clone(), rows: body.to_vec() }
    }

    /// Takes the rows of a table that has the same header, and says whether it did.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let names = |table: &Self| Vec::from_iter(table.header.iter().map(|name| letters(name)));
        let same = names(self) == names(other);
        self.rows.extend(other.rows.iter().filter(|_| same).cloned());
        same
    }

    pub fn ends_in_result(&self) -> bool {
        matches!(self.columns()[..], [_, .., last] if names_result(&self.header[last]))
    }

    /// The columns that hold values, without example numbers and comments.
    fn columns(&self) -> Vec<usize> {
        let last = self.header.len().saturating_sub(1);
        let counts_up = self.rows.iter().enumerate().all(|(index, row)| {
            let digits = |cell: &String| cell.replace(|c: char| !c.is_ascii_digit(), "");
            row.cells.first().map(digits) == Some((index + 1).to_string())
        });
        let is_extra = |&at: &usize| {
            let name = letters(&self.header[at]);
            // `note` could be a parameter, except in the last place.
            let is_comment = COMMENT.contains(&name.as_str()) && (at == last || !name.is_ascii());
            let is_blank = |row: &Row| row.cells.get(at).is_none_or(|cell| cell.trim().is_empty());
            let is_empty = self.header[at].trim().is_empty() && self.rows.iter().all(is_blank);
            last > 1
                && (is_comment
                    || is_empty
                    || (at == 0 && counts_up && NUMBERING.contains(&name.as_str())))
        };
        (0..self.header.len()).filter(|at| !is_extra(at)).collect()
    }

    /// The columns to read, with the result last wherever it stands, and those that follow it
    /// for no known reason.
    fn arranged_columns(&self) -> (Vec<usize>, Vec<usize>) {
        let mut columns = self.columns();
        // A parameter may well be called `answer` or `results`, but never one of these.
        let is_result = |&at: &usize| {
            ["result", "return", "결과", "반환값"].contains(&&*letters(&self.header[at]))
        };
        let mut unused = Vec::new();
        match columns.iter().position(is_result).filter(|_| !self.ends_in_result()) {
            Some(0) => columns.rotate_left(1),
            Some(place) => unused = columns.split_off(place + 1),
            None => {}
        }
        (columns, unused)
    }

    /// The cases in the rows that can be read, and what is wrong with the others.
    pub fn read(&self) -> (Draft, Vec<TextError>) {
        let (columns, unused) = self.arranged_columns();
        let (mut faults, mut whole) = (Vec::new(), Vec::new());
        let mut fault = |index: usize, why: Diagnostic| {
            let message = format!("example {}: {why}", index + 1);
            faults.push(TextError { line: self.rows[index].line, message });
        };
        for (index, Row { cells, .. }) in self.rows.iter().enumerate() {
            if columns.len() < 2 {
                fault(index, "it needs a column for each parameter and one for the result".into());
            } else if cells.len() > self.header.len() || columns.iter().any(|&at| at >= cells.len())
            {
                let (has, needs) = (count(cells.len(), "cell"), self.header.len());
                fault(index, format!("the row has {has}, but the header has {needs}").into());
            } else {
                whole.push(index);
            }
        }
        let cells_at =
            |&at: &usize| whole.iter().map(|&index| self.rows[index].cells[at].as_str()).collect();
        let cells: Vec<Vec<&str>> = columns.iter().map(cells_at).collect();
        let values: Vec<_> = cells.iter().map(|column| read_column(column)).collect();
        let names = self.names(&columns);
        let mut examples: Vec<(usize, Vec<Value>)> = Vec::new();
        for (row, &index) in whole.iter().enumerate() {
            let value =
                |(at, name): (usize, _)| values[at][row].clone().map_err(|it| it.placed(name));
            match names.iter().enumerate().map(value).collect() {
                Ok(example) => examples.push((index, example)),
                Err(why) => fault(index, why),
            }
        }
        faults.sort_by_key(|fault| fault.line);
        let mut draft = draft(&names, &examples);
        if draft.returns.as_ref().is_some_and(|it| !it.leaf().is_text())
            && cells.iter().flatten().any(|cell| cell.contains(literal::is_quote))
        {
            draft.keys.push(("quoted_strings", true.into()));
        }
        draft.warnings.extend(unused.iter().map(|&at| {
            format!("left out the column `{}`, which follows the result", self.header[at].trim())
        }));
        for (column, name) in cells.iter().zip(&names) {
            draft.warnings.extend(dotted_thousand(column).map(|number| {
                let whole = number.replace('.', "");
                format!("read `{number}` in {name} as a fraction; if it is {whole} or text, correct the table")
            }));
            if let Some(word) = word_among_numbers(column).filter(|_| faults.is_empty()) {
                let word = text::cut(word, 40);
                draft
                    .warnings
                    .push(format!("read every {name} as a string, since `{word}` is not a number"));
            }
        }
        (draft, faults)
    }

    /// Distinct names: `cacheSize` for a header such as `캐시 크기(cacheSize)`.
    fn names(&self, columns: &[usize]) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for (index, &at) in columns.iter().enumerate() {
            let words = |text| identifiers(text).collect::<Vec<_>>().join("_");
            let spellings: Vec<String> = self.header[at]
                .split(['(', ')'])
                .map(words)
                .filter(|name| !name.is_empty())
                .collect();
            let name = spellings.iter().find(|name| name.is_ascii()).or(spellings.first());
            let mut name = name.map_or_else(|| format!("arg{}", index + 1), |name| text::nfc(name));
            while names.contains(&name) {
                name += &(index + 1).to_string();
            }
            names.push(name);
        }
        names
    }
}

/// Each example has a value for each name, and the last is the result.
fn draft(names: &[String], examples: &[(usize, Vec<Value>)]) -> Draft {
    let Some((_, parameters)) = names.split_last() else { return Draft::default() };
    let last = parameters.len();
    let type_of = |at: usize| common_type(examples.iter().map(|(_, values)| &values[at]));
    let input = |(at, name): (usize, &String)| Some(Input::new(name.as_str(), type_of(at)?));
    let inputs: Option<Vec<Input>> = parameters.iter().enumerate().map(input).collect();
    let lines =
        |values: &[Value]| values.iter().map(|value| format!("{value}\n")).collect::<String>();
    let case = |(index, values): &(usize, Vec<Value>)| {
        NewCase::example(*index, lines(&values[..last]), Some(lines(&values[last..])))
    };
    Draft {
        name: super::folder_name(&parameters.join("-")),
        name_is_vague: true,
        returns: type_of(last),
        keys: vec![("guessed_types", true.into())],
        declaration: inputs.map(|inputs| Declaration { inputs }),
        cases: examples.iter().map(case).collect(),
        ..Draft::default()
    }
}
