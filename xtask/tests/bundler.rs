mod common;

#[test]
fn each_bundle_behaves_like_its_package() {
    common::case::check_all("tests/cases", true);
}
