//! Derives the private trait with which `camrig` writes its state to bytes. It has no use outside that crate.
//!
//! Serde would make the layout of every public type that the state holds a public API, and has no way to tell that a
//! layout has changed.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Fields, Type};

mod keyword {
    syn::custom_keyword!(check);
}

/// Implements `crate::bytes::Saved`: the fields in order, after a byte for an enum's variant.
///
/// `#[saved(check = expression)]` names a function from `&Self` to `bool`, which what is read must pass.
#[proc_macro_derive(Saved, attributes(saved))]
pub fn saved(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = syn::parse_macro_input!(input as DeriveInput);
    expand(&input).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// A struct, or one variant of an enum.
struct Variant<'a> {
    path: TokenStream,
    name: String,
    /// A struct has none.
    tag: Option<u8>,
    fields: &'a Fields,
}

fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let variants = variants(input)?;
    let checks = checks(input)?;
    let (layouts, writes) = (variants.iter().map(Variant::layout), variants.iter().map(Variant::write));
    let read = if let [only @ Variant { tag: None, .. }] = variants.as_slice() {
        only.read()
    } else {
        let (tags, reads) = (variants.iter().map(|variant| variant.tag), variants.iter().map(Variant::read));
        quote!(match <u8 as Saved>::read(from)? { #(#tags => #reads,)* _ => return None })
    };

    let name = &input.ident;
    let (parameters, arguments, _) = input.generics.split_for_impl();
    let is_generic = input.generics.type_params().next().is_some();
    let bounded = variants.iter().flat_map(Variant::types).filter(|_| is_generic);
    Ok(quote! {
        const _: () = {
            use crate::bytes::{Layout, Reader, Saved};

            #[automatically_derived]
            impl #parameters Saved for #name #arguments where #(#bounded: Saved,)* {
                const LAYOUT: Layout = Layout::of("derived") #(#layouts)*;

                #[inline]
                fn write(&self, out: &mut Vec<u8>) {
                    match self { #(#writes)* }
                }

                fn read(from: &mut Reader<'_>) -> Option<Self> {
                    let value = #read;
                    Some(value) #(.filter(#checks))*
                }
            }
        };
    })
}

fn variants(input: &DeriveInput) -> syn::Result<Vec<Variant<'_>>> {
    match &input.data {
        Data::Struct(data) => {
            Ok(vec![Variant { path: quote!(Self), name: String::new(), tag: None, fields: &data.fields }])
        }
        Data::Enum(data) if data.variants.len() <= 256 => {
            let tagged = (0..=u8::MAX).zip(&data.variants);
            Ok(Vec::from_iter(tagged.map(|(tag, syn::Variant { ident, fields, .. })| Variant {
                path: quote!(Self::#ident),
                name: ident.to_string(),
                tag: Some(tag),
                fields,
            })))
        }
        _ => Err(syn::Error::new_spanned(&input.ident, "expected a struct, or an enum of up to 256 variants")),
    }
}

fn checks(input: &DeriveInput) -> syn::Result<Vec<TokenStream>> {
    let parse = |stream: syn::parse::ParseStream<'_>| {
        stream.parse::<keyword::check>()?;
        stream.parse::<syn::Token![=]>()?;
        stream.parse()
    };
    let ours = input.attrs.iter().filter(|attribute| attribute.path().is_ident("saved"));
    ours.map(|attribute| attribute.parse_args_with(parse)).collect()
}

impl Variant<'_> {
    fn types(&self) -> impl Iterator<Item = &Type> {
        self.fields.iter().map(|field| &field.ty)
    }

    fn layout(&self) -> TokenStream {
        let (name, types) = (&self.name, self.types());
        let members = self.fields.members().map(|member| quote!(#member).to_string());
        quote!(.and(Layout::of(#name)) #(.and(Layout::of(#members)).and(<#types as Saved>::LAYOUT))*)
    }

    fn write(&self) -> TokenStream {
        let (path, members, tag) = (&self.path, self.fields.members(), self.tag.into_iter());
        let bindings: Vec<_> = (0..self.fields.len()).map(|index| format_ident!("field_{index}")).collect();
        quote!(#path { #(#members: #bindings),* } => { #(out.push(#tag);)* #(Saved::write(#bindings, out);)* })
    }

    fn read(&self) -> TokenStream {
        let (path, members) = (&self.path, self.fields.members());
        quote!(#path { #(#members: Saved::read(from)?),* })
    }
}
