//! Polygon's packages, which `problem.xml` describes.

use super::archive::inside;
use super::description::{Judging, PackageBuild, Problem, ValidatorSource};
use super::package::{Format, read_text};
use crate::judge::Protocol;
use crate::judge::cases::{self, Case, Expected};
use anyhow::{Context, Result, ensure};
use roxmltree::{Document, Node};
use std::path::Path;

pub const FORMAT: Format = Format {
    name: "Polygon package",
    marks: &["problem.xml"],
    cases: "tests",
    no_cases: &["files/*", "scripts/*", "solutions/*", "statements/*", "stresses/*"],
    read,
};

const FULL_PACKAGE: &str = "download the full package, for Linux or Windows, or run its doall.sh";

fn read(root: &Path) -> Result<Problem> {
    let text = read_text(&root.join("problem.xml"))?;
    let document = Document::parse(&text).context("cannot read problem.xml")?;
    let top = document.root_element();
    refuse_unsupported(top)?;
    let mut problem = Problem::default();
    problem.settings.title = title(top);
    problem.add_parts(root, &["problem.xml", "files"]);

    problem.judging =
        judging(root, top, &mut problem).unwrap_or_else(|cause| Some(Judging::Unavailable(cause)));
    let asks_for_group =
        matches!(&problem.judging, Some(Judging::Checker(checker)) if asks_for_group(checker));
    let Some(judging) = child(top, "judging") else {
        // With no list of tests, there are only those that lie here.
        problem.add_parts(root, &["tests"]);
        problem.cases = cases::find(&root.join("tests"))?.cases;
        problem.cases.iter_mut().for_each(|case| case.name.insert_str(0, "tests/"));
        return Ok(problem);
    };
    let file = |key| {
        let name = judging.attribute(key).filter(|name| !["", "stdin", "stdout"].contains(name));
        name.map(String::from)
    };
    problem.settings.input_file = file("input-file");
    problem.settings.output_file = file("output-file");
    for testset in children(judging, "testset") {
        add_testset(root, testset, asks_for_group, &mut problem)?;
    }
    if judging.descendants().any(|node| node.has_attribute("points")) {
        problem
            .warnings
            .push("the tests have points: each gets a verdict, and none are added up".into());
    }
    Ok(problem)
}

fn refuse_unsupported(top: Node) -> Result<()> {
    let runs = child(top, "judging").and_then(|judging| judging.attribute("run-count"));
    ensure!(
        runs.is_none_or(|count| count == "1"),
        "it runs a solution several times (`run-count`), which xtask can do only for a Kattis package"
    );
    let is_grader =
        |node: Node| node.has_tag_name("asset") && node.attribute("name") == Some("solution");
    ensure!(
        !top.descendants().any(is_grader),
        "it has a grader, which is compiled with each solution, and xtask cannot use that"
    );
    Ok(())
}

/// The English one, if it has several.
fn title(top: Node) -> Option<String> {
    let names = children(child(top, "names")?, "name");
    let name = names.min_by_key(|name| name.attribute("language") != Some("english"))?;
    name.attribute("value").map(String::from)
}

fn judging(root: &Path, top: Node, problem: &mut Problem) -> Result<Option<Judging>> {
    let checker = validator(root, top, "checker", problem)?;
    Ok(Judging::by_validators(validator(root, top, "interactor", problem)?, checker))
}

fn validator(
    root: &Path,
    top: Node,
    role: &str,
    problem: &mut Problem,
) -> Result<Option<ValidatorSource>> {
    let Some(node) = child(top, "assets").and_then(|assets| child(assets, role)) else {
        return Ok(None);
    };
    let kind = node.attribute("type").unwrap_or("testlib");
    ensure!(kind == "testlib", "its {role} is of the type `{kind}`, and xtask knows only testlib");
    let language = child(node, "source").and_then(|source| source.attribute("type"));
    let language = language.unwrap_or_default();
    let is_python_2 = language.starts_with("python") && language.ends_with('2');
    ensure!(!is_python_2, "its {role} is in Python 2, which xtask does not run");
    let mut paths =
        ["source", "copy"].into_iter().filter_map(|tag| child(node, tag)?.attribute("path"));
    let path = paths.find(|path| root.join(path).is_file());
    let path = inside(path.with_context(|| format!("the source of its {role} is missing"))?)?;
    problem.add_parts(root, &[&path]);
    let (standard, include) = (cpp_standard(language), vec![root.join("files")]);
    let build = PackageBuild { standard, defines_online_judge: true, include };
    ValidatorSource::in_package(&root.join(path), Protocol::Testlib, build).map(Some)
}

/// `language` is such as `cpp.g++17` or `cpp.gcc14-64-msys2-g++23`.
fn cpp_standard(language: &str) -> String {
    match language.rsplit_once("g++").map(|(_, year)| year) {
        // Older compilers know it only by this name.
        Some("23") => "gnu++2b".into(),
        // Today's testlib.h needs more than the C++03 of a bare `cpp.g++`.
        Some("") => "gnu++11".into(),
        year => format!("gnu++{}", year.unwrap_or("20")),
    }
}

/// Only a newer testlib has these calls. An older one would take their flags for a report file.
fn asks_for_group(checker: &ValidatorSource) -> bool {
    let text = checker.path().and_then(|path| read_text(&path).ok()).unwrap_or_default();
    text.contains("checker.group()") || text.contains("checker.testset()")
}

fn add_testset(root: &Path, testset: Node, with_group: bool, problem: &mut Problem) -> Result<()> {
    let name = testset.attribute("name").unwrap_or("tests");
    let text = |tag| child(testset, tag).and_then(|node| node.text()).map(str::trim);
    let number = |tag| {
        let number = text(tag).map(|text| text.parse::<u64>());
        number.transpose().with_context(|| format!("<{tag}> holds no whole number"))
    };
    let limits = (number("time-limit")?, number("memory-limit")?.map(|bytes| bytes >> 20));
    let settings = &mut problem.settings;
    ensure!(
        problem.cases.is_empty() || limits == (settings.time_limit_ms, settings.memory_limit_mb),
        "its testset `{name}` has limits of its own, and xtask has one pair for a problem"
    );
    (settings.time_limit_ms, settings.memory_limit_mb) = limits;

    let tests: Vec<Node> = testset.descendants().filter(|node| node.has_tag_name("test")).collect();
    let inputs = text("input-path-pattern").map_or(format!("{name}/%02d"), String::from);
    let answers = text("answer-path-pattern").map_or(format!("{inputs}.a"), String::from);
    for index in 1..=number("test-count")?.map_or(tests.len(), |count| count as usize) {
        let (input, answer) = (fill(&inputs, index)?, fill(&answers, index)?);
        let (input_path, answer_path) = (root.join(inside(&input)?), root.join(inside(&answer)?));
        ensure!(input_path.is_file(), "it lacks the generated test {input}; {FULL_PACKAGE}");
        let expected = Expected::from(Some(answer_path).filter(|path| path.is_file()));
        let is_complete = expected != Expected::Missing || problem.is_interactive();
        ensure!(is_complete, "it lacks the answer {answer}; {FULL_PACKAGE}");
        problem.add_parts(root, &[&input, &answer]);
        let mut case = Case::new(input, input_path, expected);
        if with_group {
            let group = tests.get(index - 1).and_then(|test| test.attribute("group"));
            let flags = ["--testset", name, "--group", group.unwrap_or_default()];
            case.rules.validator_flags = Some(flags.map(String::from).into());
        }
        problem.cases.push(case);
    }
    Ok(())
}

/// Such as `tests/%02d`.
fn fill(pattern: &str, number: usize) -> Result<String> {
    let filled = || {
        let (before, rest) = pattern.split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
        Some(format!("{before}{number:0width$}{after}"))
    };
    filled().with_context(|| format!("the pattern `{pattern}` has no place for a test's number"))
}

fn child<'a>(parent: Node<'a, 'a>, tag: &str) -> Option<Node<'a, 'a>> {
    parent.children().find(|node| node.has_tag_name(tag))
}

fn children<'a>(parent: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |node| node.has_tag_name(tag))
}
