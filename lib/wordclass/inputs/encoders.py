"""`hf:NAME`: vectors from a sentence-transformers model, on the Hugging Face hub or in a folder."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from wordclass._support.paths import atomic, cache_dir
from wordclass._support.progress import progress_bar
from wordclass.arrays import Matrix
from wordclass.errors import InputError
from wordclass.inputs.vector_files import check_size

PREFIX = "hf:"
_SHARD, _BATCH = 2048, 128


@cache
def _model(name: str) -> Any:
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils.logging import disable_progress_bar
    except ImportError as error:
        raise InputError(f'{PREFIX}{name} needs: pip install ".[encoders]"') from error
    disable_progress_bar()
    try:
        return SentenceTransformer(str(Path(name).expanduser()), trust_remote_code=False)
    except Exception as error:  # the hub's client, transformers and torch each raise their own
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"{PREFIX}{name} is no model on the Hugging Face hub or in a folder that loads without "
            f"running code of its own. {cause}"
        ) from error


@cache
def _folder(name: str) -> Path:
    """A model's place in the cache is named by its content, so a retrained one starts afresh."""
    model = _model(name)
    digest = hashlib.sha256(f"{model!r} {model.prompts} {model.default_prompt_name}".encode())
    digest.update(json.dumps(model.tokenizer.get_vocab(), sort_keys=True).encode())
    for weights in model.state_dict().values():
        digest.update(weights.float().cpu().numpy().tobytes())
    return cache_dir() / "encoded" / digest.hexdigest()[:32]


def encode(name: str, words: Sequence[str]) -> Matrix:
    """A row for each word or phrase. Each shard is stored as it ends, so a stopped run goes on."""
    model, folder = _model(name), _folder(name)
    check_size(PREFIX + name, len(words), len(model.encode("word")))
    known: dict[str, Matrix] = {}
    wanted = set(words)
    for path in sorted(folder.glob("[!.]*.npz")):
        with suppress(Exception), np.load(path) as shard:  # a damaged shard is made again
            stored = json.loads(shard["words"].item())
            if rows := [row for row, word in enumerate(stored) if word in wanted]:
                known |= zip([stored[row] for row in rows], shard["rows"][rows], strict=True)
    new = sorted(wanted.difference(known), key=lambda word: (len(word), word))
    with progress_bar(PREFIX + name, len(wanted), len(known), unit="word") as bar:
        for start in range(0, len(new), _SHARD):
            some = new[start : start + _SHARD]
            texts = [word.replace("_", " ") for word in some]
            encoded = model.encode(texts, batch_size=_BATCH, show_progress_bar=False)
            known |= zip(some, encoded, strict=True)
            key = hashlib.sha256(json.dumps(some).encode()).hexdigest()[:32]
            with suppress(OSError), atomic(folder / f"{key}.npz") as scratch:
                np.savez(scratch, words=json.dumps(some), rows=encoded)
            bar.update(len(some))
    return np.array([known[word] for word in words], np.float32)
