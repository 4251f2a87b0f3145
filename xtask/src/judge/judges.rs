//! All the judges that a workspace knows: ours, with its own changes and additions.

use super::profile::Profile;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::Value;

const BUILT_IN: &str = include_str!("judges.toml");

#[derive(Debug)]
pub struct Judges {
    /// Of two that fit a name or a host equally well the later wins, so the user's come last.
    profiles: Vec<Profile>,
}

impl Judges {
    /// `own` is `[workspace.metadata.judges]`, or null.
    pub fn new(own: &Value) -> Result<Self> {
        let mut judges = Self { profiles: Vec::new() };
        judges.apply(toml::from_str(BUILT_IN)?)?;
        if !own.is_null() {
            judges.apply(own.clone())?;
        }
        Ok(judges)
    }

    #[cfg(test)]
    pub fn built_in() -> Self {
        Self::new(&Value::Null).unwrap()
    }

    fn apply(&mut self, tables: Value) -> Result<()> {
        let tables: &'static Value = Box::leak(Box::new(tables));
        let tables = tables.as_object().context("[workspace.metadata.judges] must be a table")?;
        for (name, table) in tables {
            ensure!(
                name.starts_with(|first: char| first.is_ascii_lowercase())
                    && name.chars().all(|next| matches!(next, 'a'..='z' | '0'..='9' | '-' | '_')),
                "{name:?} cannot be a judge's name; use a-z, 0-9, `-` and `_`, with a letter first"
            );
            let known = self.profiles.iter().position(|profile| profile.name == name);
            let mut profile =
                known.map_or(Profile::named(name), |index| self.profiles.remove(index));
            profile
                .apply(table)
                .with_context(|| format!("in [workspace.metadata.judges.{name}]"))?;
            self.profiles.push(profile);
        }
        Ok(())
    }

    pub fn named(&self, name: &str) -> Result<Profile> {
        let found = self.profiles.iter().find(|profile| profile.name == name);
        found.copied().with_context(|| {
            let names = self.profiles.iter().map(|profile| profile.name).sorted().join(", ");
            format!(
                "there is no judge `{name}`; choose one of {names}, \
                 or define it as [workspace.metadata.judges.{name}]"
            )
        })
    }

    /// From a name such as `boj-1000` or `abc300-a`.
    pub fn for_package(&self, name: &str) -> Option<Profile> {
        let begins = |prefix: &&&str| {
            name.strip_prefix(**prefix)
                .is_some_and(|rest| rest.starts_with(|next: char| !next.is_alphabetic()))
        };
        self.best_fit(|profile| {
            let prefixes = profile.prefixes.iter().chain([&profile.name]);
            prefixes.filter(begins).map(|prefix| prefix.len()).max()
        })
    }

    /// `host` is in lower case, and may end in a port. A judge has all that lies below its hosts.
    pub fn for_host(&self, host: &str) -> Option<Profile> {
        let without_port = host.rsplit_once(':').map_or(host, |(name, _)| name);
        let holds = |domain: &&&str| {
            let domain = domain.to_lowercase();
            let mut above =
                [host, without_port].into_iter().flat_map(|it| it.strip_suffix(&domain));
            above.any(|rest| rest.is_empty() || rest.ends_with('.'))
        };
        self.best_fit(|profile| profile.hosts.iter().filter(holds).map(|domain| domain.len()).max())
    }

    fn best_fit(&self, matched_length: impl Fn(&Profile) -> Option<usize>) -> Option<Profile> {
        let fitting = self.profiles.iter().filter(|profile| matched_length(profile).is_some());
        fitting.max_by_key(|profile| matched_length(profile)).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judges(tables: &str) -> Result<Judges> {
        Judges::new(&toml::from_str(tables).unwrap())
    }

    #[test]
    fn a_table_changes_only_the_keys_that_it_has() {
        let tables = "[codeforces]\nrust = '1.90.1'\nflags = ['-C', 'opt-level=2', '--cfg', 'x']";
        let judge = judges(tables).unwrap().named("codeforces").unwrap();
        assert_eq!(judge.rust_version.unwrap().to_string(), "1.90");
        assert_eq!((judge.flags, judge.cfgs), (&["-C", "opt-level=2"][..], &["x"][..]));
        assert_eq!((judge.source_limit, judge.stack), (Some(64_000), Some(256 << 20)));
    }

    #[test]
    fn the_published_limits_are_built_in() {
        let judge = |name| Judges::built_in().named(name).unwrap();
        assert_eq!(judge("codechef").source_limit, Some(50_000));
        assert_eq!(judge("kattis").source_limit, Some(128 << 10));
        assert_eq!(judge("atcoder").memory_limit_mb, Some(1024));
    }

    #[test]
    fn the_closest_name_or_host_chooses_the_judge() {
        let tables = "cf-school = { hosts = ['School.kattis.com', 'www.exam.test:81'] }
                      aa = { hosts = ['cses.fi'] }";
        let judges = judges(tables).unwrap();
        for (name, judge) in [
            ("ahc040-a", Some("atcoder")),
            ("cf-4-a", Some("codeforces")),
            ("cf-school-4", Some("cf-school")),
            ("archery", None),
        ] {
            assert_eq!(judges.for_package(name).map(|found| found.name), judge, "{name}");
        }
        for (host, judge) in [
            ("open.kattis.com:443", Some("kattis")),
            ("school.kattis.com", Some("cf-school")),
            ("exam.test:81", Some("cf-school")),
            ("exam.test:82", None),
            ("cses.fi", Some("aa")),
            ("notkattis.com", None),
        ] {
            assert_eq!(judges.for_host(host).map(|found| found.name), judge, "{host}");
        }
    }

    #[test]
    fn a_version_that_is_known_in_part_stands_for_all_that_begin_so() {
        let judge = judges("x.crates.rand = '0.8'").unwrap().named("x").unwrap();
        let is_offered = |id: &str| {
            judge.crates[0].is_package(&cargo_metadata::PackageId { repr: format!("index#{id}") })
        };
        let ids = ["rand@0.8.5", "rand@0.9.0", "fastrand@0.8.5"];
        assert_eq!(ids.map(is_offered), [true, false, false]);
    }

    #[test]
    fn a_mistake_is_named() {
        for (tables, cause) in [
            ("x.source_limit = 5", "judges.x]: `source_limit`: there is no such key"),
            ("x.rust = 1.80", "`rust`: it must be a version in quotes"),
            ("x.edition = '2018'", "`edition`: a bundle can be of edition 2021 or 2024"),
            ("atcoder.rust = '1.70'", "Rust 1.70 has no edition 2024"),
            ("x.stack-mb = 0", "`stack-mb`: it must be a whole number from 1"),
            ("x.submit = 'oj submit'", "`submit`: it must be a list of words"),
            ("x.fetch = []", "`fetch`: it names no program"),
            ("x.flags = ['-C opt-level=3']", "more than one word"),
            ("x.hosts = ['https://a.test/']", "not a host's name"),
            ("x.links = ['problems/*']", "must have brackets"),
            ("x.crates.num = 'new'", "`num`: \"new\" is not a version"),
            ("x.crates.num = { version = '1', feature = [] }", "unknown field `feature`"),
            ("AtCoder = {}", "cannot be a judge's name"),
            ("x = 5", "it must be a table"),
        ] {
            let error = format!("{:#}", judges(tables).unwrap_err());
            assert!(error.contains(cause), "{tables}: {error}");
        }
    }
}
