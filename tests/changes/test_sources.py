import json
import os
import shutil
from pathlib import Path

import pytest
from ruamel.yaml import YAML
from support import COMPLETE, MINIMAL, edited, git, process, write

LOOSER = edited("acc_robust_min: 0.82", "acc_robust_min: 0.5")


@pytest.fixture
def changes(benchlint):
    git("init", "-qb", "main")
    write("specs/a.yaml", COMPLETE)
    write("specs/b.yaml", MINIMAL)
    commit()
    git("checkout", "-qb", "topic")

    def compare(*paths, against="main"):
        result = benchlint("check", *paths, "--against", against, "--format=json")
        return [(each["file"], each["rule"]) for each in result.json["findings"]]

    return compare


def commit():
    git("add", "-A")
    git("commit", "-qm", "Change")


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_file_is_compared_with_the_merge_base(changes, is_committed):
    git("checkout", "-q", "main")
    write("specs/b.yaml", MINIMAL.replace("0.80", "0.90"))
    commit()
    git("checkout", "-q", "topic")
    write("specs/a.yaml", LOOSER)
    write("specs/new.yaml", MINIMAL.replace("fog", "rain"))
    if is_committed:
        commit()
    assert changes("specs") == changes("specs/a.yaml") == [("specs/a.yaml", "CHANGE.LIMIT")]


@pytest.mark.parametrize("is_tracked", [False, True])
@pytest.mark.parametrize("name", ["specs/moved 雾.yaml", "other/a.yml"])
def test_a_rename_is_followed(changes, name, is_tracked):
    Path("specs/a.yaml").unlink()
    write(name, LOOSER)
    if is_tracked:
        commit()
    assert changes(".") == changes(name) == [(name, "CHANGE.LIMIT")]


def test_a_rename_is_followed_into_another_format(changes):
    Path("specs/a.yaml").unlink()
    write("specs/z.json", json.dumps(YAML(typ="safe").load(LOOSER), indent=1))
    assert changes("specs") == changes("specs/z.json") == [("specs/z.json", "CHANGE.LIMIT")]


def test_another_spec_is_no_rename(changes):
    Path("specs/a.yaml").unlink()
    write("specs/z.yaml", MINIMAL.replace("fog", "rain"))
    assert changes("specs") == [("specs/a.yaml", "CHANGE.SPEC_DELETED")]


def test_a_file_is_found_in_a_copy_of_any_folder_above_it(changes, monkeypatch):
    write("old/specs/a.yaml", COMPLETE)
    name = write("new/specs/a.yaml", LOOSER)
    assert changes(name, against="old") == [(name, "CHANGE.LIMIT")]
    monkeypatch.chdir("new/specs")
    assert changes("a.yaml", against="../../old") == [("a.yaml", "CHANGE.LIMIT")]


def test_a_spec_that_is_deleted_or_emptied_is_a_warning(changes, benchlint):
    for remove in Path("specs/a.yaml").unlink, lambda: write("specs/a.yaml", "later: true"):
        remove()
        assert changes("specs") == [("specs/a.yaml", "CHANGE.SPEC_DELETED")]
        assert changes("specs/b.yaml") == []
    assert benchlint("check", "--against=main").status == 0
    assert benchlint("check", "--against=main", "--fail-on=warning").status == 1


def test_other_deleted_files_are_no_finding(changes):
    write("benchlint.toml", 'exclude = ["old/"]')
    names = write("specs/ci.yaml", "on: push"), write("old/a.yaml", COMPLETE)
    commit()
    git("rm", "-q", *names)
    assert changes(".", against="HEAD") == []


def test_a_link_is_compared_by_what_it_leads_to(changes):
    Path("current.yaml").symlink_to("specs/a.yaml")
    write("specs/loose.yaml", LOOSER)
    commit()
    write("specs/a.yaml", LOOSER)
    assert changes("current.yaml", against="HEAD") == [("current.yaml", "CHANGE.LIMIT")]
    git("checkout", "-q", "specs/a.yaml")
    Path("current.yaml").unlink()
    Path("current.yaml").symlink_to("specs/loose.yaml")
    assert changes("current.yaml", against="HEAD") == [("current.yaml", "CHANGE.LIMIT")]


@pytest.mark.parametrize("was_link", [True, False])
@pytest.mark.parametrize("is_direct", [True, False])
def test_a_folder_that_leads_elsewhere_now_is_compared_with_what_it_held(
    changes, was_link, is_direct, tmp_path_factory
):
    write("loose/a.yaml", LOOSER)
    Path("current").symlink_to("specs") if was_link else write("current/a.yaml", COMPLETE)
    commit()
    Path("current").unlink() if was_link else shutil.rmtree("current")
    Path("current").symlink_to("loose")
    checkout = tmp_path_factory.mktemp("elsewhere") / "checkout"
    checkout.symlink_to(Path.cwd())
    folder = "current" if is_direct else f"{checkout}/current"
    gone = [(f"{folder}/b.yaml", "CHANGE.SPEC_DELETED")] if was_link else []
    found = [(os.path.abspath(file), rule) for file, rule in changes(folder, against="HEAD")]
    expected = [(f"{folder}/a.yaml", "CHANGE.LIMIT"), *gone]
    assert found == [(os.path.abspath(file), rule) for file, rule in expected]


def link(links):
    for name, target in links.items():
        Path(name).unlink(missing_ok=True)
        Path(name).symlink_to(target)


@pytest.mark.parametrize(
    ("links", "moved", "named", "file"),
    [
        ({"now": "specs", "s.yaml": "now/a.yaml"}, {"now": "loose"}, "s.yaml", "s.yaml"),
        ({"now": "specs/a.yaml", "s.yaml": "now"}, {"now": "loose/a.yaml"}, "s.yaml", "s.yaml"),
        ({"stable": "one", "now": "stable"}, {"stable": "loose"}, "now", "now/a.yaml"),
        ({"now": "one"}, {"now": "renamed"}, "now", "now/other.yaml"),
    ],
    ids=["through a folder", "through a file", "two folders", "under another name"],
)
def test_any_link_on_the_way_may_have_moved(changes, links, moved, named, file):
    write("one/a.yaml", COMPLETE)
    write("loose/a.yaml", LOOSER)
    write("renamed/other.yaml", LOOSER)
    link(links)
    commit()
    assert changes(named, against="HEAD") == []
    link(moved)
    assert changes(named, against="HEAD") == [(file, "CHANGE.LIMIT")]


def test_a_link_that_has_become_a_folder_is_compared_with_what_it_led_to(changes):
    link({"now": "specs"})
    commit()
    Path("now").unlink()
    write("now/a.yaml", LOOSER)
    commit()
    assert changes("now", against="HEAD~") == [
        ("now/a.yaml", "CHANGE.LIMIT"),
        ("now/b.yaml", "CHANGE.SPEC_DELETED"),
    ]


@pytest.mark.parametrize("named", [".", "specs"])
def test_a_moved_link_makes_no_rename_of_a_deleted_spec_and_an_old_one(changes, named):
    write("specs/c.yaml", LOOSER)
    link({"notes": "here"})
    commit()
    link({"notes": "there"})
    Path("specs/a.yaml").unlink()
    assert changes(named, against="HEAD") == [("specs/a.yaml", "CHANGE.SPEC_DELETED")]


@pytest.mark.parametrize("seed", "0123")
def test_a_link_into_another_repository_is_compared_with_the_file_that_it_replaced(changes, seed):
    write("shared/loose.yaml", LOOSER)
    for command in ["init", "-q"], ["add", "-A"], ["commit", "-qm", "Add"]:
        git(*command, folder="shared")
    link({"specs/a.yaml": "../shared/loose.yaml"})
    result = process("check", "specs", "shared", "--against=HEAD", PYTHONHASHSEED=seed)
    assert (result.status, "CHANGE.LIMIT" in result.out) == (1, True)


def test_the_repository_is_found_from_the_paths(changes, monkeypatch, tmp_path, tmp_path_factory):
    write("specs/a.yaml", LOOSER)
    monkeypatch.chdir(tmp_path_factory.mktemp("workspace"))
    Path("code").symlink_to(tmp_path)
    assert changes("code/specs") == [("code/specs/a.yaml", "CHANGE.LIMIT")]


def test_standard_input_is_compared_under_its_name(changes):
    arguments = "check", "-", "--against=main"
    assert process(*arguments, "--stdin-filename=specs/a.yaml", stdin=LOOSER.encode()).status == 1
    assert process(*arguments, "--stdin-filename=specs/new.yaml", stdin=LOOSER.encode()).status == 0
    assert process(*arguments, stdin=LOOSER.encode()).status == 2


def test_workers_compare_too(changes):
    for number in range(250):
        write(f"specs/{number}.yaml", MINIMAL)
    write("specs/a.yaml", LOOSER)
    found = process("check", "--against=main", "--format=json").json["findings"]
    assert [each["rule"] for each in found] == ["CHANGE.LIMIT"]


@pytest.mark.parametrize("copy", ["specs", "."])
def test_a_folder_is_a_copy_of_the_named_one_or_of_the_project(changes, tmp_path_factory, copy):
    earlier = str(shutil.copytree(copy, tmp_path_factory.mktemp("old"), dirs_exist_ok=True))
    write("specs/a.yaml", LOOSER)
    assert changes("specs/a.yaml", against=earlier) == [("specs/a.yaml", "CHANGE.LIMIT")]
    Path("specs/a.yaml").rename("specs/c.yaml")
    Path("specs/b.yaml").unlink()
    assert changes("specs", against=earlier) == [
        ("specs/c.yaml", "CHANGE.LIMIT"),
        ("specs/b.yaml", "CHANGE.SPEC_DELETED"),
    ]


@pytest.mark.parametrize(
    ("against", "says"),
    [
        ("nowhere", "git fetch origin +nowhere:refs/remotes/origin/nowhere"),
        ("main..HEAD", "name one commit"),
        ("--all", "is not a git revision"),
        ("", "is empty"),
        ("main", "both a path and a git revision"),
        ("notes.txt", "has no `robustness` block"),
        ("./main", "there is no spec in ./main"),
    ],
)
def test_what_cannot_be_compared_with_is_exit_2(changes, benchlint, against, says):
    write("main/readme.txt", "")
    write("notes.txt", "later")
    result = benchlint("check", "specs", f"--against={against}")
    assert (result.status, says in result.err) == (2, True), result.err


def test_a_checkout_of_another_user_is_told_how_to_be_trusted(changes, benchlint, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    result = benchlint("check", "specs", "--against=main")
    assert (result.status, "safe.directory" in result.err) == (2, True), result.err


def test_a_shallow_clone_is_told_what_to_fetch(changes, benchlint, tmp_path, monkeypatch):
    write("specs/a.yaml", LOOSER)
    commit()
    git("clone", "-q", "--depth=1", tmp_path.as_uri(), "shallow")
    monkeypatch.chdir("shallow")
    result = benchlint("check", "--against=origin/main")
    assert result.status == 2
    git(*result.err.split("run `git ")[1].split("`")[0].split(), "-q")
    assert changes(against="origin/main") == [("specs/a.yaml", "CHANGE.LIMIT")]


@pytest.mark.parametrize(
    ("content", "options", "count"),
    [(COMPLETE, [], 2), (COMPLETE, ["--ignore=CHANGE.SPEC_DELETED"], 1), ("on: push", [], 1)],
)
def test_a_deleted_file_counts_as_checked_only_if_it_is_reported(
    benchlint, content, options, count
):
    write("old/a.yaml", content)
    write("old/b.yaml", COMPLETE)
    write("new/b.yaml", COMPLETE)
    assert f"Checked {count} file" in benchlint("check", "new", "--against=old", *options).out


def test_a_repository_that_git_cannot_read_is_exit_2(changes, benchlint):
    assert benchlint("check", "specs", "--against=main").status == 0
    write(".git/index", "damaged")
    result = benchlint("check", "specs", "--against=main")
    assert (result.status, "git cannot read `main`" in result.err) == (2, True), result.err


def test_fixes_leave_an_approval_of_all_rules(changes):
    approved = LOOSER.replace("min: 0.5", "min: 0.5  # benchlint: ignore[ALL] it is harder")
    write("specs/a.yaml", approved.replace("whitebox", "white-box"))
    assert changes("specs", "--fix", "--unsafe-fixes") == []
    assert Path("specs/a.yaml").read_text("utf-8") == approved


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_a_file_that_git_was_told_to_overlook_is_compared(changes, flag):
    git("update-index", flag, "specs/a.yaml", "specs/b.yaml")
    assert changes("specs") == []
    write("specs/a.yaml", LOOSER)
    assert changes("specs") == [("specs/a.yaml", "CHANGE.LIMIT")]


def test_a_file_outside_a_sparse_checkout_is_not_deleted(changes):
    git("sparse-checkout", "set", "--no-cone", "/specs/b.yaml")
    assert (Path("specs/a.yaml").exists(), changes("specs")) == (False, [])


FEWER_STEPS = """rules:
  - {id: TEAM.STEPS, when: $.robustness.adversarial.steps, assert: value <= 50, level: error, fix: {value: "50"}}
"""


@pytest.mark.parametrize("is_revision", [True, False])
def test_a_file_that_only_a_fix_changes_is_compared(changes, is_revision):
    shutil.copytree("specs", "old")
    write("specs/new.yaml", COMPLETE)
    options = "--fix", "--unsafe-fixes", "--rules", write("team.yaml", FEWER_STEPS)
    found = changes("specs", *options, against="main" if is_revision else "old")
    assert found == [("specs/a.yaml", "CHANGE.ATTACK")]
