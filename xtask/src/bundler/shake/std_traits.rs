//! The stable standard traits. Importing one matters even if no code names it.

/// Traits, and how the names of their members begin. The empty prefix matches every call.
const TRAITS: &[(&[&str], &[&str])] = &[
    (&["Write"], &["write", "flush", "by_ref"]),
    (&["Read"], &["read", "bytes", "chain", "take", "by_ref"]),
    (&["BufRead"], &["read", "lines", "split", "fill_buf", "consume", "skip_until", "has_data"]),
    (&["Debug", "Display", "Binary", "Octal", "Pointer"], &["fmt"]),
    (&["LowerHex", "UpperHex", "LowerExp", "UpperExp"], &["fmt"]),
    (&["Add", "AddAssign", "Sub", "SubAssign", "Neg"], &["add", "sub", "neg"]),
    (&["Mul", "MulAssign", "Div", "DivAssign", "Rem", "RemAssign"], &["mul", "div", "rem"]),
    (&["BitAnd", "BitAndAssign", "BitOr", "BitOrAssign", "BitXor", "BitXorAssign"], &["bit"]),
    (&["Not", "Shl", "ShlAssign", "Shr", "ShrAssign"], &["not", "shl", "shr"]),
    (&["Deref", "DerefMut", "Index", "IndexMut"], &["deref", "index"]),
    (&["Borrow", "BorrowMut"], &["borrow"]),
    (&["Sum", "Product"], &["sum", "product"]),
    (&["FromStr"], &["from_str"]),
    (&["Hash"], &["hash"]),
    (&["RangeBounds"], &["start_bound", "end_bound", "contains", "is_empty"]),
    (&["Hasher"], &["write", "finish"]),
    (&["Error"], &["source", "description", "cause", "provide"]),
    (&["Any", "BuildHasher", "GlobalAlloc", "Termination"], &[""]),
    (&["AsFd", "AsHandle", "AsSocket", "IsTerminal", "Seek", "ToSocketAddrs"], &[""]),
    (&["Future", "IntoFuture", "Wake"], &[""]),
    // These are in the prelude, but not in edition 2018's or under `no_implicit_prelude`.
    (&["FromIterator", "TryFrom", "TryInto", "From", "Into"], &["from", "try_", "into"]),
    (&["AsRef", "AsMut", "ToOwned", "ToString", "Clone"], &["as_", "to_", "clone"]),
    (&["Default", "Extend", "IntoIterator"], &["default", "extend", "into_iter"]),
    (&["PartialEq", "PartialOrd"], &["eq", "ne", "partial_cmp", "lt", "le", "gt", "ge"]),
    (&["Ord"], &["cmp", "max", "min", "clamp"]),
    (&["Iterator", "DoubleEndedIterator", "ExactSizeIterator"], &[""]),
];

pub fn is_trait(name: &str) -> bool {
    member_prefixes(name).is_some()
}

pub fn may_have_member(trait_name: &str, member: &str) -> bool {
    let prefixes = member_prefixes(trait_name).unwrap_or_default();
    prefixes.iter().any(|prefix| member.starts_with(prefix))
}

fn member_prefixes(name: &str) -> Option<&'static [&'static str]> {
    let is_for_a_platform = name.ends_with("Ext")
        || ["AsRaw", "FromRaw", "IntoRaw"].iter().any(|prefix| name.starts_with(prefix));
    if is_for_a_platform {
        return Some(&[""]);
    }
    TRAITS.iter().find(|(names, _)| names.contains(&name)).map(|(_, prefixes)| *prefixes)
}
