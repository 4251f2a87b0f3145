//! An index of the symbols in one file of LLVM IR.

use super::lexer::{self, Token};
use std::collections::HashMap;

/// How the program's own paths begin, since its file is `Main.rs`.
pub const OWN_PATH: &str = "Main::";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SymbolKind {
    Function,
    /// Defined in another crate, so that only its name is known.
    External,
    /// Data with an address of its own: two statics differ even if they hold the same value.
    Static,
    /// Data that counts only by its value.
    Constant,
}

#[derive(Clone, Copy, Debug)]
pub struct Symbol<'a> {
    pub kind: SymbolKind,
    /// The whole definition.
    pub text: &'a str,
}

#[derive(Debug, Default)]
pub struct Module<'a> {
    pub symbols: HashMap<&'a str, Symbol<'a>>,
    /// The definition of each named type.
    pub types: HashMap<&'a str, &'a str>,
    /// What the linker or the runtime can reach: `main`, exported names, and linker sections.
    pub entry_points: Vec<&'a str>,
    /// The lines of `global_asm!`.
    pub assembly: Vec<&'a str>,
}

impl<'a> Module<'a> {
    pub fn parse(ir: &'a str) -> Self {
        let mut module = Self::default();
        let mut rest = ir;
        while !rest.is_empty() {
            let ending = if rest.starts_with("define ") { "\n}" } else { "\n" };
            let (definition, after) = rest.split_once(ending).unwrap_or((rest, ""));
            // Most lines are metadata or comments.
            if !definition.starts_with(['!', ';']) {
                module.add(definition);
            }
            rest = after;
        }
        module.entry_points.sort_by_cached_key(|name| demangle(name));
        module
    }

    fn add(&mut self, text: &'a str) {
        let first_line = text.lines().next().unwrap_or_default();
        let header = lexer::tokens(first_line);
        let has = |word| header.contains(&Token::Word(word));
        let kind = match header[..] {
            [Token::Word("define"), ..] => SymbolKind::Function,
            [Token::Word("declare"), ..] => SymbolKind::External,
            [Token::Global(_), ..] if has("external") || has("extern_weak") => SymbolKind::External,
            [Token::Global(_), ..] if has("unnamed_addr") && has("constant") => {
                SymbolKind::Constant
            }
            [Token::Global(_), ..] => SymbolKind::Static,
            [Token::Local(name), ..] => {
                self.types.insert(name, text);
                return;
            }
            [Token::Word("module"), ..] => return self.assembly.push(text),
            _ => return,
        };
        let Some(name) = lexer::globals(first_line).next() else { return };
        self.symbols.insert(name, Symbol { kind, text });

        let is_defined_here = kind != SymbolKind::External && !name.starts_with("llvm.");
        if is_defined_here && (has("section") || is_exported(name, first_line)) {
            self.entry_points.push(name);
        }
    }

    pub fn kind(&self, name: &str) -> Option<SymbolKind> {
        Some(self.symbols.get(name)?.kind)
    }

    /// Whether `name` is a function of the program, or a generic one used on the program's types.
    pub fn is_own_function(&self, name: &str) -> bool {
        self.kind(name) == Some(SymbolKind::Function)
            && demangle(name).trim_start_matches('<').starts_with(OWN_PATH)
    }

    /// Whether `name` is a `Location` in the program's file: its name, a line and a column.
    pub fn is_panic_location(&self, name: &str) -> bool {
        let Some(text) = self.constant(name) else { return false };
        let Some(file) = lexer::globals(text).nth(1).and_then(|file| self.constant(file)) else {
            return false;
        };
        let layout = format!("constant <{{ ptr, [{} x i8] }}>", size_of::<usize>() + 8);
        let names_program = |end| file.contains(&format!("c\"Main.rs{end}\""));
        text.contains(&layout) && (names_program("") || names_program("\\00"))
    }

    /// Whether `name` is the text of a condition, as `assert!` quotes it.
    pub fn is_assertion_message(&self, name: &str) -> bool {
        self.constant(name).is_some_and(|text| text.contains("c\"assertion failed: "))
    }

    fn constant(&self, name: &str) -> Option<&'a str> {
        let symbol = self.symbols.get(name)?;
        (symbol.kind == SymbolKind::Constant).then_some(symbol.text)
    }
}

/// The Rust path of a symbol, without the hashes and impl numbers that shaking changes.
pub fn demangle(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name.trim_matches('"')))
}

fn is_exported(name: &str, header: &str) -> bool {
    let is_local = |word| ["private", "internal", "linkonce_odr"].contains(&word);
    let is_mangled = rustc_demangle::try_demangle(name.trim_matches('"')).is_ok();
    // The functions of a `#[global_allocator]` are mangled as if in a crate `__rustc`.
    !header.split(' ').take(4).any(is_local)
        && (!is_mangled || demangle(name).starts_with("__rustc::"))
}
