"""The hard task, in which neither a target's frequency nor its other forms give it away."""

import numpy as np

from wordclass.inputs.forms import bases
from wordclass.inputs.frequency import rarity
from wordclass.protocol.plan import Plan
from wordclass.protocol.splits import Deal, Split


def hard_task(plan: Plan) -> Deal:
    """A rule for `evaluate`'s `deal`. The members and the plan's negatives stay as they were."""
    every_word, place = plan.splits.classes.words, plan.spaces[0].index

    def deal(name: str, split: Split) -> Split:
        stems = {stem for word in split.members for stem in (word, *bases(word))}
        targets = [word for word in split.targets if stems.isdisjoint([word, *bases(word)])]
        negatives = split.negatives[: plan.splits.negatives]
        taken = {*plan.splits.classes[name], *negatives}
        free = [word for word in dict.fromkeys(split.outside + every_word) if word not in taken]
        wanted, offered = (rarity(np.array([place[w] for w in role])) for role in (targets, free))
        gaps, distractors = np.abs(np.subtract.outer(wanted, offered)), []
        # The targets take turns to choose the free word that is nearest to them in frequency.
        for turn in range(len(split.distractors)):
            nearest = gaps[turn % len(targets)].argmin()
            gaps[:, nearest] = np.inf
            distractors.append(free[nearest])
        taken.update(distractors)
        spare = [word for word in split.outside if word not in taken]
        return Split(split.members, targets, distractors, negatives + spare)

    return deal
