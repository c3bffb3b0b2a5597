//! The game's modules use only the layers below their own, and only the platform names the system.
//!
//! It needs nothing but the standard library, so that `.ci/run` can run it before building Bevy.

use std::{fs, path::Path};

/// The modules of `src/`, from the top down, as `docs/architecture.md` draws them.
const LAYERS: &[&[&str]] = &[
    &["main"],
    &["command_line"],
    &["lib"],
    &["describe", "engine", "mirror"],
    &["screens"],
    &["input"],
    &["table"],
    &["audio"],
    &["theme"],
    &["play"],
    &["online"],
    &["appearance", "display"],
    &["saving"],
    &["navigation"],
    &["assets", "data", "frames"],
    &["launch", "platform"],
];

/// Names that only these modules may use.
const RESERVED: &[(&str, &[&str])] = &[
    ("clap", &["command_line"]),
    ("set3d_client", &["online", "platform"]),
    ("set3d_server", &["platform"]),
    ("thread", &["platform"]),
    ("fs", &["platform"]),
    ("net", &["command_line", "platform"]),
];

fn depth(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// The identifiers and punctuation of a file, without its comments and its own tests.
fn tokens(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    let is_word = |it: char| it.is_alphanumeric() || it == '_';
    let mut tokens = Vec::new();
    for mut rest in code.lines().map(str::trim_start).filter(|line| !line.starts_with("//")) {
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|it| !is_word(it)).unwrap_or(rest.len());
            let token;
            (token, rest) = rest.split_at(word.max(first.len_utf8()));
            tokens.extend(Some(token).filter(|it| !it.trim().is_empty()));
        }
    }
    tokens
}

/// The first name of each path in a use tree, such as `a` and `c` of `{a::b, c}`.
fn first_names<'a>(tree: &[&'a str]) -> Vec<&'a str> {
    let (mut names, mut nesting) = (Vec::new(), 0);
    for pair in tree.windows(2) {
        nesting += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        match (nesting, pair) {
            (0, _) => break,
            (1, ["{" | ",", name]) if *name != "}" => names.push(*name),
            _ => {}
        }
    }
    if names.is_empty() { tree.iter().copied().take(1).collect() } else { names }
}

/// What is wrong in the file at this path under `src/`.
fn faults(path: &Path, source: &str) -> Vec<String> {
    let path_names = path.with_extension("");
    let modules =
        Vec::from_iter(path_names.iter().filter_map(|it| it.to_str()).filter(|&it| it != "mod"));
    let (own, tokens) = (modules[0], tokens(source));
    let Some(own_depth) = depth(own) else { return vec![format!("{own} is in no layer")] };
    let to_root = ["super", ":", ":"].repeat(modules.len());
    let mut faults = Vec::new();
    for rest in (0..tokens.len()).map(|start| &tokens[start..]) {
        let by_crate = rest.strip_prefix(&["crate", ":", ":"]).map(first_names);
        let by_super = rest.strip_prefix(&to_root[..]).map(first_names);
        // In a module that is written inline, `super` does not reach as far.
        let by_super = by_super.into_iter().flatten().filter(|name| depth(name).is_some());
        for used in by_crate.into_iter().flatten().chain(by_super) {
            // Any other name in the root is one that `lib` defines or exports.
            if used != own && depth(used).or(depth("lib")) <= Some(own_depth) {
                faults.push(format!("{own} uses {used}, which is not below it"));
            }
        }
        let from_std = rest.strip_prefix(&["std", ":", ":"]).map(first_names);
        let outside = from_std
            .unwrap_or(Vec::from_iter(rest.get(1).filter(|&&it| it == ":").map(|_| rest[0])));
        for (name, users) in RESERVED.iter().filter(|(name, _)| outside.contains(name)) {
            if !users.contains(&own) {
                faults.push(format!("{own} names {name}, which is for {}", users.join(" and ")));
            }
        }
    }
    faults.dedup();
    faults
}

fn faults_under(dir: &Path) -> Vec<String> {
    let paths = fs::read_dir(dir).expect("the source").map(|entry| entry.expect("a file").path());
    let of_path = |path: std::path::PathBuf| match fs::read_to_string(&path) {
        Ok(source) => {
            let faults =
                faults(path.strip_prefix("src").expect("a source file"), &source.replace('\r', ""));
            faults.into_iter().map(|fault| format!("{}: {fault}", path.display())).collect()
        }
        Err(_) => faults_under(&path),
    };
    paths.filter(|path| !path.ends_with("tests")).flat_map(of_path).collect()
}

#[test]
fn no_module_uses_what_is_above_or_beside_it() {
    let faults = faults_under("src".as_ref());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_kind_of_fault_is_found() {
    for (path, source, expected) in [
        ("play/mod.rs", "use crate::{frames::{A, B}, screens::Menu};", "play uses screens"),
        ("play/a.rs", "fn f() { super::super::table::g() }", "play uses table"),
        ("data.rs", "use super::frames;", "data uses frames"),
        ("theme/a.rs", "use crate::Screen;", "theme uses Screen"),
        ("screens/a.rs", "use set3d_client::Api;", "screens names set3d_client"),
        ("online/a.rs", "use std::{sync::Arc, thread};", "online names thread"),
        ("saving/a.rs", "let a = std::fs::read(b);", "saving names fs"),
        ("billing.rs", "", "billing is in no layer"),
    ] {
        let faults = faults(path.as_ref(), source);
        assert!(
            matches!(&faults[..], [fault] if fault.starts_with(expected)),
            "{source}: {faults:?}"
        );
    }
    let sound = "// crate::screens\nuse crate::{online::{screens, A}, play::B};\nuse super::table;";
    assert_eq!(faults("play/a.rs".as_ref(), sound), [""; 0]);
}

#[test]
fn the_architecture_page_draws_these_layers() {
    let page = fs::read_to_string("docs/architecture.md").expect("the page");
    let picture = page.split("```").nth(1).expect("a picture").lines().skip(1);
    let drawn = picture.map(|line| line.split("  ").next().unwrap_or_default());
    assert_eq!(Vec::from_iter(drawn), Vec::from_iter(LAYERS.iter().map(|it| it.join(", "))));
}
