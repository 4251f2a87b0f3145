//! Matches a bound that the compiler found unmet, such as `&Big: Mul<u32>`, with the impls for it.

use super::fault;
use crate::bundler::resolve::{Found, MOST_NESTED_ALIASES, Names, Space};
use crate::bundler::syntax::NodeId;
use crate::bundler::syntax::tokens::name_of;
use cargo_metadata::diagnostic::Diagnostic;
use syn::{GenericArgument, Generics, Item, PathArguments, PathSegment, Type};

pub struct Bound {
    subject: Type,
    /// The last segment of the trait's path.
    wanted: PathSegment,
}

impl Bound {
    pub fn unmet_in(error: &Diagnostic) -> Option<Self> {
        let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
        let notes = error.children.iter().map(|note| note.message.as_str());
        labels.chain(notes).find_map(Self::parse)
    }

    fn parse(message: &str) -> Option<Self> {
        // A literal whose type is still open gets the default one, unless a later error says otherwise.
        let message = message.replace("{integer}", "i32").replace("{float}", "f64");
        let rest = message.strip_prefix("the trait `")?;
        let (wanted, rest) = rest.split_once("` is not implemented for `")?;
        // A type that could not be inferred only follows from another error.
        fault::words(wanted).all(|word| word != "_").then_some(())?;
        let wanted = syn::parse_str::<syn::Path>(wanted).ok()?.segments.last()?.clone();
        Some(Self { subject: syn::parse_str(rest.split('`').next()?).ok()?, wanted })
    }

    /// Whether the node is an impl whose header fits. Its own bounds are not looked at.
    pub fn is_met_by(&self, names: &Names, id: NodeId) -> bool {
        let Some(Item::Impl(item)) = names.tree[id].item() else { return false };
        let implemented = item.trait_.as_ref().and_then(|(path, _)| path.segments.last());
        let Some(implemented) = implemented.filter(|last| last.ident == self.wanted.ident) else {
            return false;
        };
        let header =
            Pattern { names, at: id, generics: &item.generics, aliases_left: MOST_NESTED_ALIASES };
        // An argument that is left out is nearly always `Self`, as in `Add` and `PartialEq`.
        let (patterns, actuals) = (type_arguments(implemented), type_arguments(&self.wanted));
        let argument_fits = |index: usize| {
            let pattern = patterns.get(index).copied().unwrap_or(&item.self_ty);
            header.fits(pattern, actuals.get(index).copied().unwrap_or(&self.subject))
        };
        header.fits(&item.self_ty, &self.subject)
            && (0..patterns.len().max(actuals.len())).all(argument_fits)
    }
}

/// Reads the types of an impl's header, or of an alias, in which a parameter stands for any type.
#[derive(Clone, Copy)]
struct Pattern<'a> {
    names: &'a Names<'a>,
    at: NodeId,
    generics: &'a Generics,
    aliases_left: u8,
}

impl Pattern<'_> {
    fn fits(self, pattern: &Type, actual: &Type) -> bool {
        match (pattern, actual) {
            (_, Type::Infer(_)) | (Type::Macro(_), _) => true,
            (Type::Group(group), _) => self.fits(&group.elem, actual),
            (Type::Paren(group), _) => self.fits(&group.elem, actual),
            (Type::Path(typed), _) => typed.qself.is_some() || self.path_fits(&typed.path, actual),
            (Type::Reference(left), Type::Reference(right)) => {
                left.mutability.is_some() == right.mutability.is_some()
                    && self.fits(&left.elem, &right.elem)
            }
            (Type::Slice(left), Type::Slice(right)) => self.fits(&left.elem, &right.elem),
            (Type::Array(left), Type::Array(right)) => self.fits(&left.elem, &right.elem),
            (Type::Tuple(left), Type::Tuple(right)) => {
                left.elems.len() == right.elems.len()
                    && left
                        .elems
                        .iter()
                        .zip(&right.elems)
                        .all(|(left, right)| self.fits(left, right))
            }
            _ => std::mem::discriminant(pattern) == std::mem::discriminant(actual),
        }
    }

    fn path_fits(self, path: &syn::Path, actual: &Type) -> bool {
        let (Some(first), Some(last)) = (path.segments.first(), path.segments.last()) else {
            return false;
        };
        let is_parameter = self.generics.type_params().any(|known| known.ident == first.ident)
            || self.generics.const_params().any(|known| known.ident == first.ident);
        if is_parameter || first.ident == "Self" {
            return true;
        }
        let tree = self.names.tree;
        let meanings = self.names.resolve(self.at, &path.into(), Space::Type);
        let node = meanings.iter().find_map(Found::node);
        if let Some(at) = node
            && let Some(Item::Type(alias)) = tree[at].item()
            && let Some(aliases_left) = self.aliases_left.checked_sub(1)
        {
            let aliased = Pattern { at, generics: &alias.generics, aliases_left, ..self };
            return aliased.fits(&alias.ty, actual);
        }
        let Type::Path(actual) = actual else { return false };
        let name = node.and_then(|node| tree[node].name()).unwrap_or(name_of(&last.ident));
        actual.path.segments.last().is_some_and(|found| {
            let mut arguments = type_arguments(last).into_iter().zip(type_arguments(found));
            name_of(&found.ident) == name && arguments.all(|(left, right)| self.fits(left, right))
        })
    }
}

fn type_arguments(segment: &PathSegment) -> Vec<&Type> {
    let PathArguments::AngleBracketed(list) = &segment.arguments else { return Vec::new() };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(written) => Some(written),
        _ => None,
    });
    types.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundler::testing::with_names;
    use quote::ToTokens;

    const IMPLS: &str = "struct Big; struct Grid<T>(T); type Digit = u64;
        impl Mul for Big {} impl Mul<&Big> for Big {} impl Mul<Digit> for &Big {}
        impl<T> Zero for Grid<T> {} impl<A, B> Zero for (A, B) {} impl Zero for u32 {}";

    #[track_caller]
    fn check(subject: &str, wanted: &str, expected: &[&str]) {
        let bound =
            Bound::parse(&format!("the trait `{wanted}` is not implemented for `{subject}`"));
        let bound = bound.unwrap();
        let found: Vec<String> = with_names(IMPLS, "", |names| {
            let fitting = names.tree.ids().filter(|&id| bound.is_met_by(names, id));
            fitting.map(|id| names.tree[id].item().to_token_stream().to_string()).collect()
        });
        let squeezed = |text: &str| text.replace([' ', '{', '}'], "");
        let found: Vec<String> = found.iter().map(|text| squeezed(text)).collect();
        assert_eq!(found, expected.iter().map(|text| squeezed(text)).collect::<Vec<_>>());
    }

    #[test]
    fn references_aliases_and_left_out_arguments_count() {
        check("Big", "Mul", &["impl Mul for Big"]);
        check("app::Big", "std::ops::Mul<&Big>", &["impl Mul<&Big> for Big"]);
        check("&Big", "Mul<u64>", &["impl Mul<Digit> for &Big"]);
        check("Big", "Mul<u64>", &[]);
    }

    #[test]
    fn a_parameter_stands_for_any_type() {
        check("Grid<Vec<u32>>", "Zero", &["impl<T> Zero for Grid<T>"]);
        check("(u32, Big)", "Zero", &["impl<A, B> Zero for (A, B)"]);
        check("(u32, u32, u32)", "Zero", &[]);
        check("({integer}, {float})", "Zero", &["impl<A, B> Zero for (A, B)"]);
    }
}
