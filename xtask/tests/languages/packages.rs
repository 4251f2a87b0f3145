//! Packages with validators of their own.

use crate::common::scratch::Scratch;

/// Asks for a second pass on what the solver said, and then wants the answer.
const TWO_PASSES: &str = r#"#include <stdio.h>
#include <string.h>
int main(int count, char **words) {
    char input[99], answer[99], said[99], path[4096];
    fscanf(fopen(words[1], "r"), "%s", input);
    fscanf(fopen(words[2], "r"), "%s", answer);
    scanf("%s", said);
    int new = strcmp(input, "again") != 0;
    sprintf(path, "%s%s", words[3], new ? "nextpass.in" : "teammessage.txt");
    fprintf(fopen(path, "w"), new ? "again %s" : "heard %s", said);
    return new || count > 4 || !strcmp(said, answer) ? 42 : 43;
}"#;

const LAST_WORD: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}!", input.split_whitespace().last().unwrap());
}"#;

pub fn a_kattis_package_with_two_passes_and_a_flag_for_one_group() {
    let (scratch, name) = (Scratch::new(), "two-passes");
    scratch
        .write("package/problem.yaml", "type: multi-pass\nlimits: { time_limit: 1.5, memory: 99 }");
    scratch.write("package/output_validator/validate.c", TWO_PASSES);
    scratch.write("package/data/secret/lax/test_group.yaml", "output_validator_args: [any]");
    for (case, answer) in [("sample/1", "a!!"), ("secret/lax/2", "a!"), ("secret/strict/3", "a!")] {
        scratch.write(&format!("package/data/{case}.in"), "a");
        scratch.write(&format!("package/data/{case}.ans"), answer);
    }
    scratch.write("solution.rs", LAST_WORD);
    let new = ["new", name, "--package", "package", "--from", "solution.rs"];
    scratch.xtask(&new).expect(0, &["Found 3 cases"]);
    let manifest = scratch.read("crates/two-passes/Cargo.toml");
    assert!(manifest.contains("time-limit-ms = 1500\nmemory-limit-mb = 99\n"), "{manifest}");
    std::fs::remove_dir_all(scratch.path("package")).unwrap();
    scratch.solver(name, "", LAST_WORD);
    scratch.case(name, "mine", "b", "b!!");

    let verdicts =
        ["AC data/sample/1", "AC data/secret/lax/2", "WA data/secret/strict/3", "AC mine"];
    let details = ["1500 ms and 99 MiB", "heard b!!", "heard a!!\nthat was in pass 2"];
    scratch.xtask(&["test", name, "--bundles-only"]).expect(1, &verdicts).expect(1, &details);

    // Only the package's validator asks for the second pass.
    scratch.write("more/other.in", "c");
    scratch.write("more/other.out", "c!!");
    scratch.xtask(&["test", name, "--fixtures", "more"]).expect(0, &["AC other"]);

    if cfg!(unix) {
        scratch.write("fixtures/two-passes/output_validator/build", "echo 'exit 42' > run\r\n");
        scratch.xtask(&["test", name, "--bundles-only"]).expect(0, &["4 passed"]);
    }
}

pub fn a_kattis_validator_is_built_and_run_as_on_kattis() {
    let (scratch, name) = (Scratch::new(), "as-on-kattis");
    scratch.solver(name, "", "fn main() {}");
    scratch.write("package/problem.yaml", "validation: custom");
    scratch.write("package/data/secret/1.in", "");
    scratch.write("package/data/secret/1.ans", "");
    let arguments = ["test", name, "--fixtures", "package"];
    // Only Python 3 would accept.
    let python = "#!/usr/bin/env python2\nimport sys\nsys.exit(42 if 1 / 2 else 43)";
    scratch.write("package/output_validators/v/check.py", python);
    scratch.xtask(&arguments).expect(1, &[]);

    let cpp =
        "#ifdef ONLINE_JUDGE\n#error\n#endif\nint main() { typeof(1) status = 42; return status; }";
    scratch.write("package/output_validators/v/check.cpp", cpp);
    scratch.xtask(&arguments).expect(0, &["AC data/secret/1"]);
}
