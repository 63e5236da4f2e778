//! The time limit that a page states.

use super::block::Block;

/// Without their spaces. Programmers calls its ordinary cases the accuracy test.
const LABELS: [&str; 3] = ["정확성테스트", "시간제한", "제한시간"];

/// In milliseconds, from a line that says only that, such as `정확성 테스트 : 10초`. A time in a
/// sentence may be part of the story.
pub fn stated(blocks: &[Block]) -> Option<u64> {
    blocks.iter().filter_map(Block::prose).flat_map(str::lines).find_map(|line| {
        let line: String = line.split_whitespace().collect();
        let (label, time) = line.trim_start_matches(['-', '*']).split_once(':')?;
        let seconds: f64 = time.strip_suffix('초')?.parse().ok()?;
        (LABELS.contains(&label) && (0.001..=3600.0).contains(&seconds))
            .then(|| (seconds * 1000.0).round() as u64)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_line_of_its_own_states_a_limit() {
        let stated = |page| super::stated(&crate::import::blocks::parse(page));
        assert_eq!(stated("<h5>안내</h5><ul><li>정확성 테스트 : 2.5초</li></ul>"), Some(2500));
        assert_eq!(stated("<p>이 게임의 제한 시간 : 3초</p>"), None);
    }
}
