//! `--signature` and `--examples`: a function problem, from the two parts of its page.

use crate::function::leetcode::stub::Stub;
use crate::function::leetcode::{SOLUTION_FILE, wrapping};
use crate::function::{AnyOrder, Examples, Signature, parse_signature, starter};
use crate::judge::cases;
use crate::problem::numbered_cases::{CaseText, save_samples};
use crate::programs::function;
use crate::scaffold::Blueprint;
use crate::system::{files, transaction, ui};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

const LEETCODE: &str = "leetcode";
const REFUSAL: &str = "cannot use the signature";

/// Makes the blueprint that of a function solver, from `--signature` and `--examples`.
pub fn apply(
    workspace: &Workspace,
    text: &str,
    examples: Option<&Path>,
    blueprint: &mut Blueprint,
) -> Result<()> {
    ensure!(
        !Path::new(text).is_file(),
        "--signature takes the text itself, as in \"$(cat {text})\""
    );
    let judge = blueprint.judge(workspace);
    let is_stub = Stub::is_stub(text) && judge.takes_rust;
    let (signature, usual_judge) = if is_stub || judge.name == LEETCODE {
        let Stub { signature, source } = Stub::parse(text).context(REFUSAL)?;
        blueprint.files.push(("src/lib.rs", wrapping::library(&signature)));
        blueprint.files.push((SOLUTION_FILE, source));
        (signature, LEETCODE)
    } else {
        let signature = parse_signature(text).context(REFUSAL)?;
        blueprint.files.push(("src/lib.rs", starter::library(&signature)));
        (signature, "programmers")
    };
    blueprint.files.push(("kit/main.rs", starter::kit(&signature)));
    blueprint.settings.function = Some(signature.path());
    blueprint.settings.judge.get_or_insert(usual_judge.to_owned());
    if let Some(file) = examples {
        let examples = read_examples(file, &signature)?;
        report_order(examples.any_order);
        blueprint.settings.any_order = Some(examples.any_order);
        blueprint.samples = samples(&examples);
        blueprint.warnings = examples.warnings;
    }
    Ok(())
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
    let function = function::require(&solver)?;
    let mut examples = read_examples(file, &function.signature)?;
    // What the user has decided stands.
    if solver.settings.any_order.is_some() || solver.settings.checker.is_some() {
        examples.any_order = AnyOrder::No;
    }
    transaction::all_or_nothing(workspace.root(), || {
        if examples.any_order != AnyOrder::No {
            let manifest = solver.manifest_with("any-order = true")?;
            transaction::save(solver.package.manifest_path.as_ref(), manifest.as_bytes())?;
        }
        report_order(examples.any_order);
        examples.warnings.iter().for_each(ui::warn);
        save_samples(workspace, &solver.own_fixtures(), samples(&examples))
    })
}

/// `-` is stdin.
fn read_examples(file: &Path, signature: &Signature) -> Result<Examples> {
    let read = || -> Result<Examples> {
        let bytes = files::read_or_stdin(file, "the examples")?;
        let text = String::from_utf8(cases::plain_text(bytes)).context("save them as UTF-8")?;
        crate::function::read_examples(&text, signature)
    };
    read().with_context(|| {
        format!("cannot read the examples in {}, so nothing was written", file.display())
    })
}

fn samples(examples: &Examples) -> Vec<CaseText> {
    let cases = examples.cases.iter().map(|example| CaseText {
        input: example.input.clone().into(),
        answer: Some(example.answer.clone().into()),
    });
    cases.collect()
}

fn report_order(any_order: AnyOrder) {
    if any_order != AnyOrder::No {
        let meaning =
            "the answer's items may come in any order, while a list among them keeps its own";
        ui::result(ui::GOOD, "Set", format!("any-order = true, as the page says: {meaning}"));
    }
}
