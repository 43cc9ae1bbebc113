"""The small network that says, of each phrase and each of its neighbours, how the two belong.

It is written with what NumPy's arrays and PyTorch's tensors have in common, so the code that is
trained is the code that runs.
"""

from collections.abc import Callable, Mapping
from typing import Any

# What it gives the log odds of, in order.
OF_A_PHRASE = ("inside", "header", "tall", "wide")
OF_A_LINK = ("table", "row", "column", "cell")
ROUNDS = 7


def odds(
    weights: Mapping[str, Any],
    phrases: Any,
    neighbours: Any,
    links: Any,
    relu: Callable[[Any], Any],
) -> tuple[Any, Any]:
    """In each round the links hear from their two ends, and the phrases from their links."""

    def layer(name: str, values: Any) -> Any:
        return values @ weights[name] + weights[f"{name}+"]

    def levelled(values: Any) -> Any:
        return values * ((values * values).mean(-1)[..., None] + 1e-4) ** -0.5

    phrases = layer("phrase2", relu(layer("phrase1", phrases)))
    links = layer("link2", relu(links @ weights["link1"] + weights["ways"]))
    for n in range(ROUNDS):
        own = levelled(phrases)
        ends = layer(f"near{n}", own)[:, None] + (own @ weights[f"far{n}"])[neighbours]
        heard = relu(links @ weights[f"link{n}>"] + ends)
        links = links + heard
        told = layer(f"heard{n}", heard.reshape(len(own), -1)) + own @ weights[f"own{n}"]
        phrases = phrases + relu(told) @ weights[f"told{n}"]
    own = levelled(phrases)
    ends = layer("near", own)[:, None] + (own @ weights["far"])[neighbours]
    return layer("of_phrase", own), layer("of_link", relu(links @ weights["last"] + ends))
