#[test]
fn fixtures_match_their_snapshots() {
    judge_kit::testing::assert_snapshots(env!("CARGO_BIN_EXE_programmers-12902-tiling"));
}
