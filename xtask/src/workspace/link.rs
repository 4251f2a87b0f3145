//! What a problem's link says: its judge, which problem it is, and a name for its solver.

use super::slug;
use crate::judge::{Judges, Profile};

/// Parts of a path that do not tell a site's problems apart.
#[rustfmt::skip]
const COMMON_PATH_PARTS: [&str; 18] = [
    "challenge", "challenges", "contest", "contests", "description", "en", "no", "p", "practice",
    "problem", "problema", "problems", "problemset", "show", "submit", "task", "tasks", "view",
];

/// What stands between a site's name and its country, as in `luogu.com.cn`.
const SECOND_LEVEL_DOMAINS: [&str; 6] = ["ac", "co", "com", "edu", "net", "org"];

#[derive(Debug)]
pub struct Link {
    pub url: String,
    pub judge: Option<Profile>,
    /// In lower case, and without `www.`.
    host: String,
    /// What follows the host and its `/`, without a query that names nothing.
    rest: String,
    /// At a known judge, what tells this problem from its others, such as `1999-a`. It is the same
    /// for every link to the problem.
    problem_id: Option<String>,
}

impl Link {
    /// Tells a link from a package name or a file's path. The `https://` may be left out.
    pub fn is_link(text: &str) -> bool {
        let is_host = |start: &str| start.contains('.') && !start.starts_with('.');
        text.contains("://") || text.split_once('/').is_some_and(|(start, _)| is_host(start))
    }

    pub fn parse(url: &str, judges: &Judges) -> Self {
        let url = url.trim();
        let address = url.split_once("://").map_or(url, |(_, address)| address);
        let (host, rest) = address.split_once('/').unwrap_or((address, ""));
        let host = host.to_lowercase().trim_start_matches("www.").to_owned();
        let judge = judges.for_host(&host);
        let rest = without_idle_query(rest.trim_end_matches('/'));
        let problem_id = judge.and_then(|judge| problem_id(&judge, &path_parts(&rest)));
        Self { url: url.to_owned(), judge, host, rest, problem_id }
    }

    /// Whether the link is known to lead to one problem. Any other may be shared by several.
    pub fn names_one_problem(&self) -> bool {
        self.problem_id.is_some()
    }

    pub fn is_same_page(&self, other: &Self) -> bool {
        if self.names_one_problem() {
            self.judge_name() == other.judge_name() && self.problem_id == other.problem_id
        } else {
            !self.host.is_empty() && self.host == other.host && self.rest == other.rest
        }
    }

    /// Whether `name` is how someone would name this problem: `abc351-a`, or `cf-1999-a`.
    pub fn fits_package_name(&self, name: &str, judges: &Judges) -> bool {
        let Some(problem_id) = &self.problem_id else { return false };
        let name = slug::from_text(name);
        let after_judge = name.split_once('-').map(|(_, rest)| rest);
        judges.for_package(&name).map(|judge| judge.name) == self.judge_name()
            && (name == *problem_id
                || after_judge == Some(problem_id)
                || self.package_name() == Some(name.clone()))
    }

    /// If this is the Codeforces page of all of a contest's problems, the link to one of them.
    pub fn problem_of_contest(&self, letter: &str, judges: &Judges) -> Option<Self> {
        let is_letter = (1..=3).contains(&letter.len())
            && letter.chars().all(|character| character.is_ascii_alphanumeric());
        if self.judge_name() != Some("codeforces") || !is_letter {
            return None;
        }
        let contest = without_query(&self.url).trim_end_matches('/').strip_suffix("/problems")?;
        Some(Self::parse(&format!("{contest}/problem/{letter}"), judges))
    }

    /// The site and the problem, such as `codeforces-1999-a` or `kattis-hello`, if the link has both.
    pub fn package_name(&self) -> Option<String> {
        let site = self.site_name()?;
        let is_gym = path_parts(&self.rest).iter().any(|part| part.starts_with("gym"));
        let problem = match &self.problem_id {
            Some(id) if is_gym && site == "codeforces" => format!("gym-{id}"),
            Some(id) => id.clone(),
            None if self.judge.is_some_and(|judge| !judge.links.is_empty()) => return None,
            None => self.telling_words(),
        };
        (!problem.is_empty()).then(|| slug::from_text(&format!("{site}-{problem}")))
    }

    /// `group` stands in for a link that names no site, such as a bare IP address.
    pub fn package_name_with_title(&self, group: &str, title: &str) -> String {
        let site = self.site_name().unwrap_or(group.to_owned());
        let name = slug::from_text(&format!("{site}-{}-{title}", self.telling_words()));
        if starts_with_letter(&name) { name } else { slug::from_text(&format!("problem-{name}")) }
    }

    fn judge_name(&self) -> Option<&'static str> {
        self.judge.map(|judge| judge.name)
    }

    /// `www.spoj.com` gives `spoj`, and `acm.hdu.edu.cn` gives `hdu`.
    fn site_name(&self) -> Option<String> {
        if let Some(name) = self.judge_name() {
            return Some(name.to_owned());
        }
        let mut labels = self.host.rsplit('.').skip(1);
        let label = labels.find(|label| !SECOND_LEVEL_DOMAINS.contains(label))?;
        starts_with_letter(label).then(|| label.to_owned())
    }

    /// The last few parts of the path and values of the query that may tell problems apart.
    fn telling_words(&self) -> String {
        const MOST_PARTS: usize = 3;
        let rest = self.rest.to_lowercase();
        let mut words = Vec::new();
        for part in rest.split(['/', '?', '&', '#']) {
            let word = match part.split_once('=') {
                Some(("lang" | "locale", _)) => continue,
                Some((_key, value)) => value,
                None => part.split('.').next().unwrap_or_default(),
            };
            let is_escaped = word.contains('%');
            if !word.is_empty() && !is_escaped && !is_common(part) && !is_common(word) {
                words.push(word);
            }
        }
        slug::from_text(&words[words.len().saturating_sub(MOST_PARTS)..].join("-"))
    }
}

/// The id of the contest that a link leads into, such as `abc351`.
pub fn contest_in(url: &str) -> Option<&str> {
    let is_heading = |part: &&str| ["contest", "contests", "gym"].contains(part);
    let parts = url.split(['/', '?', '#']).skip_while(|part| !is_heading(part));
    parts.skip(1).find(|part| *part != "problem")
}

fn problem_id(judge: &Profile, path: &[String]) -> Option<String> {
    let parts = judge.links.iter().find_map(|shape| shape.problem(path))?;
    Some(slug::from_text(&parts.join("-")))
}

/// A query names the problem only where the path does not, as in `showproblem.php?pid=1000`.
/// Elsewhere it holds such things as a language, or a place in a list.
fn without_idle_query(rest: &str) -> String {
    let path_names_problem = match &path_parts(rest)[..] {
        [.., parent, _] if parent.starts_with("contest") => false,
        [.., last] => !is_common(last),
        [] => false,
    };
    let (before_fragment, fragment) = rest.split_at(rest.find('#').unwrap_or(rest.len()));
    let kept = if path_names_problem { without_query(rest) } else { before_fragment };
    format!("{}{fragment}", kept.trim_end_matches('/'))
}

/// Whether this part of a link is the same for all of a site's problems.
fn is_common(part: &str) -> bool {
    let is_script = [".php", ".asp", ".jsp"].iter().any(|ending| part.contains(ending));
    is_script || COMMON_PATH_PARTS.contains(&part.split('.').next().unwrap_or_default())
}

fn path_parts(rest: &str) -> Vec<String> {
    without_query(rest).split('/').filter(|part| !part.is_empty()).map(str::to_lowercase).collect()
}

fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or_default()
}

fn starts_with_letter(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::LazyLock;

    static JUDGES: LazyLock<Judges> = LazyLock::new(Judges::built_in);

    fn parse(url: &str) -> Link {
        Link::parse(url, &JUDGES)
    }

    #[test]
    fn a_name_has_the_site_and_the_problem() {
        for (url, name) in [
            ("https://www.acmicpc.net/problem/1780", "boj-1780"),
            ("https://www.acmicpc.net/contest/problem/12/3", "boj-12-3"),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", "atcoder-abc300-a"),
            ("https://codeforces.com/contest/4/problem/A", "codeforces-4-a"),
            ("https://m1.codeforces.ml/group/Xy/contest/55/problem/B1", "codeforces-55-b1"),
            ("https://codeforces.com/problemset/gymProblem/100001/A", "codeforces-gym-100001-a"),
            ("codeforces.com/problemsets/acmsguru/problem/99999/100", "codeforces-acmsguru-100"),
            ("https://judge.yosupo.jp/problem/many_aplusb", "library-checker-many-aplusb"),
            ("https://cses.fi/problemset/task/1068/", "cses-1068"),
            ("https://school.programmers.co.kr/learn/courses/30/lessons/7?l=c", "programmers-7"),
            ("https://notcses.fi/x", "notcses-x"),
            ("https://open.kattis.com/problems/hello", "kattis-hello"),
            ("https://www.luogu.com.cn/problem/P1001", "luogu-p1001"),
            ("https://acm.hdu.edu.cn/showproblem.php?pid=1000&lang=en", "hdu-1000"),
            ("https://open.kattis.com/contests/x7/problems/hello?tab=a", "kattis-hello"),
            ("https://yukicoder.me/problems/no/9", "yukicoder-9"),
            ("https://dmoj.ca/problem/ccc24j1", "dmoj-ccc24j1"),
            ("https://www.codechef.com/START1/problems/SUM", "codechef-sum"),
            ("https://contest.ucup.ac/contest/12/problem/345", "qoj-12-345"),
            ("https://leetcode.cn/problems/two-sum/description/?envId=5", "leetcode-two-sum"),
            ("https://www.codingame.com/ide/puzzle/descent", "codingame-ide-puzzle-descent"),
            ("https://jungol.co.kr/problem/1000?cursor=eyJwcm9i", "jungol-1000"),
            ("https://oj.example/contest/5?problem=B", "oj-5-b"),
            ("https://vjudge.net/contest/123#problem/A", "vjudge-123-a"),
        ] {
            assert_eq!(parse(url).package_name().as_deref(), Some(name));
        }
        for url in ["https://atcoder.jp/contests/abc300", "http://10.0.0.1/p/1", "https://a.b", ""]
        {
            assert_eq!(parse(url).package_name(), None, "{url}");
        }
    }

    #[test]
    fn one_problem_has_many_links() {
        let problems: [&[&str]; 9] = [
            &["open.kattis.com/problems/hello", "nus.kattis.com/contests/x7/problems/hello"],
            &["jungol.co.kr/problem/1000?cursor=a", "jungol.co.kr/problem/1000/?cursor=b"],
            &["http://acmicpc.net/problem/1780/", "https://WWW.acmicpc.net/problem/1780#sample"],
            &["https://cses.fi/problemset/task/1780"],
            &[
                "https://codeforces.com/contest/4/problem/A",
                "https://codeforces.net/problemset/problem/4/A",
                "https://mirror.codeforces.com/contest/4/problem/a?locale=ru",
                "http://codeforc.es/contest/4/problem/A",
            ],
            &[
                "codeforces.com/gym/100001/problem/A",
                "codeforces.ml/problemset/gymProblem/100001/A",
            ],
            &["https://judge.yosupo.jp/problem/aplusb", "https://old.yosupo.jp/problem/aplusb"],
            &["http://judge.example/p?id=7", "https://www.judge.example/p?id=7"],
            &["http://judge.example/p?id=8"],
        ];
        let links = || {
            let numbered = problems.iter().enumerate();
            numbered.flat_map(|(problem, urls)| urls.iter().map(move |url| (problem, *url)))
        };
        for ((problem, url), (other_problem, other_url)) in itertools::iproduct!(links(), links()) {
            let is_same = parse(url).is_same_page(&parse(other_url));
            assert_eq!(is_same, problem == other_problem, "{url} and {other_url}");
        }
        assert!(!parse("").is_same_page(&parse("")));
    }

    #[test]
    fn names_that_people_give_a_problem() {
        let atcoder = parse("https://atcoder.jp/contests/abc351/tasks/abc351_a");
        let codeforces = parse("https://codeforces.com/contest/1999/problem/A");
        assert!(atcoder.fits_package_name("abc351_a", &JUDGES));
        assert!(atcoder.fits_package_name("atcoder-abc351-a", &JUDGES));
        assert!(codeforces.fits_package_name("cf-1999-a", &JUDGES));
        for name in ["cses-1999-a", "codeforces-1999-a2", "codeforces-11999-a", "abc351-a"] {
            assert!(!codeforces.fits_package_name(name, &JUDGES), "{name}");
        }
    }
}
