//! What the judge costs, as ratios to baselines measured in the same run.
//! `cargo bench -- WORD` runs only the rows whose name holds WORD.

mod first_run;
mod harness;
mod native;
mod repository;
mod runtimes;

fn main() {
    let rows: [(&str, fn()); 12] = [
        ("tiny-cases", native::tiny_cases),
        ("scale", native::scale),
        ("large-output", native::large_output),
        ("one-case", native::one_case),
        ("rebuild", native::rebuild),
        ("runtimes", runtimes::judge),
        ("stress", runtimes::stress),
        ("new-java", repository::java),
        ("new-kotlin", repository::kotlin),
        ("new-cpp", repository::cpp),
        ("board", repository::board),
        ("first-run", first_run::first_run),
    ];
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, row) in rows {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            println!("\n{name}");
            row();
        }
    }
}
