//! The types of a function's arguments and answers, and reading them from Rust.

use itertools::Itertools;
use std::fmt;
use syn::spanned::Spanned;

const PORTABLE_TYPES: &str = "a function problem takes i32, i64, f64, bool, String, and Vec of any";
const LEETCODE_TYPES: &str = "a LeetCode problem takes i32, i64, u32, f64, bool, char, String, \
    lists, trees, NestedInteger, and Vec of any; one with a hidden type needs the site's own driver";

/// Ends the search through an alias that names itself.
const MOST_NESTING: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Type {
    I32,
    I64,
    U32,
    F64,
    Bool,
    Char,
    String,
    Vec(Box<Type>),
    LinkedList,
    Tree,
    NestedInteger,
    /// The result of a function that returns nothing.
    Unit,
}

impl Type {
    /// The type itself, or that of the innermost items.
    pub fn element(&self) -> &Self {
        match self {
            Self::Vec(item) => item.element(),
            other => other,
        }
    }

    /// How many `Vec`s lie around the element.
    pub fn depth(&self) -> usize {
        match self {
            Self::Vec(item) => 1 + item.depth(),
            _ => 0,
        }
    }

    pub fn allocates(&self) -> bool {
        matches!(self, Self::String | Self::Vec(_))
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::String | Self::Char)
    }

    /// Whether LeetCode defines it.
    pub fn is_node(&self) -> bool {
        matches!(self, Self::LinkedList | Self::Tree | Self::NestedInteger)
    }

    /// Whether C++ and JavaScript have it too.
    fn is_portable(&self) -> bool {
        matches!(self.element(), Self::I32 | Self::I64 | Self::F64 | Self::Bool | Self::String)
    }
}

/// As Rust spells it.
impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::I32 => "i32",
            Self::I64 => "i64",
            Self::U32 => "u32",
            Self::F64 => "f64",
            Self::Bool => "bool",
            Self::Char => "char",
            Self::String => "String",
            Self::Vec(item) => return write!(formatter, "Vec<{item}>"),
            Self::LinkedList => "Option<Box<ListNode>>",
            Self::Tree => "Option<Rc<RefCell<TreeNode>>>",
            Self::NestedInteger => "NestedInteger",
            Self::Unit => "()",
        })
    }
}

/// Which types a signature may have.
#[derive(Clone, Copy)]
pub enum AllowedTypes<'a> {
    /// Those that the `.js` and a C++ port can pass.
    Portable,
    /// All of them, also under the aliases among these items.
    LeetCode(&'a [syn::Item]),
}

impl AllowedTypes<'_> {
    pub fn read(self, written: &syn::Type) -> syn::Result<Type> {
        // This way a refusal names the item, and not the whole `Vec`.
        if let Some((name, Some(item))) = split_generic(written)
            && name == "Vec"
        {
            return Ok(Type::Vec(self.read(item)?.into()));
        }
        let kind = self.spelling(written, MOST_NESTING).and_then(|name| type_spelled(&name));
        let (kind, supported) = match self {
            Self::Portable => (kind.filter(Type::is_portable), PORTABLE_TYPES),
            Self::LeetCode(_) => (kind, LEETCODE_TYPES),
        };
        kind.ok_or_else(|| {
            let text = written.span().source_text().unwrap_or_default();
            syn::Error::new(
                written.span(),
                format!("the type `{text}` is not supported; {supported}"),
            )
        })
    }

    /// The type with no aliases and no paths, as [`Type`] would be printed.
    fn spelling(self, written: &syn::Type, levels_left: usize) -> Option<String> {
        let (name, argument) = split_generic(written)?;
        let spell = |inner| self.spelling(inner, levels_left.checked_sub(1)?);
        if let Some(argument) = argument {
            return Some(format!("{name}<{}>", spell(argument)?));
        }
        let Self::LeetCode(items) = self else { return Some(name) };
        let alias = items.iter().find_map(|item| match item {
            syn::Item::Type(alias) if alias.ident == name => Some(&*alias.ty),
            _ => None,
        });
        alias.map_or(Some(name), spell)
    }
}

fn type_spelled(spelling: &str) -> Option<Type> {
    use Type::*;
    if let Some(item) = spelling.strip_prefix("Vec<").and_then(|rest| rest.strip_suffix('>')) {
        return Some(Vec(type_spelled(item)?.into()));
    }
    let elements = [I32, I64, U32, F64, Bool, Char, String, LinkedList, Tree, NestedInteger];
    elements.into_iter().find(|element| element.to_string() == spelling)
}

/// `std::vec::Vec<T>` gives `Vec` and `T`. A type from any other module is none of ours.
fn split_generic(written: &syn::Type) -> Option<(String, Option<&syn::Type>)> {
    let syn::Type::Path(path) = written else { return None };
    let (first, last) = (path.path.segments.first()?, path.path.segments.last()?);
    if path.path.segments.len() > 1 && first.ident != "std" {
        return None;
    }
    let argument = match &last.arguments {
        syn::PathArguments::AngleBracketed(list) => match list.args.iter().exactly_one() {
            Ok(syn::GenericArgument::Type(argument)) => Some(argument),
            _ => return None,
        },
        _ => None,
    };
    Some((last.ident.to_string(), argument))
}
