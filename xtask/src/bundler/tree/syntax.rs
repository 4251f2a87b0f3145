//! One view of syn's four kinds of item.

use crate::bundler::syntax::tokens::{self, name_of};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit::Visit;
use syn::{AttrStyle, Attribute, ForeignItem, Ident, ImplItem, Item, TraitItem, Visibility};

pub enum Syntax {
    Item(Item),
    Impl(ImplItem),
    Trait(TraitItem),
    Foreign(ForeignItem),
}

/// `$body` for whichever of the listed variants `$syntax` is, as an `Option`.
macro_rules! for_variants {
    ($syntax:expr, $item:ident => $body:expr, $($outer:ident($inner:ident: $($variant:ident)*))*) => {
        match $syntax {
            $($(Syntax::$outer($inner::$variant($item)) => Some($body),)*)*
            _ => None,
        }
    };
}

impl Syntax {
    pub fn attributes(&self) -> &[Attribute] {
        let attributes = for_variants!(self, item => &item.attrs[..],
            Item(Item: Const Enum Fn ForeignMod Impl Macro Static Struct Trait Type Union)
            Impl(ImplItem: Const Fn Type Macro)
            Trait(TraitItem: Const Fn Type Macro)
            Foreign(ForeignItem: Fn Static Type Macro));
        attributes.unwrap_or_default()
    }

    pub fn visibility(&self) -> Option<&Visibility> {
        for_variants!(self, item => &item.vis,
            Item(Item: Const Enum Fn Static Struct Trait Type Union)
            Impl(ImplItem: Fn)
            Foreign(ForeignItem: Fn Static Type))
    }

    pub fn signature(&self) -> Option<&syn::Signature> {
        for_variants!(self, item => &item.sig, Item(Item: Fn) Impl(ImplItem: Fn) Trait(TraitItem: Fn) Foreign(ForeignItem: Fn))
    }

    pub fn macro_call(&self) -> Option<&syn::Macro> {
        for_variants!(self, item => &item.mac,
            Item(Item: Macro) Impl(ImplItem: Macro) Trait(TraitItem: Macro) Foreign(ForeignItem: Macro))
    }

    pub fn name(&self) -> Option<String> {
        let ident: Option<&Ident> = for_variants!(self, item => &item.ident,
            Item(Item: Const Enum Static Struct Trait Type Union)
            Impl(ImplItem: Const Type)
            Trait(TraitItem: Const Type)
            Foreign(ForeignItem: Static Type));
        ident.or(self.signature().map(|signature| &signature.ident)).map(name_of)
    }

    /// Whether the compiler may evaluate it: a constant, a static or a `const fn`.
    pub fn is_constant(&self) -> bool {
        for_variants!(self, _item => (), Item(Item: Const Static) Impl(ImplItem: Const) Trait(TraitItem: Const)).is_some()
            || self.signature().is_some_and(|signature| signature.constness.is_some())
    }

    pub fn has_body(&self) -> bool {
        matches!(self, Self::Item(Item::Fn(_)) | Self::Impl(ImplItem::Fn(_)))
            || matches!(self, Self::Trait(TraitItem::Fn(method)) if method.default.is_some())
    }

    /// Whether it is a function whose callers compile the same whatever its body is.
    pub fn is_known_by_its_signature(&self) -> bool {
        self.signature().is_some_and(|signature| {
            let hides_type = tokens::words(signature.output.to_token_stream()).contains("impl");
            !hides_type && signature.constness.is_none() && signature.asyncness.is_none()
        })
    }

    /// A function with a body that does nothing, and that fits any signature.
    pub fn stub(&self) -> TokenStream {
        let outer = self.attributes().iter().filter(|it| matches!(it.style, AttrStyle::Outer));
        let (visibility, signature) = (self.visibility(), self.signature());
        quote!(#(#outer)* #visibility #signature { loop {} })
    }

    pub fn is_associated_type(&self) -> bool {
        matches!(self, Self::Impl(ImplItem::Type(_)) | Self::Trait(TraitItem::Type(_)))
    }

    /// For a method, how many arguments follow `self`. A cfg on one leaves that unknown.
    pub fn arity(&self) -> Option<std::ops::RangeInclusive<usize>> {
        let signature = self.signature().filter(|signature| signature.receiver().is_some())?;
        let without_cfg = signature
            .inputs
            .iter()
            .filter(|input| matches!(input, syn::FnArg::Typed(typed) if typed.attrs.is_empty()));
        Some(without_cfg.count()..=signature.inputs.len() - 1)
    }

    /// Moves the members out of an impl, a trait or an extern block.
    pub fn take_members(&mut self) -> Vec<Self> {
        match self {
            Self::Item(Item::Impl(item)) => item.items.drain(..).map(Self::Impl).collect(),
            Self::Item(Item::Trait(item)) => item.items.drain(..).map(Self::Trait).collect(),
            Self::Item(Item::ForeignMod(item)) => item.items.drain(..).map(Self::Foreign).collect(),
            _ => Vec::new(),
        }
    }

    pub fn visit<'a>(&'a self, visitor: &mut impl Visit<'a>) {
        match self {
            Self::Item(item) => visitor.visit_item(item),
            Self::Impl(item) => visitor.visit_impl_item(item),
            Self::Trait(item) => visitor.visit_trait_item(item),
            Self::Foreign(item) => visitor.visit_foreign_item(item),
        }
    }
}

impl ToTokens for Syntax {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Item(item) => item.to_tokens(tokens),
            Self::Impl(item) => item.to_tokens(tokens),
            Self::Trait(item) => item.to_tokens(tokens),
            Self::Foreign(item) => item.to_tokens(tokens),
        }
    }
}
