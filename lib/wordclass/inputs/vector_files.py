"""Read word2vec, GloVe and fastText files, and read and write our own compact bundles."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO

import numpy as np

from wordclass._support.memory import check_memory
from wordclass._support.paths import atomic
from wordclass.arrays import Matrix
from wordclass.errors import InputError

MAX_WORDS = 3_000_000
MAX_BYTES = 16 * 10**9  # of a float32 matrix, whatever its shape
WORD_BYTES = 250  # a word's string, and its places in the list and the index
BUNDLE_FORMAT = 1
_LONGEST_WORD = 1000
_MORE_TEXT = re.compile(rb"[^\x00-\x20]{0,100} ")

Rows = tuple[list[str], Matrix]

_OTHER_FORMATS = {
    rb"(?i)\s*<(!doctype|html)": "an HTML page, not vectors; download the file itself",
    rb"version https://git-lfs": "a Git LFS pointer; run `git lfs pull` to get the vectors",
    rb"\xba\x16\x4f\x2f": "a fastText model; use the .vec file that comes with it",
    rb"\x93NUMPY": "a NumPy array, which has no words",
    rb"PAR1\x15": "a parquet file; give it a name that ends in .parquet",
    rb"\x1f\x8b|BZh\d1AY": "compressed; give it a name that ends in .gz or .bz2",
    rb"PK\x03\x04": "a zip archive; unpack it first",
    rb"\xff\xfe|\xfe\xff": "UTF-16 text; save it as UTF-8",
    rb"[^\n]*\r[^\r\n]": "text whose lines end in CR alone; save it with LF or CRLF",
    rb"\s*\Z": "empty",
}


class Pickled(InputError):
    """The file is a pickle, and has not been opened."""


def write_bundle(path: Path, words: Sequence[str], matrix: Matrix, steps: int = 127) -> None:
    """Store each row as one scale and whole numbers from `-steps` to `steps`."""
    scales = (np.abs(matrix).max(axis=1) / steps).astype(np.float32)
    arrays = {
        "format": np.array(BUNDLE_FORMAT),
        "words": np.frombuffer("\n".join(words).encode(), np.uint8),
        "rows": np.rint(matrix / scales[:, None]).astype(np.int8),
        "scales": scales,
    }
    with atomic(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, array in arrays.items():
            with bundle.open(f"{name}.npy", "w", force_zip64=True) as file:
                if name == "rows":  # they repeat only by chance, and chasing that costs a tenth
                    coder = zlib.compressobj(wbits=-15, strategy=zlib.Z_HUFFMAN_ONLY)
                    file._compressor = coder  # type: ignore[attr-defined]
                np.save(file, array)


def read_vectors(path: Path) -> Rows:
    """The words and rows of a vector file, as they stand in it."""
    try:
        return _read_bundle(path) if path.suffix == ".npz" else _read_word2vec(path)
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile) as error:
        raise InputError(f"{path} cannot be read, or is cut off: {error}") from error


def bundle_words(path: Path) -> list[str]:
    """A bundle's words, without reading its rows."""
    with np.load(path) as bundle:
        return bundle["words"].tobytes().decode().split("\n")


def _read_bundle(path: Path) -> Rows:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file) as bundle:
        if "format" not in bundle or bundle["format"] != BUNDLE_FORMAT:
            raise InputError(f"{path} is not a vector bundle that this wordclass can read.")
        return bundle_words(path), bundle["rows"] * bundle["scales"][:, None]


def _read_word2vec(path: Path) -> Rows:
    import smart_open

    with smart_open.open(path, "rb") as file:
        start = file.read(1 << 16)
        mark = 3 if start.startswith(b"\xef\xbb\xbf") else 0
        if re.match(rb"\x80[\x02-\x05]", start):
            raise Pickled(
                f"{path} is a pickle, which can run any code. If you trust it, pass --allow-pickle "
                "(in Python or a notebook, allow_pickle=True)."
            )
        for pattern, kind in _OTHER_FORMATS.items():
            if re.match(pattern, start[mark:]):
                raise InputError(f"{path} is {kind}.")
        header = re.match(rb"\s*(\d+)[ \t]+(\d+)[ \t\r]*\n", start[mark:])
        promised, dimensions = map(int, header.groups()) if header else (0, _width(start[mark:]))
        if not dimensions:
            raise InputError(f"{path}, line 1: expected a word and its numbers, or a header.")
        file.seek(mark + (header.end() if header else 0))
        if header and re.search(rb"[\x00-\x08\x0e-\x1b]", start):
            blocks = _binary_blocks(path, file, dimensions)
        else:
            blocks = _text_blocks(path, file, dimensions, header[0].count(b"\n") if header else 0)
        # Without a header, the first lines' lengths give a cautious guess at the number of words.
        guess = int(0.9 * path.stat().st_size * (start.count(b"\n") - 1) / len(start))
        check_size(path, promised if header else guess, dimensions)
        words: list[str] = []
        numbers = bytearray()  # grows in place, so the matrix is never held twice
        for block_words, block in blocks:
            words += [word.decode(errors="replace") for word in block_words]
            numbers += block
            check_size(path, len(words), dimensions, held=len(words) - len(block_words))
    # GloVe's header does not count the row that it adds for unknown words.
    if header and promised != len(words) and words[promised:] != ["<unk>"]:
        raise InputError(f"{path}: its header says {promised:,} words, but it has {len(words):,}.")
    if all(len(word) > 1 and word[0] == word[-1] == '"' for word in words):  # as R writes them
        words = [word[1:-1] for word in words]
    return words, np.frombuffer(numbers, "<f4").reshape(-1, dimensions)


def check_size(path: Path | str, words: int, dimensions: int, held: int = 0) -> None:
    """Refuse a space beyond the limits, or one whose words not yet held would not fit in memory."""
    if words > MAX_WORDS or 4 * words * dimensions > MAX_BYTES:
        raise InputError(
            f"{path} has {words:,} words or more, of {dimensions:,} dimensions; "
            f"the limit is {MAX_WORDS:,} words, and {MAX_BYTES / 1e9:.0f} GB at 4 bytes a number."
        )
    needed = (words - held) * (4 * dimensions + WORD_BYTES)
    check_memory(needed, f"{path}, with {words:,} words or more,", "Use a file of fewer words.")


def _is_number(field: bytes) -> bool:
    return bool(re.fullmatch(rb"(?i)[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf)", field))


def _width(start: bytes) -> int:
    """How many numbers end the first line."""
    line = start.lstrip(b"\r\n").split(b"\n")[0].rstrip() or start.strip().split(b"\n")[0]
    fields = line.partition(b"\t")[2].split() or line.split()[1:]
    if line.startswith(b"  ") and all(map(_is_number, line.split())):  # the word is a space
        fields = line.split()
    return next((i for i, field in enumerate(fields[::-1]) if not _is_number(field)), len(fields))


def _is_absurd(row: bytes) -> bool:
    """Whether bytes are no trained vector. Text, and floats read out of step, give wild sizes."""
    sizes = np.abs(np.frombuffer(row, "<f4", len(row) // 4))
    with np.errstate(invalid="ignore"):
        return not ((sizes == 0) | ((sizes > 1e-15) & (sizes < 1e9))).all()


def _word_end(data: bytes, start: int, width: int) -> int:
    """Where a binary record's word ends, or -1. A space ends it, unless more text follows."""
    end = data.find(b" ", start, start + _LONGEST_WORD)
    while end >= 0 and (more := _MORE_TEXT.match(data, end + 1)):
        if not _is_absurd(data[end + 1 : end + 1 + width]) or not _is_utf8(more[0]):
            break
        end = more.end() - 1
    return end if end + width < len(data) else -1


def _is_utf8(text: bytes) -> bool:
    return "\ufffd" not in text.decode(errors="replace")


def _binary_blocks(
    path: Path, file: IO[bytes], dimensions: int
) -> Iterator[tuple[list[bytes], bytes]]:
    rest, seen, width = b"", 0, 4 * dimensions
    while more := file.read(1 << 22):
        data, start, words, rows = rest + more, 0, [], []
        while (end := _word_end(data, start, width)) >= 0:
            words.append(data[start:end].removeprefix(b"\n"))
            start = end + 1 + width
            rows.append(data[end + 1 : start])
        rest, seen = data[start:], seen + len(words)
        if not words:
            break
        yield words, b"".join(rows)
    if rest.strip():
        raise InputError(f"{path} is cut off or damaged after word {seen:,}.")


def _text_blocks(
    path: Path, file: IO[bytes], dimensions: int, skipped: int
) -> Iterator[tuple[list[bytes], bytes]]:
    from pyarrow import ArrowInvalid, csv, float32

    names = [str(column) for column in range(dimensions)]
    options = (
        csv.ReadOptions(column_names=names, block_size=1 << 22),
        csv.ParseOptions(delimiter=" ", quote_char=False),
        csv.ConvertOptions(column_types=dict.fromkeys(names, float32()), null_values=[]),
    )
    lines = ((n, line) for n, line in enumerate(file, skipped + 1) if not line.isspace())
    for first in lines:
        block = [_split(path, *row, dimensions) for row in chain([first], islice(lines, 4095))]
        try:
            table = csv.read_csv(io.BytesIO(b"\n".join(row[2] for row in block)), *options)
        except ArrowInvalid as error:
            for number, _, numbers in block:
                if bad := [field for field in numbers.split(b" ") if not _is_number(field)]:
                    text = bad[0][:40].decode(errors="replace")
                    raise InputError(f"{path}, line {number}: {text!r} is no number.") from error
            raise InputError(f"{path}, near line {first[0]}: {error}") from error
        matrix = np.concatenate([batch.to_tensor().to_numpy() for batch in table.to_batches()])
        yield [row[1] for row in block], matrix.tobytes()


def _split(path: Path, number: int, line: bytes, dimensions: int) -> tuple[int, bytes, bytes]:
    """Part a line into its word, which may hold spaces, and its numbers."""
    line = line.rstrip(b" \t\r\n")
    word, _, numbers = line.partition(b"\t" if b"\t" in line else b" ")
    numbers = numbers.replace(b"\t", b" ")
    if numbers.count(b" ") == dimensions - 1:
        return number, word.strip() or word, numbers
    fields = line.split()
    parts, values = fields[:-dimensions], fields[-dimensions:]
    if len(fields) == dimensions and line.startswith(b"  "):
        return number, b" ", b" ".join(values)
    if not parts or (len(parts) > 1 and b"." in parts[-1] and _is_number(parts[-1])):
        raise InputError(
            f"{path}, line {number}: expected {dimensions} numbers, found {len(fields) - 1}."
        )
    return number, b" ".join(parts), b" ".join(values)
