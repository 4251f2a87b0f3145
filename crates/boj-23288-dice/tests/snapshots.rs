#[test]
fn fixtures_match_their_snapshots() {
    judge_kit::testing::assert_snapshots(env!("CARGO_BIN_EXE_boj-23288-dice"));
}
