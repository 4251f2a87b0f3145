//! Follows the calls in a program that was compiled with line tables.

use super::lexer;
use super::module::{Module, OWN_PATH, demangle};
use std::collections::{HashMap, HashSet};

pub struct CallGraph<'a> {
    module: Module<'a>,
    /// The line on which each function of the program's own file starts.
    lines: HashMap<&'a str, usize>,
    reached: HashSet<&'a str>,
}

impl<'a> CallGraph<'a> {
    pub fn parse(ir: &'a str) -> Self {
        let (module, records) = (Module::parse(ir), function_records(ir));
        let mut lines = HashMap::new();
        for (&name, symbol) in &module.symbols {
            let header = symbol.text.lines().next().unwrap_or_default();
            lines.extend(field(header, " !dbg ").and_then(|id| Some((name, *records.get(id)?))));
        }
        Self { module, lines, reached: HashSet::new() }
    }

    pub fn entry_points(&self) -> Vec<&'a str> {
        self.module.entry_points.clone()
    }

    /// The functions of the program's own file, each with its line.
    pub fn functions(&self) -> impl Iterator<Item = (&'a str, usize)> {
        self.lines.iter().map(|(&name, &line)| (name, line))
    }

    /// The lines of those that these symbols lead to, and that no earlier call has returned.
    pub fn reach(&mut self, mut pending: Vec<&'a str>) -> Vec<usize> {
        let mut lines = Vec::new();
        while let Some(name) = pending.pop() {
            if let Some(symbol) = self.module.symbols.get(name)
                && self.reached.insert(name)
            {
                lines.extend(self.lines.get(name));
                pending.extend(lexer::possible_globals(symbol.text));
            }
        }
        lines
    }
}

/// The paths of the functions that name something of the program's, without their own type arguments.
pub fn own_functions(ir: &str) -> Vec<String> {
    let module = Module::parse(ir);
    let mut paths = Vec::new();
    for (name, _) in module.symbols.iter().filter(|(_, symbol)| symbol.text.starts_with("define")) {
        let path = demangle(name);
        let path = path.split("::<").next().unwrap_or_default();
        paths.extend(path.contains(OWN_PATH).then(|| path.to_owned()));
    }
    paths
}

/// By its id, the line in each record of debug information that is about a function of the program.
fn function_records(ir: &str) -> HashMap<&str, usize> {
    let (mut own_files, mut functions) = (HashSet::new(), Vec::new());
    let metadata = ir.lines().filter(|line| line.starts_with('!'));
    for (id, record) in metadata.filter_map(|line| line.split_once(' ')) {
        if let Some(fields) = record.strip_prefix("= !DIFile(filename: \"") {
            // Every other file lies in a folder.
            let name = fields.split('"').next().unwrap_or_default();
            own_files.extend((!name.contains(['/', '\\', '<'])).then_some(id));
        } else if record.starts_with("= distinct !DISubprogram(") {
            functions.push((id, record));
        }
    }
    let line_of = |(id, record)| {
        field(record, ", file: ").filter(|file| own_files.contains(file))?;
        Some((id, field(record, ", line: ")?.parse().ok()?))
    };
    functions.into_iter().filter_map(line_of).collect()
}

fn field<'a>(record: &'a str, key: &str) -> Option<&'a str> {
    record.split_once(key)?.1.split([',', ')', ' ']).next()
}

#[cfg(test)]
mod tests {
    use super::CallGraph;

    #[test]
    fn calls_are_followed_through_the_standard_library() {
        let ir = r#"
define i32 @main() {
  call void @sort(ptr @"less$")
}
define internal void @sort(ptr %f) !dbg !1 {
}
define internal void @"less$"() !dbg !3 {
}
define internal void @unused() !dbg !4 {
  call void @"less$"()
}
!1 = distinct !DISubprogram(name: "sort<u8, u8>", file: !2, line: 90, type: !5)
!2 = !DIFile(filename: "/rustc/0/library/core/src/slice.rs", directory: "")
!3 = distinct !DISubprogram(name: "less", file: !6, line: 7, scopeLine: 8)
!4 = distinct !DISubprogram(name: "unused", file: !6, line: 12)
!6 = !DIFile(filename: "Main.rs", directory: "/tmp/a")
"#;
        let mut graph = CallGraph::parse(ir);
        assert_eq!(graph.reach(graph.entry_points()), [7]);
        assert_eq!(graph.reach(vec!["unused"]), [12]);
    }
}
