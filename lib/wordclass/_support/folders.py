"""An output folder holds one whole run, and never loses a file that it did not write."""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from wordclass._support.paths import checksum, refuse_overwriting, write_text
from wordclass.errors import InputError, StudyError

MANIFEST, LOCK, UNFINISHED = ".wordclass-files.json", ".wordclass-lock", "wordclass-unfinished"


@contextmanager
def run_folder(
    folder: Path, names: Sequence[str], inputs: Iterable[Path | None] = ()
) -> Iterator[Path]:
    """Yield a place to write a run, which replaces the folder's last run once it is whole.

    `names` are the files and folders that a run has; the last is the file that a reader opens.
    """
    created = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    lock, unfinished = FileLock(folder / LOCK, timeout=0), folder / UNFINISHED
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"Another run is writing to {folder}; wait, or use another.") from None
    try:
        refuse_overwriting(_files(folder, names).values(), inputs)
        _last_run(folder, names)
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir()
        yield unfinished
        _replace(folder, names)
    except StudyError:
        raise  # its message points to the notebook that failed
    except BaseException:
        shutil.rmtree(unfinished, ignore_errors=True)
        if created and {file.name for file in folder.iterdir()} <= {LOCK}:
            _remove_new(created, lock)
        raise
    finally:
        lock.release()


def _remove_new(created: list[Path], lock: FileLock) -> None:
    lock.release()
    Path(lock.lock_file).unlink(missing_ok=True)
    for folder in created:
        if not any(folder.iterdir()):
            folder.rmdir()


def _files(folder: Path, names: Iterable[str]) -> dict[str, Path]:
    paths = (path for name in names for path in (folder / name, *(folder / name).rglob("*")))
    return {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}


def _manifest(folder: Path) -> dict[str, list[str]]:
    """For each file that a run wrote, the checksums that it may have."""
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _last_run(folder: Path, names: Sequence[str]) -> list[Path]:
    """The files that a new run will replace. It is an error if any is somebody else's."""
    written, found = _manifest(folder), []
    if any(name.split("/")[0] not in names and (folder / name).exists() for name in written):
        raise InputError(f"{folder} holds a run of another command; use another folder.")
    for name, path in _files(folder, names).items():
        if name in written and checksum(path) in written[name]:
            found.append(path)
        elif "/." not in name:  # what editors and file managers hide there stays
            why = "has been changed" if name in written else "was not written by this command"
            raise InputError(f"{path} {why}, and would be lost. Move it, or use another folder.")
    return found


def _replace(folder: Path, names: Sequence[str]) -> None:
    """Everything that needs room is written first, so a full disk leaves the last run whole."""
    old, written = _last_run(folder, names), _manifest(folder)
    new = _files(folder / UNFINISHED, names)
    sums = {name: [checksum(path)] for name, path in new.items()}
    both = written | {name: written.get(name, []) + sums[name] for name in sums}
    write_text(folder / UNFINISHED / MANIFEST, json.dumps(sums))
    write_text(folder / MANIFEST, json.dumps(both))
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    # The reader's file goes first and comes last, so that a run cut off here cannot pass for whole.
    for path in reversed(old):
        path.unlink()
    for name, path in new.items():
        path.replace(folder / name)
    (folder / UNFINISHED / MANIFEST).replace(folder / MANIFEST)
    shutil.rmtree(folder / UNFINISHED)
