//! The standard traits outside the prelude. Importing one matters even if no code names it.

/// Trait names, and how their members' names begin. With none listed, any call may be the trait's.
const TRAITS: [(&str, &str); 12] = [
    ("Write", "write flush by_ref"),
    ("Read", "read bytes chain take by_ref"),
    ("BufRead", "read lines split fill_buf consume skip_until has_data"),
    ("Debug Display Binary Octal LowerHex UpperHex LowerExp UpperExp Pointer", "fmt"),
    (
        "Add AddAssign Sub SubAssign Mul MulAssign Div DivAssign Rem RemAssign Neg Not",
        "add sub mul div rem neg not",
    ),
    (
        "BitAnd BitAndAssign BitOr BitOrAssign BitXor BitXorAssign Shl ShlAssign Shr ShrAssign",
        "bit shl shr",
    ),
    ("Deref DerefMut Index IndexMut Borrow BorrowMut", "deref index borrow"),
    ("Sum Product", "sum product"),
    ("FromStr", "from_str"),
    ("Hash", "hash"),
    ("RangeBounds", "start_bound end_bound contains is_empty"),
    (
        "Any AsFd AsHandle AsSocket BuildHasher Error Future GlobalAlloc Hasher IntoFuture IsTerminal Seek \
         Termination ToSocketAddrs Wake",
        "",
    ),
];

fn member_prefixes(name: &str) -> Option<&'static str> {
    let listed = TRAITS.iter().find(|(names, _)| names.split(' ').any(|it| it == name));
    let for_a_platform = name.ends_with("Ext")
        || ["AsRaw", "FromRaw", "IntoRaw"].iter().any(|it| name.starts_with(it));
    listed.map(|(_, prefixes)| *prefixes).or(for_a_platform.then_some(""))
}

pub fn is_trait(name: &str) -> bool {
    member_prefixes(name).is_some()
}

pub fn may_have(name: &str, member: &str) -> bool {
    member_prefixes(name)
        .is_some_and(|prefixes| prefixes.split(' ').any(|prefix| member.starts_with(prefix)))
}
