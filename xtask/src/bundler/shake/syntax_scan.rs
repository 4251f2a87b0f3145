//! References in parsed code.

use super::fact::MemberUse;
use super::references::{PathUse, References, Scanner};
use crate::bundler::syntax::Path;
use crate::bundler::syntax::tokens::{self, name_of};
use crate::bundler::tree::{Import, Syntax};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};

impl Scanner {
    pub fn scan_syntax(mut self, syntax: &Syntax) -> References {
        match syntax {
            Syntax::Item(syn::Item::Impl(header)) => self.scan_impl_header(header),
            _ => syntax.visit(&mut self),
        }
        self.found
    }

    fn scan_impl_header(&mut self, header: &syn::ItemImpl) {
        for attribute in &header.attrs {
            self.visit_attribute(attribute);
        }
        self.visit_generics(&header.generics);
        self.visit_type(&header.self_ty);
        if let Some((path, _)) = &header.trait_ {
            // Inside its impl a trait is in scope, even if it was not imported.
            let is_imported = path.segments.len() == 1;
            self.scan_syn_path(
                path,
                if is_imported { PathUse::Implemented } else { PathUse::Type },
            );
        }
    }

    fn scan_syn_path(&mut self, path: &syn::Path, usage: PathUse) {
        self.add_path(path.into(), usage);
        for segment in &path.segments {
            self.visit_path_arguments(&segment.arguments);
        }
    }

    /// A path that may start with `<Type>` or `<Type as Trait>`.
    fn scan_qualified(&mut self, qself: Option<&syn::QSelf>, path: &syn::Path, usage: PathUse) {
        if let Some(qself) = qself {
            self.visit_type(&qself.ty);
        }
        if qself.is_none_or(|qself| qself.position > 0) {
            return self.scan_syn_path(path, usage);
        }
        for segment in &path.segments {
            self.add_member(name_of(&segment.ident));
            self.visit_path_arguments(&segment.arguments);
        }
    }

    /// Forgets afterwards the variables that `scan` declares.
    fn in_new_scope(&mut self, scan: impl FnOnce(&mut Self)) {
        let outer_count = self.variables.len();
        scan(self);
        self.variables.truncate(outer_count);
    }
}

impl Visit<'_> for Scanner {
    fn visit_path(&mut self, path: &syn::Path) {
        self.scan_syn_path(path, PathUse::Type);
    }

    fn visit_type_path(&mut self, typed: &syn::TypePath) {
        self.scan_qualified(typed.qself.as_ref(), &typed.path, PathUse::Type);
    }

    /// `Array<N>` parses as a type even where `N` is a constant.
    fn visit_generic_argument(&mut self, argument: &syn::GenericArgument) {
        if let syn::GenericArgument::Type(syn::Type::Path(typed)) = argument {
            self.add_path((&typed.path).into(), PathUse::Pattern);
        }
        visit::visit_generic_argument(self, argument);
    }

    fn visit_expr_path(&mut self, value: &syn::ExprPath) {
        self.scan_qualified(value.qself.as_ref(), &value.path, PathUse::Value);
    }

    fn visit_pat_tuple_struct(&mut self, pattern: &syn::PatTupleStruct) {
        self.scan_qualified(pattern.qself.as_ref(), &pattern.path, PathUse::Value);
        for element in &pattern.elems {
            self.visit_pat(element);
        }
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.add_path(Path::single(name_of(&pattern.ident)), PathUse::Pattern);
        visit::visit_pat_ident(self, pattern);
        self.variables.push(name_of(&pattern.ident));
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.found.members.insert((name_of(&call.method), MemberUse::Method(call.args.len())));
        visit::visit_expr_method_call(self, call);
    }

    /// Most standard macros take expressions, which say more than their tokens do.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = call.path.get_ident().map(name_of).unwrap_or_default();
        let parser = Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
        if tokens::is_std_macro(&name)
            && name != "matches"
            && !self.redefines_std_macros
            && let Ok(arguments) = call.parse_body_with(parser)
        {
            self.scan_call((&call.path).into(), Default::default());
            for argument in &arguments {
                self.visit_expr(argument);
            }
            self.scan_format_strings(call.tokens.clone());
        } else {
            self.scan_call((&call.path).into(), call.tokens.clone());
        }
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let Some(name) = &item.ident else { return self.visit_macro(&item.mac) };
        self.redefines_std_macros |= tokens::is_std_macro(&name_of(name));
        self.scan_rules(item.mac.tokens.clone());
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if !attribute.path().is_ident("doc") {
            self.scan_attribute(attribute.meta.to_token_stream());
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for import in Import::from_use(item) {
            self.add_import(&import);
        }
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        self.add_import(&Import::from_extern_crate(item));
    }

    fn visit_item_type(&mut self, alias: &syn::ItemType) {
        self.found.local_types.insert(name_of(&alias.ident));
        visit::visit_item_type(self, alias);
    }

    fn visit_type_param(&mut self, parameter: &syn::TypeParam) {
        self.found.local_types.insert(name_of(&parameter.ident));
        visit::visit_type_param(self, parameter);
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.inner_modules += 1;
        visit::visit_item_mod(self, module);
        self.inner_modules -= 1;
    }

    /// An impl inside a block is not shaken, so its trait must keep all that it implements.
    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        for member in &item.items {
            match member {
                syn::ImplItem::Fn(function) => self.add_member(name_of(&function.sig.ident)),
                syn::ImplItem::Const(constant) => self.add_member(name_of(&constant.ident)),
                _ => {}
            }
        }
        visit::visit_item_impl(self, item);
    }

    /// An item sees no variables, but a macro's body does.
    fn visit_item(&mut self, item: &syn::Item) {
        let outer_variables = self.variables.clone();
        if !matches!(item, syn::Item::Macro(_)) {
            self.variables.clear();
        }
        visit::visit_item(self, item);
        self.variables = outer_variables;
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        self.in_new_scope(|scanner| visit::visit_impl_item(scanner, item));
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        self.in_new_scope(|scanner| visit::visit_trait_item(scanner, item));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.in_new_scope(|scanner| visit::visit_block(scanner, block));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.in_new_scope(|scanner| visit::visit_arm(scanner, arm));
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        self.in_new_scope(|scanner| visit::visit_expr_closure(scanner, closure));
    }

    /// Its variables are forgotten at once, which at worst keeps a function of the same name.
    fn visit_expr_let(&mut self, condition: &syn::ExprLet) {
        self.visit_expr(&condition.expr);
        self.in_new_scope(|scanner| scanner.visit_pat(&condition.pat));
    }

    fn visit_expr_for_loop(&mut self, for_loop: &syn::ExprForLoop) {
        self.visit_expr(&for_loop.expr);
        self.in_new_scope(|scanner| {
            scanner.visit_pat(&for_loop.pat);
            scanner.visit_block(&for_loop.body);
        });
    }

    /// An attribute may be a cfg, and a variable that may be absent hides nothing.
    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(init) = &local.init {
            self.visit_local_init(init);
        }
        if local.attrs.is_empty() {
            self.visit_pat(&local.pat);
        } else {
            self.in_new_scope(|scanner| scanner.visit_pat(&local.pat));
        }
    }

    /// The same goes for a parameter.
    fn visit_pat_type(&mut self, typed: &syn::PatType) {
        if typed.attrs.is_empty() {
            visit::visit_pat_type(self, typed);
        } else {
            self.in_new_scope(|scanner| visit::visit_pat_type(scanner, typed));
        }
    }
}
