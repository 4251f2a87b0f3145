//! Which of a package's features a build turns on.

use cargo_metadata::Target;

/// Cargo's flags of the same names.
#[derive(clap::Args, Clone, Debug, Default, Hash)]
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

    /// The target's `required-features` are always on, since it cannot be built without them.
    pub fn flags_for(&self, target: &Target) -> Vec<String> {
        let mut features = self.clone();
        features.named.extend(target.required_features.iter().cloned());
        features.flags()
    }
}
