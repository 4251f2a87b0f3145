//! Which of a package's features a build turns on.

use cargo_metadata::{Package, Target};

/// Cargo's flags of the same names.
#[derive(clap::Args, Clone, Debug, Default, PartialEq, Hash)]
pub struct Features {
    /// Turn on these features, with commas or spaces between them
    #[arg(short = 'F', long = "features", value_name = "FEATURES")]
    pub named: Vec<String>,
    /// Turn on all of the package's features
    #[arg(long)]
    pub all_features: bool,
    /// Do not turn on the `default` feature
    #[arg(long)]
    pub no_default_features: bool,
}

impl Features {
    pub fn flags(&self) -> Vec<String> {
        let mut flags: Vec<_> =
            self.named.iter().map(|name| format!("--features={name}")).collect();
        flags.extend(self.all_features.then(|| "--all-features".into()));
        flags.extend(self.no_default_features.then(|| "--no-default-features".into()));
        flags
    }

    /// Cargo's arguments for building one target with these features.
    pub fn choosing(&self, package: &Package, target: &Target) -> Vec<String> {
        let choice = match (target.is_bin(), target.is_example()) {
            (true, _) => format!("--bin={}", target.name),
            (_, true) => format!("--example={}", target.name),
            _ => "--lib".into(),
        };
        [vec![format!("--package={}", package.id), choice], self.flags_for(target)].concat()
    }

    /// The target's `required-features` are always on, since it cannot be built without them.
    pub fn flags_for(&self, target: &Target) -> Vec<String> {
        let mut features = self.clone();
        features.named.extend(target.required_features.iter().cloned());
        features.flags()
    }
}
