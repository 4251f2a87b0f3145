//! `--signature` and `--examples`: a function problem, from the two parts of its page.

use crate::function::leetcode::stub::Stub;
use crate::function::leetcode::{SOLUTION_FILE, wrapping};
use crate::function::{AnyOrder, Examples, Form, Signature, parse_signature, starter};
use crate::judge::cases;
use crate::problem::numbered_cases::{CaseText, save_samples};
use crate::programs::function;
use crate::scaffold::Blueprint;
use crate::system::{transaction, ui};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use std::io::{IsTerminal, Read};
use std::path::Path;

const LEETCODE: &str = "leetcode";

/// Makes the blueprint that of a function solver, from the text given to `--signature`.
pub fn apply(workspace: &Workspace, text: &str, blueprint: &mut Blueprint) -> Result<Signature> {
    ensure!(!Path::new(text).is_file(), "it takes the text itself, as in \"$(cat {text})\"");
    let judge = blueprint.metadata.judge;
    let is_stub = Stub::is_stub(text) && judge.is_none_or(|judge| judge.takes_rust);
    let (signature, usual_judge) = if is_stub || judge.is_some_and(|judge| judge.name == LEETCODE) {
        let Stub { signature, source } = Stub::parse(text)?;
        blueprint.files.push(("src/lib.rs", wrapping::library(&signature)));
        blueprint.files.push((SOLUTION_FILE, source));
        (signature, LEETCODE)
    } else {
        let signature = parse_signature(text)?;
        blueprint.files.push(("src/lib.rs", starter::library(&signature)));
        (signature, "programmers")
    };
    blueprint.files.push(("kit/main.rs", starter::kit(&signature)));
    blueprint.metadata.function = Some(signature.path());
    blueprint.metadata.judge.get_or_insert(workspace.judges.named(usual_judge)?);
    Ok(signature)
}

/// A solver that reads stdin would be of no use there.
pub fn warn_if_for_leetcode(blueprint: &Blueprint) {
    if blueprint.metadata.judge.is_some_and(|judge| judge.name == LEETCODE) {
        ui::warn(
            "LeetCode calls a function; make the solver with its editor's text as --signature \
             instead: see docs/leetcode.md",
        );
    }
}

pub fn add_examples_to_existing(
    workspace: &Workspace,
    names: &[String],
    file: &Path,
) -> Result<()> {
    let [name] = names else { bail!("--examples takes one solver, so give one name") };
    let solver = workspace
        .choose_one(Some(name))
        .context("--examples needs a solver that exists, or --signature to make one")?;
    let function = function::require(workspace, &solver)?;
    let mut examples = read_examples(file, &function.signature)?;
    // What the user has decided stands.
    if solver.settings.any_order.is_some() || solver.settings.checker.is_some() {
        examples.any_order = AnyOrder::No;
    }
    transaction::all_or_nothing(workspace.root(), || {
        if examples.any_order != AnyOrder::No {
            let setting = format!("any-order = {}", examples.any_order.toml());
            let manifest = solver.manifest_with(&setting)?;
            transaction::save(solver.package.manifest_path.as_ref(), manifest.as_bytes())?;
        }
        save_examples(workspace, solver.name(), examples)
    })
}

/// `-` is stdin.
pub fn read_examples(file: &Path, signature: &Signature) -> Result<Examples> {
    let read = || -> Result<Examples> {
        let mut bytes = Vec::new();
        if file != Path::new("-") {
            bytes = std::fs::read(file)?;
        } else {
            if std::io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                ui::status("Reading", format!("the examples; paste them, then press {end}"));
            }
            std::io::stdin().read_to_end(&mut bytes)?;
        }
        let text = String::from_utf8(cases::plain_text(bytes)).context("save them as UTF-8")?;
        Examples::read(&text, signature)
    };
    read().with_context(|| {
        format!("cannot read the examples in {}, so nothing was written", file.display())
    })
}

pub fn save_examples(workspace: &Workspace, solver_name: &str, examples: Examples) -> Result<()> {
    let samples = examples.cases.into_iter().map(|example| CaseText {
        input: example.input.into(),
        answer: Some(example.answer.into()),
    });
    save_samples(workspace, &workspace.fixtures(solver_name), samples)?;
    if examples.any_order != AnyOrder::No {
        let (value, meaning) = (examples.any_order.toml(), examples.any_order.meaning());
        ui::result(ui::GOOD, "Set", format!("any-order = {value}, as the page says: {meaning}"));
    }
    examples.warnings.into_iter().for_each(ui::warn);
    Ok(())
}

pub fn next_steps(blueprint: &Blueprint, signature: &Signature, examples: Option<&Path>) {
    let (Blueprint { name, place, .. }, xtask) = (blueprint, ui::xtask());
    let (file, source) = match signature.form {
        Form::Free => ("src/lib.rs", "the table of examples"),
        _ => (SOLUTION_FILE, "the page's text"),
    };
    ui::result(ui::GOOD, "Next", format!("write the solution in crates/{place}/{file}"));
    if examples.is_none() {
        ui::details(&format!("paste {source} into `{xtask} new {name} --examples -`"));
    }
    ui::details(&format!("run `{xtask} test {name}`"));
}
