//! Small packages of each format, and what is read from them.

use super::*;
use crate::judge::cases::Expected;
use crate::judge::{NamedFiles, TextRules};
use crate::judge::{Spacing, Tolerance};
use itertools::Itertools;
use tempfile::TempDir;

const KATTIS_CASE: &str = "data/secret/1.in data/secret/1.ans";
const POLYGON: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem><names><name language="russian" value="Сумма"/><name language="english" value="Sum"/></names>
  <judging input-file="sum.in" output-file=""><testset name="tests">
    <time-limit>1500</time-limit><memory-limit>67108864</memory-limit><test-count>2</test-count>
    <input-path-pattern>tests/%03d</input-path-pattern>
    <answer-path-pattern>tests/%03d.a</answer-path-pattern>
  </testset></judging>
  <assets><checker type="testlib"><source path="files/check.py"/></checker></assets>
</problem>"#;
const POLYGON_FILES: &str = "files/check.py tests/001 tests/001.a tests/002 tests/002.a";

fn package(texts: &[(&str, &str)], empty_files: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let empty = empty_files.split_whitespace().map(|name| (name, ""));
    for (name, text) in empty.chain(texts.iter().copied()) {
        crate::system::files::save(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    folder
}

fn names(problem: &Problem) -> String {
    problem.cases.iter().map(|case| &case.name).join(" ")
}

fn refusal(folder: &TempDir) -> String {
    format!("{:#}", read(folder.path()).and_then(Problem::ready).unwrap_err())
}

#[test]
fn only_a_kattis_in_file_is_a_case_and_only_ans_its_answer() {
    let folder = package(
        &[],
        "problem.yaml data/sample/1.in data/sample/1.ans data/sample/1.out data/sample/1.in.download \
         data/sample/2.in.statement data/secret/easy/10.in data/secret/easy/2.in \
         data/secret/easy/2.files/x.in data/invalid_input/3.in attachments/sample.in",
    );
    let problem = read(folder.path()).unwrap();
    assert_eq!(names(&problem), "data/sample/1 data/secret/easy/2 data/secret/easy/10");
    let answer = folder.path().join("data/sample/1.ans");
    assert_eq!(problem.cases[0].expected, Expected::Answer(vec![answer]));
    assert!(problem.strays.is_empty() && problem.warnings.is_empty(), "{problem:?}");
    assert_eq!(problem.cases[1].rules.files, Some(folder.path().join("data/secret/easy/2.files")));
}

#[test]
fn a_kattis_case_has_the_flags_of_the_nearest_group() {
    let folder = package(
        &[
            ("problem.yaml", "\u{feff}validator_flags: case_sensitive\r\n"),
            ("data/testdata.yaml", "output_validator_flags: float_absolute_tolerance 1E-2"),
            (
                "data/secret/b/test_group.yaml",
                "output_validator_args: [float_relative_tolerance, 0.5]",
            ),
            ("data/secret/b/2.yaml", "output_validator_args: []\nargs: [--fast, 1.50]"),
        ],
        "data/secret/a/1.in data/secret/b/1.in data/secret/b/2.in",
    );
    let rules =
        |tolerance| Some(TextRules { spacing: Spacing::Tokens, ignore_case: false, tolerance });
    // The copy that `new` makes, and a part of it, are judged as the whole package is.
    let copy = tempfile::tempdir().unwrap();
    for (source, path) in read(folder.path()).unwrap().parts {
        crate::system::files::copy(&source, &copy.path().join(path)).unwrap();
    }
    let problem = read(&copy.path().join("data/secret")).unwrap();
    assert_eq!(names(&problem), "a/1 b/1 b/2");
    let [outer, group, own] = problem.cases.iter().map(|case| &case.rules).collect_array().unwrap();
    assert_eq!(outer.text, rules(Some(Tolerance { absolute: 0.01, relative: 0.0 })));
    assert_eq!(group.text, rules(Some(Tolerance { absolute: 0.0, relative: 0.5 })));
    assert_eq!((own.text, own.arguments.join(" ")), (rules(None), "--fast 1.50".into()));
}

#[test]
fn a_kattis_time_limit_is_found_where_each_system_keeps_it() {
    for file in [
        ("problem.yaml", "limits:\n  time_limit: 2.3"),
        (".timelimit", "2.3\r\n"),
        ("domjudge-problem.ini", "name = x\rTimeLimit = 2.3\r"),
        ("domjudge-problem.ini", "name = x\ntimelimit='2.3' ; seconds"),
    ] {
        let problem = read(package(&[file], "problem.yaml").path()).unwrap();
        assert_eq!(problem.settings.time_limit_ms, Some(2300), "{file:?}");
    }
}

#[test]
fn keys_of_a_kattis_package_may_be_empty() {
    for value in ["", "~", "null # unused"] {
        let keys = ["name", "type", "limits", "constants", "validator_flags", "author"];
        let text = keys.map(|key| format!("{key}: {value}\n")).concat();
        let group = format!("output_validator_flags: {value}\noutput_validator_args: {value}");
        let folder =
            package(&[("problem.yaml", &text), ("data/testdata.yaml", &group)], KATTIS_CASE);
        assert_eq!(names(&read(folder.path()).unwrap().ready().unwrap()), "data/secret/1");
    }
}

#[test]
fn both_kattis_versions_can_be_interactive_in_several_passes() {
    for (description, validator) in [
        ("validation: custom interactive multi-pass", "output_validators/v/a.c"),
        (
            "problem_format_version: 2025-09\ntype: [interactive, multi-pass]",
            "output_validator/run",
        ),
    ] {
        let problem = read(package(&[("problem.yaml", description)], validator).path()).unwrap();
        assert!(problem.is_interactive() && problem.most_passes == Some(2), "{description}");
    }
}

#[test]
fn what_a_kattis_package_needs_and_xtask_lacks_is_named() {
    for (description, files, cause) in [
        ("type: submit-answer", "", "`type: submit-answer`"),
        ("validation: custom score", "output_validators/v.py", "`validation: score`"),
        ("problem_format_version: 2099-01", "", "2099-01"),
        ("validation: custom", "", "there is none in output_validator/"),
        ("validation: custom", "output_validators/a.py output_validators/b.py", "several programs"),
        ("", "output_validator/Check.java", "holds Check.java"),
        ("", "graders/g.py", "a grader"),
        ("", "include/default/lib.rs", "include/default"),
        ("validator_flags: ignore_order", "", "no flag `ignore_order`"),
        ("validator_flags: float_tolerance", "", "needs a number"),
        ("constants: { e: 1 }\nvalidator_flags: x {{e}}", "output_validator/v.py", "`constants`"),
        ("limits: { memory: lots }", "", "limits.memory: invalid type"),
        ("limits: { time_limit: 0 }", "", "must be from 1"),
        ("limits: [", "", "cannot read"),
        ("just words", "", "expected a table"),
    ] {
        let error =
            refusal(&package(&[("problem.yaml", description)], &format!("{KATTIS_CASE} {files}")));
        assert!(error.contains(cause), "{description}: {error}");
    }
}

#[test]
fn a_polygon_package() {
    let folder = package(&[("problem.xml", POLYGON)], POLYGON_FILES);
    let problem = read(folder.path()).unwrap();
    assert_eq!(names(&problem), "tests/001 tests/002");
    assert_eq!(problem.settings.title.as_deref(), Some("Sum"));
    assert_eq!(problem.settings.time_limit_ms, Some(1500));
    assert_eq!(problem.settings.memory_limit_mb, Some(64));
    assert_eq!(problem.settings.files(), NamedFiles { input: Some("sum.in".into()), output: None });
    let Some(Judging::Checker(checker)) = problem.judging else { panic!("it has a checker") };
    assert_eq!(checker.path(), Some(folder.path().join("files/check.py")));
}

#[test]
fn what_a_polygon_package_needs_and_xtask_lacks_is_named() {
    for (old, new, cause) in [
        ("<test-count>2", "<test-count>3", "lacks the generated test tests/003"),
        ("%03d.a", "%03d.b", "lacks the answer tests/001.b"),
        ("<judging ", "<judging run-count=\"2\" ", "`run-count`"),
        ("</assets>", "<asset name=\"solution\"/></assets>", "a grader"),
        ("tests/%03d<", "../%03d<", "leads out"),
        ("sum.in", "../sum.in", "no folder"),
        ("</problem>", "", "cannot read problem.xml"),
    ] {
        let error =
            refusal(&package(&[("problem.xml", &POLYGON.replace(old, new))], POLYGON_FILES));
        assert!(error.contains(cause), "{new}: {error}");
    }
}

#[test]
fn a_library_checker_problem_needs_its_cases_and_the_common_headers() {
    let info =
        ("math/sum/info.toml", "timelimit = 5.0\n[[tests]]\nname = 'example.in'\nnumber = 2");
    let files = "common/testlib.h math/sum/checker.cpp math/sum/params.h math/sum/gen/a.in \
                 math/sum/in/a.in math/sum/out/a.out";
    let error = read(&package(&[info], files).path().join("math/sum")).unwrap_err();
    assert!(format!("{error:#}").contains("./generate.py -p sum"), "{error:#}");

    let folder = package(&[info], &format!("{files} math/sum/in/b.in math/sum/out/b.out"));
    let problem = read(&folder.path().join("math/sum")).unwrap();
    assert_eq!((names(&problem), problem.settings.time_limit_ms), ("a b".into(), Some(5000)));
    let parts = problem.parts.iter().map(|(_, name)| name.display()).join(" ");
    assert_eq!(parts, "info.toml in out checker.cpp params.h common");
}

#[test]
fn cases_stored_among_the_users_own_do_not_come_twice() {
    let folder =
        package(&[], "mine.in plain/1.in set/problem.yaml set/more/2.in set/data/secret/3.in");
    let cases = |stored: &str, own: &str| {
        let [stored, own] = [stored, own].map(|name| folder.path().join(name));
        names(&of_solver::with_own_cases(&stored, &own).unwrap())
    };
    assert_eq!(cases("plain/../plain", ""), "1 mine set/data/secret/3 set/more/2");
    assert_eq!(cases("set", ""), "data/secret/3 mine plain/1 more/2");
    assert_eq!(cases("set", "set"), "data/secret/3 more/2");
    assert_eq!(cases("absent.yml", "plain"), "1");
}

#[test]
fn what_looks_like_a_case_is_judged_or_named() {
    let files =
        "problem.yaml data/1.in data/Secret/2.in data/secret/3.IN data/secret/4.ans extra/5.in";
    let problem = read(package(&[], files).path()).unwrap().ready().unwrap();
    assert_eq!(names(&problem), "data/1 data/Secret/2");
    for file in ["3.IN", "4.ans", "5.in"] {
        assert!(problem.warnings.concat().contains(file), "{:?}", problem.warnings);
    }
    let folder =
        package(&[("problem.xml", POLYGON)], &format!("{POLYGON_FILES} tests/003 tests/003.a"));
    assert!(read(folder.path()).unwrap().ready().unwrap().warnings[0].ends_with("003"));
}

#[test]
fn time_limits_that_disagree_get_a_warning() {
    let texts = [
        ("problem.yaml", "limits: { time_limit: 2 }"),
        (".timelimit", "2.0"),
        ("domjudge-problem.ini", "timelimit=3"),
    ];
    assert!(read(package(&texts[..2], "").path()).unwrap().warnings.is_empty());
    let problem = read(package(&texts, "").path()).unwrap();
    assert_eq!(problem.settings.time_limit_ms, Some(2000));
    assert!(problem.warnings[0].contains("3000 ms in domjudge-problem.ini"));
}

#[test]
fn one_package_is_found_whatever_lies_around_it() {
    let around = "README.txt __MACOSX/a/problem.yaml docs/notes.pdf x/y/a/problem.yaml x/y/a/old/problem.xml";
    let folder = package(&[], around);
    assert_eq!(find_package(folder.path(), |_| false).unwrap(), folder.path().join("x/y/a"));
    let several = find_package(package(&[], "a/problem.xml b/info.toml").path(), |_| false);
    assert!(several.unwrap_err().to_string().ends_with("a, b"));
}

#[test]
fn a_polygon_checker_gets_the_standard_that_it_was_written_for() {
    for (language, standard) in
        [("cpp.g++11", "gnu++11"), ("cpp.gcc11-64-winlibs-g++20", "gnu++20")]
    {
        let xml = POLYGON.replace("<source ", &format!("<source type=\"{language}\" "));
        let problem = read(package(&[("problem.xml", &xml)], POLYGON_FILES).path()).unwrap();
        assert_eq!(problem.validators()[0].1.build.as_ref().unwrap().standard, standard);
    }
}

#[test]
fn aliases_cannot_fill_the_memory() {
    let doubling = (1..60).map(|n| format!("k{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).join("");
    let folder = package(&[("problem.yaml", &format!("k0: &a0 x\n{doubling}"))], "");
    assert!(refusal(&folder).contains("repetition limit"));
}
