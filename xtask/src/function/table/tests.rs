use super::*;
use crate::function::{parse_signature, read_examples};

const SIGNATURE: &str = "fn solution(word_list: Vec<String>, k: i32) -> String";

fn read(text: &str) -> Result<Examples> {
    read_examples(text, &parse_signature(SIGNATURE).unwrap())
}

#[test]
fn every_form_of_one_table_gives_the_same_fixtures() {
    for text in [
        "word_list\tk\tresult\n[\"가 나\", \"a|b\"]\t-1\t\"가\"\n[]\t2\t\"\"",
        "\u{feff}입출력 예\r\nwordList\tK\treturn\r\n[“가\u{a0}나”,\u{a0}“a|b”]\t−1\t“가”\r\n\r\n[]\t2\t“”\t\r\n",
        "### 1. Examples\n\n| `word_list` | k | **결과** |\n|---|:-:|--|\n\
             | `[\"가 나\", \"a\\|b\"]` | -1 | \"가\" |\n| \\[\\] | 2 | \"\" |\n",
        "word_list | k | answer\n--- | --- | ---\n[\"가 나\", \"a|b\"] | -1 | \"가\"\n[] | 2 | \"\"",
        "[Examples]\nword_list   k   result\n[\"가 나\", \"a|b\"]   -1  \"가\"\n[]  2   \"\"",
        "k\tword_list\tresult\n-1\t[\"가 나\",\n  \"a|b\"\n]\t\"가\"\n2\t[]\t\"\"",
        "no\tword_list\tk\tresult\t설명\n#1\t['가 나', 'a|b']\t-1\t가\tsome, [words\n#2\t[]\t2\t\"\"",
        "예제\t단어(wordList)\tcount\t합계\n1\t[가 나, a|b]\t-1\t가\n2\t[]\t2\t\"\"",
        "매개변수\t값\nk\t-1\nword_list\t[가 나, a|b]\n출력\t가\n\n예제 2\n매개변수\t값\nwords\t[]\nk\t2\n출력\t''",
        "word_list\t[가 나, a|b]\t[]\nk\t-1\t2\nresult\t가\t''",
        "word_list k result\n['가 나', 'a|b'] -1 가\n[] 2 ''",
        "step\tcost\n1\t2\n출력 형식\n\tword_list\tk\tresult\n1\t[가 나, a|b]\t-1\t가\n2\t[]\t2\t''",
        "출력 형식\nwords\tcount\t합계\n[가 나, a|b]\t-1\t가\n[]\t2\t''",
        "word_list k result note\n['가 나', 'a|b'] -1 '가' it's the first\n[] 2 '' none",
        "other\tnames\toutput\r[\"가 나\",\"a|b\"]\t-1\t\"가\"\r[]\t2\t\"\"",
        "[\"가 나\", \"a|b\"]\t-1\t\"가\"\n[]\t2\t\"\"",
    ] {
        let table = read(text).unwrap_or_else(|error| panic!("{text}\n{error:#}"));
        let files = table.cases.iter().map(|each| (&*each.input, &*each.answer));
        let wanted = [("[\"가 나\", \"a|b\"]\n-1\n", "\"가\"\n"), ("[]\n2\n", "\"\"\n")];
        assert_eq!(files.collect_vec(), wanted, "{text}");
        assert!(table.warnings.is_empty(), "{text}");
    }
}

#[test]
fn a_string_keeps_its_own_punctuation() {
    let table = read("[]\t1\t\"“−1” \\\" `x` *\"").unwrap();
    assert_eq!(table.cases[0].answer, "\"“−1” \\\" `x` *\"\n");
}

#[test]
fn reading_stops_at_text_below_the_table() {
    let table = read("[]\t1\t\"a\"\n\n입출력 예 설명\nstep\tcost\n1\t2").unwrap();
    assert_eq!(table.cases.len(), 1);
    assert!(table.warnings[0].starts_with("the table ends above line 3"));
}

#[test]
fn a_heading_below_the_table_is_no_row() {
    let signature = parse_signature("fn f(a: String, b: String) -> String").unwrap();
    for text in ["a\tb\tresult\nx\ty\tz\n입출력 예 설명", "a\tb\tresult\n''\t''\t''\n입출력 예 1"]
    {
        assert_eq!(read_examples(text, &signature).unwrap().cases.len(), 1, "{text}");
    }
}

#[test]
fn a_fault_is_named_by_row_and_column() {
    let header = "word_list\tk\tresult\n";
    for (rows, wanted) in [
        ("[]\t1\t\"\"\n[]\t1.5\t\"\"", "row 2 (line 3), column 2 (`k`): wanted i32, found `1.5`"),
        ("[\"a]\t1\t\"\"", "row 1 (line 2), column 1 (`word_list`): wanted Vec<String>"),
        ("leo\tone\tkiki", "row 1 (line 2), column 1 (`word_list`)"),
        ("[]\t\t\"\"", "row 1 (line 2), column 2 (`k`): wanted i32, found nothing"),
        ("[]\t1", "row 1 (line 2), column 3 (`result`): wanted String, found nothing"),
        ("[]\t1\t\"\"\n[] x \"\"", "row 2 (line 3), column 2 (`k`)"),
        ("[]\t1\t\"\"\t4", "row 1 (line 2) has 4 cells"),
        ("[]\t1,000,0\t''", "row 1 (line 2), column 2 (`k`)"),
        ("", "found no example"),
    ] {
        let error = format!("{:#}", read(&format!("{header}{rows}")).unwrap_err());
        assert!(error.starts_with(wanted), "{rows}\ngave {error}");
    }
}

#[test]
fn a_header_for_another_function_is_refused() {
    for text in ["k\tresult\n1\t\"\"", "k\tnames\tresult\n1\t[]\t\"\""] {
        assert!(read(text).unwrap_err().to_string().starts_with("the table's columns are k,"));
    }
}

#[test]
fn a_string_with_no_quotes_keeps_its_stars() {
    assert_eq!(read("[]\t1\t2D*").unwrap().cases[0].answer, "\"2D*\"\n");
}

#[test]
fn nothing_is_left_out_in_silence() {
    let warnings = read("word_list\tsize\tk\tresult\n[]\t0\t1\t''").unwrap().warnings;
    assert!(warnings[0].contains("passed over `size`"));
    for (text, wanted) in [
        ("[] x ''\n[] 2 ''", "row 1 (line 1), column 2"),
        ("word_list k result\nann 1 x\n[] 2 y", "row 1 (line 2), column 1"),
        ("a\tb\tc\tresult\n[]\t5\t6\tx", "cannot tell which"),
        ("word_list\t[]\nk\t1\nresult\tx\nword_list\t[]", "has no row for the result"),
    ] {
        let error = format!("{:#}", read(text).unwrap_err());
        assert!(error.contains(wanted), "{text} gave {error}");
    }
}
