"""Which training elsewhere helps AATention most in a new domain. It writes docs/aatention.md.

    uv run --with huggingface_hub --with safetensors python -m tests.by_hand.aatention_teachers DIR

DIR is the folder of `robosim aatention compare`, whose first training's examples are used.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from sklearn.decomposition import PCA

from robosim.domains import find_domain
from robosim.lab.markdown import Passage, markdown_table
from robosim.learning.aatention.comparison.beds import find_beds
from robosim.learning.aatention.comparison.entrants import FROZEN
from robosim.learning.aatention.comparison.running import Comparison
from robosim.learning.aatention.forward import WORD
from robosim.learning.aatention.network import SOURCES, Network
from robosim.learning.aatention.training import trainers
from robosim.learning.aatention.training.fitting import TEACHING, fit
from robosim.learning.aatention.vectors import Source

TARGETS = ("table", "games:prisoners-dilemma", "stag-hunt", "leading")
OTHERS = ("forex", "pursuit", "teaching", "junior-high")
TEXT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
STEPS, TENTHS = 1500, 2


def with_pretrained_words():
    """An untrained network whose words start from a language model's, in its main components."""
    words = Path(hf_hub_download(TEXT_MODEL, "vocab.txt")).read_text("utf-8").split("\n")
    with safe_open(hf_hub_download(TEXT_MODEL, "model.safetensors"), "numpy") as file:
        table = file.get_tensor("embeddings.word_embeddings.weight")
    whole = [at for at, word in enumerate(words) if word.isascii() and word.isalpha()]
    vectors = PCA(WORD, whiten=True, random_state=0).fit_transform(table[whole])
    return with_words(Network.untrained(0), [words[at] for at in whole], vectors)


def with_words(network, words, vectors):
    """Words that the network knows keep their vectors."""
    known = dict(zip(network.words, network.weights["embedding"], strict=True))
    known |= {word: each for word, each in zip(words, vectors, strict=True) if word not in known}
    embedding = np.array(list(known.values()), np.float32)
    return replace(network, words=list(known), weights={**network.weights, "embedding": embedding})


def taught(start, sources):
    narrow = start.for_wordings(each.wording for each in sources)
    network = fit(narrow, sources, TEACHING._replace(steps=STEPS), 0)
    return with_words(network, start.words, start.weights["embedding"])


def gain(model, predictor, test):
    """Its choices' advantage over the mean generator, in per cent of hindsight's."""
    chosen, vectors = [], model.vectors(Source.LEARNED)(test.inputs)
    for each, advantages in zip(vectors, test.advantages, strict=True):
        which = np.flatnonzero(~np.isnan(advantages)).tolist()
        chosen.append(advantages[which[predictor(each, which).argmax()]])
    return 100 * np.mean(chosen) / np.nanmax(test.advantages, axis=1).mean()


def gains(network, model):
    """It learns from one tenth of the worlds after another, and is judged on the other half."""
    examples = model.examples
    tenth = 10 * examples.episodes // (examples.episodes[-1] + 1)
    test, narrow = examples.rows(tenth >= 5), network.for_play(examples.wording)
    for at in range(TENTHS):
        frozen = replace(model, network=narrow, examples=examples.rows(tenth == at))
        tuned = trainers.tuned(frozen, at)
        yield gain(frozen, frozen.neighbours(Source.LEARNED), test), gain(tuned, tuned.head, test)


def main(folder):
    passage = Passage(Path("docs/aatention.md"), "teachers")
    comparison, pretrained = Comparison(Path(folder), find_domain, jobs=1), with_pretrained_words()
    beds = find_beds([*TARGETS, *OTHERS], find_domain, None)
    models = {bed.plan.name: comparison.model(bed, FROZEN, 0) for bed in beds}
    table = {}
    for name in list(models)[: len(TARGETS)]:
        others = [each.examples for other, each in models.items() if other != name]
        networks = {
            "Nothing": Network.untrained(0),
            "Checkers of JHG and Chicken": comparison.network(SOURCES, 0),
            "Returns of all other domains": taught(Network.untrained(0), others),
            "The same, with pretrained words": taught(pretrained, others),
        }
        for label, network in networks.items():
            means = np.mean(list(gains(network, models[name])), axis=0)
            for selector, mean in zip(("AlegAAATr", "SMAlegAAATr"), means, strict=True):
                table.setdefault((selector, label), {})[name] = mean
    table = pd.DataFrame(table).T.sort_index(level=0, sort_remaining=False)
    table = table.assign(Mean=table.mean(axis=1)).map("{:z.0f}".format)
    text = markdown_table(table.rename_axis(["Selector", "First trained on"]).reset_index())
    print(text)
    passage.write(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
