//! Compares two programs by their unoptimised LLVM IR.
//!
//! Types have been inferred and every call resolved by then. So if shaking let a name mean
//! something else, some function that `main` reaches has other instructions.
//!
//! Both programs are walked in step from their entry points. Where both refer to a symbol, those
//! two symbols are compared in turn, whatever they are called. Only these may differ:
//!
//! - the lines and columns of panics, and the spelling of the condition that `assert!` quotes;
//! - the values of `TypeId`s, as long as equal ones stay equal and others do not;
//! - the slots of vtables, as long as the calls follow the methods.

use super::lexer::{self, Token};
use super::module::{Module, OWN_PATH, Symbol, SymbolKind, demangle};
use super::vtable::{self, Vtable};
use std::collections::{HashMap, HashSet, VecDeque};

#[derive(Debug)]
pub struct Difference {
    /// The path of the program's own function or static that is nearest to it.
    pub place: String,
    /// The paths of what only the whole program refers to there.
    pub missing: Vec<String>,
}

pub fn compare(shaken: &str, whole: &str) -> Result<(), Difference> {
    let (shaken, whole) = (Module::parse(shaken), Module::parse(whole));
    let mut comparison = IrComparison {
        shaken: &shaken,
        whole: &whole,
        pending: VecDeque::new(),
        seen: HashSet::new(),
        seen_types: HashSet::new(),
        statics: OneToOne::default(),
        type_ids: OneToOne::default(),
        moved_methods: HashSet::new(),
        moved_calls: Vec::new(),
    };
    comparison.add_entry_points()?;
    while let Some(pair) = comparison.pending.pop_front() {
        if !comparison.same_symbols(pair) {
            return Err(comparison.difference(pair));
        }
    }
    for &(offsets, caller) in &comparison.moved_calls {
        if !comparison.moved_methods.contains(&offsets) {
            return Err(comparison.difference(caller));
        }
    }
    Ok(())
}

/// Two symbols that stand in the same place in the two programs.
#[derive(Clone, Copy, Debug)]
struct Pair<'a> {
    shaken: &'a str,
    whole: &'a str,
    /// The last of the program's own functions on the way here.
    place: &'a str,
}

struct IrComparison<'a> {
    shaken: &'a Module<'a>,
    whole: &'a Module<'a>,
    pending: VecDeque<Pair<'a>>,
    seen: HashSet<(&'a str, &'a str)>,
    seen_types: HashSet<(&'a str, &'a str)>,
    statics: OneToOne<'a>,
    type_ids: OneToOne<'a>,
    /// The offsets of a method in the shaken vtable and in the whole one.
    moved_methods: HashSet<(usize, usize)>,
    /// The same for the slots that calls load, with the caller.
    moved_calls: Vec<((usize, usize), Pair<'a>)>,
}

impl<'a> IrComparison<'a> {
    fn add_entry_points(&mut self) -> Result<(), Difference> {
        let paths = |module: &Module| -> Vec<String> {
            module.entry_points.iter().map(|name| demangle(name)).collect()
        };
        let (shaken_paths, mut whole_paths) = (paths(self.shaken), paths(self.whole));
        if shaken_paths != whole_paths || self.shaken.assembly != self.whole.assembly {
            whole_paths.retain(|path| !shaken_paths.contains(path));
            let place = whole_paths.first().map_or("global_asm!", String::as_str);
            return Err(Difference { place: place.replace(OWN_PATH, ""), missing: whole_paths });
        }
        for (&shaken, &whole) in self.shaken.entry_points.iter().zip(&self.whole.entry_points) {
            self.enqueue(shaken, whole, whole);
        }
        Ok(())
    }

    fn enqueue(&mut self, shaken: &'a str, whole: &'a str, place: &'a str) {
        if self.seen.insert((shaken, whole)) {
            let place = if self.whole.is_own_function(whole) { whole } else { place };
            self.pending.push_back(Pair { shaken, whole, place });
        }
    }

    fn same_symbols(&mut self, pair: Pair<'a>) -> bool {
        let (Some(&shaken), Some(&whole)) =
            (self.shaken.symbols.get(pair.shaken), self.whole.symbols.get(pair.whole))
        else {
            return false;
        };
        match whole.kind {
            _ if shaken.kind != whole.kind => false,
            SymbolKind::External => pair.shaken == pair.whole,
            SymbolKind::Function => self.same_text(shaken.text, whole.text, pair),
            SymbolKind::Static => {
                self.statics.join(pair.shaken, pair.whole)
                    && self.same_text(shaken.text, whole.text, pair)
            }
            SymbolKind::Constant => self.same_constants(shaken, whole, pair),
        }
    }

    fn same_constants(&mut self, shaken: Symbol<'a>, whole: Symbol<'a>, pair: Pair<'a>) -> bool {
        if self.shaken.is_panic_location(pair.shaken) && self.whole.is_panic_location(pair.whole) {
            return true;
        }
        let length = |symbol: Symbol| lexer::tokens(symbol.text).len();
        if length(shaken) < length(whole)
            && let (Some(shaken), Some(whole)) =
                (Vtable::parse(shaken.text), Vtable::parse(whole.text))
        {
            return self.is_shortened_vtable(&shaken, &whole, pair.place);
        }
        self.same_text(shaken.text, whole.text, pair)
    }

    /// Whether `shaken` is `whole` with some slots left out.
    fn is_shortened_vtable(
        &mut self,
        shaken: &Vtable<'a>,
        whole: &Vtable<'a>,
        place: &'a str,
    ) -> bool {
        match (shaken.destructor, whole.destructor) {
            (Some(shaken), Some(whole)) => self.enqueue(shaken, whole, place),
            (None, None) => {}
            _ => return false,
        }
        let method = |module: &Module, target: &str| {
            (module.kind(target) != Some(SymbolKind::Constant)).then(|| demangle(target))
        };
        let mut whole_slots = whole.slots.iter();
        for slot in &shaken.slots {
            let wanted = method(self.shaken, slot.target);
            let Some(found) = whole_slots.find(|slot| method(self.whole, slot.target) == wanted)
            else {
                return false;
            };
            self.moved_methods.insert((slot.offset, found.offset));
            self.enqueue(slot.target, found.target, place);
        }
        shaken.layout == whole.layout
    }

    fn same_text(&mut self, shaken: &'a str, whole: &'a str, pair: Pair<'a>) -> bool {
        let (shaken, whole) = (instructions(shaken), instructions(whole));
        if shaken.len() != whole.len() {
            return false;
        }
        let mut locals = OneToOne::default();
        (0..whole.len())
            .all(|line| self.same_line(&shaken[line..], &whole[line..], pair, &mut locals))
    }

    /// Compares the first of each list of lines.
    fn same_line(
        &mut self,
        shaken_lines: &[&'a str],
        whole_lines: &[&'a str],
        pair: Pair<'a>,
        locals: &mut OneToOne<'a>,
    ) -> bool {
        let (shaken, whole) = (lexer::tokens(shaken_lines[0]), lexer::tokens(whole_lines[0]));
        if shaken.len() != whole.len() {
            return false;
        }
        let mut index = 0;
        while index < whole.len() {
            let is_same = match (shaken[index], whole[index]) {
                (Token::Global(left), Token::Global(right)) => {
                    if self.shaken.is_assertion_message(left)
                        && self.whole.is_assertion_message(right)
                    {
                        // The type and the value of its length follow.
                        index += 2;
                    } else {
                        self.enqueue(left, right, pair.place);
                    }
                    true
                }
                (Token::Local(left), Token::Local(right)) => {
                    self.same_types(left, right, pair).unwrap_or_else(|| locals.join(left, right))
                }
                (Token::Word(left), Token::Word(right)) => {
                    if is_type_id(&shaken[..=index], pair.shaken)
                        && is_type_id(&whole[..=index], pair.whole)
                    {
                        self.type_ids.join(left, right)
                    } else if left == right {
                        true
                    } else {
                        let offsets =
                            slot_offset(shaken_lines, left).zip(slot_offset(whole_lines, right));
                        self.moved_calls.extend(offsets.map(|offsets| (offsets, pair)));
                        offsets.is_some()
                    }
                }
                _ => false,
            };
            if !is_same {
                return false;
            }
            index += 1;
        }
        true
    }

    /// `None` unless both names are those of types.
    fn same_types(&mut self, shaken: &'a str, whole: &'a str, pair: Pair<'a>) -> Option<bool> {
        let definitions = (*self.shaken.types.get(shaken)?, *self.whole.types.get(whole)?);
        let is_new = self.seen_types.insert((shaken, whole));
        Some(!is_new || self.same_text(definitions.0, definitions.1, pair))
    }

    fn difference(&self, pair: Pair) -> Difference {
        let referred_to = |module: &Module, name: &str| -> Vec<String> {
            let text = module.symbols.get(name).map_or("", |symbol| symbol.text);
            lexer::globals(text).map(demangle).collect()
        };
        let in_shaken = referred_to(self.shaken, pair.shaken);
        let mut missing = referred_to(self.whole, pair.whole);
        missing.retain(|path| !in_shaken.contains(path));
        Difference { place: demangle(pair.place).replace(OWN_PATH, ""), missing }
    }
}

/// Names on one side, each joined to at most one name on the other.
#[derive(Debug, Default)]
struct OneToOne<'a> {
    forward: HashMap<&'a str, &'a str>,
    backward: HashMap<&'a str, &'a str>,
}

impl<'a> OneToOne<'a> {
    /// False if either name is already joined to another.
    fn join(&mut self, left: &'a str, right: &'a str) -> bool {
        *self.forward.entry(left).or_insert(right) == right
            && *self.backward.entry(right).or_insert(left) == left
    }
}

/// The lines that are neither blank nor comments.
fn instructions(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';')).collect()
}

fn slot_offset(lines: &[&str], index: &str) -> Option<usize> {
    vtable::slot_offset(lines[0], lines.get(1).unwrap_or(&""), index)
}

/// Whether the last of `tokens`, which lie in `symbol`, is a `TypeId` or half of one.
///
/// That is a hash of the type's path. For a type declared in a method, the path holds the number
/// of the impl, which falls when an earlier impl is dropped.
fn is_type_id(tokens: &[Token], symbol: &str) -> bool {
    use Token::Word;
    let is_hash = |number: &str| number.parse::<i128>().is_ok_and(|n| n.unsigned_abs() >> 40 != 0);
    match tokens {
        [.., Word("inttoptr"), Word("("), Word("i64"), Word(number)] => is_hash(number),
        // Before Rust 1.90 it is a plain number, known by the function that holds it.
        [.., Word("i128"), Word(number)] if is_hash(number) => {
            let path = demangle(symbol);
            path.contains("core::any::") || path.contains("core::error::")
        }
        _ => false,
    }
}
