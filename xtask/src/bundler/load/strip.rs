//! Removes the syntax whose cfg was evaluated as false, and the cfgs that were evaluated as true.

use super::cfg;
use crate::bundler::syntax::tokens;
use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, Token};

pub fn strip(file: &mut syn::File) {
    if file.attrs.iter().any(is_off) {
        file.items.clear();
    }
    Stripper.visit_file_mut(file);
}

pub fn is_off(attribute: &Attribute) -> bool {
    is_cfg(attribute, cfg::is_false)
}

fn is_cfg(attribute: &Attribute, test: fn(&[TokenTree]) -> bool) -> bool {
    attribute.path().is_ident("cfg") && test(&tokens::list(attribute.meta.to_token_stream()))
}

/// Finds whether a piece of syntax is switched off. Its own attributes are the first that a visitor
/// meets, so this one stops there.
#[derive(Debug, Default)]
struct Probe {
    off: Option<bool>,
}

impl VisitMut for Probe {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        self.off.get_or_insert_with(|| attributes.iter().any(is_off));
    }

    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        if self.off.is_none() {
            visit_mut::visit_expr_mut(self, expression);
        }
    }

    fn visit_block_mut(&mut self, _: &mut syn::Block) {}
}

fn retain<T, List>(list: &mut List, probe: fn(&mut Probe, &mut T))
where
    List: Default + IntoIterator<Item = T> + FromIterator<T>,
    for<'a> &'a mut List: IntoIterator<Item = &'a mut T>,
{
    let is_off = |element: &mut T| {
        let mut found = Probe::default();
        probe(&mut found, element);
        found.off == Some(true)
    };
    if (&mut *list).into_iter().any(is_off) {
        let elements = IntoIterator::into_iter(std::mem::take(list));
        *list =
            elements.filter_map(|mut element| (!is_off(&mut element)).then_some(element)).collect();
    }
}

struct Stripper;

/// For each kind of syntax that holds a list: its visitor, the list, and the visitor of an element.
macro_rules! lists {
    ($($visit:ident($kind:ident.$list:ident, $element:ident);)*) => {$(
        fn $visit(&mut self, node: &mut syn::$kind) {
            retain(&mut node.$list, Probe::$element);
            visit_mut::$visit(self, node);
        }
    )*};
}

impl VisitMut for Stripper {
    lists! {
        visit_file_mut(File.items, visit_item_mut);
        visit_item_impl_mut(ItemImpl.items, visit_impl_item_mut);
        visit_item_trait_mut(ItemTrait.items, visit_trait_item_mut);
        visit_item_foreign_mod_mut(ItemForeignMod.items, visit_foreign_item_mut);
        visit_item_enum_mut(ItemEnum.variants, visit_variant_mut);
        visit_fields_named_mut(FieldsNamed.named, visit_field_mut);
        visit_fields_unnamed_mut(FieldsUnnamed.unnamed, visit_field_mut);
        visit_generics_mut(Generics.params, visit_generic_param_mut);
        visit_signature_mut(Signature.inputs, visit_fn_arg_mut);
        visit_block_mut(Block.stmts, visit_stmt_mut);
        visit_expr_match_mut(ExprMatch.arms, visit_arm_mut);
        visit_expr_struct_mut(ExprStruct.fields, visit_field_value_mut);
        visit_expr_array_mut(ExprArray.elems, visit_expr_mut);
        visit_expr_tuple_mut(ExprTuple.elems, visit_expr_mut);
        visit_expr_call_mut(ExprCall.args, visit_expr_mut);
        visit_expr_method_call_mut(ExprMethodCall.args, visit_expr_mut);
        visit_pat_struct_mut(PatStruct.fields, visit_field_pat_mut);
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        if let Some((_, items)) = &mut module.content {
            retain(items, Probe::visit_item_mut);
        }
        visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|attribute| !is_cfg(attribute, cfg::is_true));
    }

    /// Only a standard macro's arguments are known to be expressions.
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let name = call.path.get_ident().map(ToString::to_string).unwrap_or_default();
        if tokens::is_std_macro(&name)
            && name != "stringify"
            && tokens::contains(call.tokens.clone(), |rest| tokens::attribute(rest).is_some())
            && let Ok(elems) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        {
            let mut list =
                syn::ExprArray { attrs: Vec::new(), bracket_token: Default::default(), elems };
            self.visit_expr_array_mut(&mut list);
            call.tokens = list.elems.into_token_stream();
        }
    }
}
