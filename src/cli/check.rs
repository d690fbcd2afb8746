//! `sandsweep check`.

use std::io::{self, Write};

use clap::Args;
use pollster::FutureExt;

use super::{Common, print_json};
use crate::check::{self, Form, Outcome, Report};

#[derive(Args)]
pub struct Flags {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(flags: &Flags, common: &Common, out: &mut impl Write) -> anyhow::Result<()> {
    anyhow::ensure!(
        common.size.is_none() && common.materials.is_none() && common.switches().is_empty(),
        "check has worlds of its own; `sandsweep run SCENE --ticks N --check` tries one of yours"
    );
    let tell = |outcome: &Outcome| {
        if !flags.json {
            // A closed pipe must not keep a difference from the exit status.
            let Outcome { system, trials, .. } = outcome;
            _ = writeln!(out, "{system:12} {}  {trials}", outcome.verdict()).and(out.flush());
        }
        Ok(())
    };
    let report = check::run(&common.gpu()?, common.seed(), Form::BOTH, tell).block_on()?;
    conclude(&report, flags.json, out)
}

pub fn print_summary(report: &Report, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\nFor a report:\n  {}", report.summary().join("\n  "))
}

/// An error unless every system has passed.
pub fn verdict(report: &Report) -> anyhow::Result<()> {
    report.failures().map_or(Ok(()), |failures| Err(anyhow::anyhow!(failures)))
}

fn conclude(report: &Report, as_json: bool, out: &mut impl Write) -> anyhow::Result<()> {
    let printed = if as_json {
        let systems =
            report.outcomes.iter().map(|it| (it.system.into(), it.failure.is_none().into()));
        let json = serde_json::json!({
            "passed": report.has_passed(),
            "adapter": report.adapter.name,
            "systems": serde_json::Map::from_iter(systems),
        });
        print_json(out, &json)
    } else {
        print_summary(report, out).map_err(Into::into)
    };
    verdict(report).and(printed)
}

#[test]
fn a_difference_is_an_error_and_shows_in_both_forms() {
    let outcome = |system, failure: Option<&str>| Outcome {
        system,
        trials: String::new(),
        failure: failure.map(Into::into),
    };
    let outcomes = vec![outcome("flow", None), outcome("heat", Some("cell 3,4"))];
    let adapter = crate::testing::gpu().info.clone();
    let report = Report { adapter, forms: Form::BOTH.into(), outcomes };
    let [text, json] = [false, true].map(|as_json| {
        let mut out = Vec::new();
        assert_eq!(conclude(&report, as_json, &mut out).unwrap_err().to_string(), "heat: cell 3,4");
        String::from_utf8(out).unwrap()
    });
    assert!(text.ends_with("GPU against CPU: FAILED (heat)\n"), "{text}");
    assert!(json.starts_with(r#"{"passed":false,"#), "{json}");
    assert!(json.contains(r#""systems":{"flow":true,"heat":false}"#), "{json}");
}
