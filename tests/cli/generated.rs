//! Files of the checkout that come from the code.

use crate::support::{Project, assert_current};

#[test]
fn completions_are_current() {
    for (shell, file) in [
        ("bash", "intutic.bash"),
        ("zsh", "_intutic"),
        ("fish", "intutic.fish"),
        ("powershell", "_intutic.ps1"),
    ] {
        assert_current(
            &format!("completions/{file}"),
            &Project::empty().run(&["completions", shell]).exits(0).stdout,
        );
    }
}
