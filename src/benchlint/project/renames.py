"""Which new file a deleted spec has become, whether or not git tracks either."""

import os
import re
from collections.abc import Container, Iterable
from pathlib import Path

from benchlint.core.files import holds_word, read_bounded
from benchlint.project.git import GitError, fields_of, git

# How alike, in per cent, two files must be to count as a rename. Any two specs share many words.
_LIKENESS_OF_LINES, _LIKENESS_OF_WORDS = 30, 80

# A path → the file's content.
_Files = dict[str, bytes]


def find_renames(gone: _Files, new_paths: Iterable[str]) -> dict[str, str]:
    """The path of each spec that was only moved → its new path."""
    if not (gone := _specs_among(gone)):
        return {}
    new = _specs_among({path: read_bounded(path) for path in new_paths if os.path.isfile(path)})
    pairs = _paired(gone, new, _LIKENESS_OF_LINES)
    # A file that was also reformatted, or turned into JSON, keeps its words but not its lines.
    old_words, new_words = _words_of(gone, pairs), _words_of(new, set(pairs.values()))
    return pairs | _paired(old_words, new_words, _LIKENESS_OF_WORDS)


def _specs_among(files: _Files) -> _Files:
    return {path: data for path, data in files.items() if holds_word(data, "robustness")}


def _words_of(files: _Files, paired: Container[str]) -> _Files:
    """Each file that is not paired yet, with one word to a line and no comments."""
    return {
        path: b"\n".join(re.findall(rb"[\w.]+", re.sub(rb"#.*|\0", b"", data)))
        for path, data in files.items()
        if path not in paired
    }


def _paired(gone: _Files, new: _Files, likeness: int) -> dict[str, str]:
    """Copy the files into two folders, and ask git which of them it takes for renamed."""
    if not gone or not new:
        return {}
    from tempfile import TemporaryDirectory

    paths: dict[str, str] = {}
    with TemporaryDirectory() as folder:
        for side, files in ("gone", gone), ("new", new):
            for path, data in files.items():
                # Between files that are alike, git prefers one of the same name.
                copy = f"{side}/{len(paths)}/{os.path.basename(path)}"
                paths[copy] = path
                Path(folder, copy).parent.mkdir(parents=True)
                Path(folder, copy).write_bytes(data)
        search = "--no-index", f"--find-renames={likeness}%", "-l0", "--diff-filter=R"
        arguments = "diff", *search, "--name-status", "-z", "gone", "new"
        try:
            fields = fields_of(git(folder, *arguments, may_exit_with=1))
        except GitError:
            return {}
    return {paths[old]: paths[moved] for old, moved in zip(fields[1::3], fields[2::3], strict=True)}
