"""Train one of the networks that read a page's layout. It needs PyTorch.

    python -m benchmarks.layouts.learn (--start FILE | --out FILE) [--steps N] [--seed N]

It learns from invented pages alone, so every real page is one that it has not seen.
"""

import argparse
from collections import deque
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch

from aidgen.intake.recover.ties.graph import NEIGHBOURS, Array, graph_of
from aidgen.intake.recover.ties.network import OF_A_LINK, OF_A_PHRASE, ROUNDS, odds
from benchmarks.layouts.lessons import answers, lesson

_PHRASE, _LINK = 96, 24  # numbers that the network keeps for each
_BATCH = 800  # phrases
_WITHHELD = 0.06
_POOL = 6000  # pages, of which each step adds three

Example = tuple[Array, ...]


def examples(first: int) -> Iterator[Example]:
    for phrases, rules, grounds, runs in map(lesson, count(first)):
        if phrases[3:]:
            own, neighbours, links = graph_of(phrases, rules, grounds)
            halved = (one.astype(np.float16) for one in (own, links, *answers(runs, neighbours)))
            yield neighbours, *halved


def first_weights(phrase: int, link: int) -> dict[str, Any]:
    p, k = _PHRASE, _LINK
    shapes = {"phrase1": (phrase, p), "phrase2": (p, p), "link1": (link, 2 * k)}
    shapes |= {"link2": (2 * k, k), "ways": (NEIGHBOURS, 2 * k)}
    shapes |= {"near": (p, 2 * k), "far": (p, 2 * k), "last": (k, 2 * k)}
    shapes |= {"of_phrase": (p, len(OF_A_PHRASE)), "of_link": (2 * k, len(OF_A_LINK))}
    for n in range(ROUNDS):
        shapes |= {f"near{n}": (p, k), f"far{n}": (p, k), f"link{n}>": (k, k)}
        shapes |= {f"heard{n}": (NEIGHBOURS * k, p), f"own{n}": (p, p), f"told{n}": (p, p)}
    weights = {name: 0.6 * torch.randn(shape) / shape[0] ** 0.5 for name, shape in shapes.items()}
    for name, shape in shapes.items():
        if name.startswith(("phrase", "link2", "near", "heard", "of_")) and ">" not in name:
            weights[f"{name}+"] = torch.zeros(shape[1])
    return weights


def losses(weights: dict[str, Any], batch: list[Example]) -> Any:
    """For each thing that the network says, in nats for a phrase."""
    starts = np.cumsum([0, *(len(one[0]) for one in batch)])
    near = np.concatenate([one[0] + start for one, start in zip(batch, starts, strict=False)])
    phrases, links, *rights = (
        torch.from_numpy(np.concatenate(own)).float() for own in list(zip(*batch, strict=True))[1:]
    )
    # Some cues are withheld from each page, so that the network leans on no one of them.
    page = torch.from_numpy(np.repeat(np.arange(len(batch)), np.diff(starts)))
    phrases = phrases * (torch.rand(len(batch), phrases.shape[-1]) > _WITHHELD)[page]
    links = links * (torch.rand(len(batch), 1, links.shape[-1]) > _WITHHELD / 2)[page]
    each = []
    for said, right in zip(
        odds(weights, phrases, torch.from_numpy(near), links, torch.relu), rights, strict=True
    ):
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            said, right, (right >= 0).float(), reduction="none"
        )
        each.append(loss.reshape(-1, loss.shape[-1]).sum(0) / len(near))
    return torch.cat([each[0], each[1] / 4])


def _orthogonal(step: Any) -> Any:
    """Muon's update, which learns in about half of Adam's steps."""
    if step.shape[0] > step.shape[1]:
        return _orthogonal(step.T).T
    step = step / (step.norm() + 1e-7)
    for _ in range(5):
        square = step @ step.T
        step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
    return step


def learn(steps: int, out: Path, start: Path | None, seed: int) -> None:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    chance, fresh = Random(seed), examples(seed * 10**6)
    pool = deque(islice(fresh, 400), _POOL)
    weights = first_weights(pool[0][1].shape[-1], pool[0][2].shape[-1])
    if start:
        weights = {name: torch.from_numpy(own).float() for name, own in np.load(start).items()}
    hidden = {
        own: torch.zeros_like(own)
        for name, own in weights.items()
        if own.requires_grad_().ndim == 2 and not name.startswith(("of_", "ways"))
    }
    adam = torch.optim.Adam([own for own in weights.values() if own not in hidden])
    recent = []
    for step in range(1, steps + 1):
        pool += islice(fresh, 3)
        batch: list[Example] = []
        while sum(len(one[0]) for one in batch) < _BATCH:
            batch.append(chance.choice(pool))
        (loss := losses(weights, batch)).sum().backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        rate = (0.0012 if start else 0.003) * min(step / 60, 1, 1.4 * (1.01 - step / steps))
        adam.param_groups[0]["lr"] = rate
        adam.step()
        adam.zero_grad()
        for own, momentum in hidden.items():
            turn = _orthogonal(own.grad.lerp(momentum.lerp_(own.grad, 0.05), 0.95))
            own.data.mul_(1 - 0.05 * rate).sub_(turn, alpha=0.2 * rate * max(own.shape) ** 0.5)
            own.grad = None
        recent.append(loss.detach().numpy())
        if step % 250 == 0 or step == steps:
            means = zip((*OF_A_PHRASE, *OF_A_LINK), np.mean(recent[-250:], 0), strict=True)
            print(step, *(f"{name} {mean:.4f}" for name, mean in means), flush=True)
            np.savez(out, **{name: own.detach().half().numpy() for name, own in weights.items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, help="by default, the file that it starts from")
    parser.add_argument("--steps", type=int, default=7000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not (out := options.out or options.start):
        parser.error("give --start or --out")
    learn(options.steps, out, options.start, options.seed)
