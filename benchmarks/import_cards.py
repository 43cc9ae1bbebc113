"""Invented play-aid cards, laid out as publishers' are: panels, tints, and tables among prose."""

from html import escape
from random import Random

from benchmarks.import_samples import Sample, as_html, samples

PROSE = [
    "A unit that begins its move next to an enemy must stop at once, unless it is led by a "
    "general or the hex is already held by friends. Cavalry may always withdraw.",
    "Each side checks supply at the start of its turn. Trace a line of no more than 5 hexes to a "
    "road, and then along the road to a depot. Units that cannot are halved in attack and move "
    "at half speed until the line is restored.",
    "Roll one die and add the modifiers that apply.",
]
LIST = ["Weather", "Supply check", "Movement", "Defensive fire", "Assault", "Rally"]


def _typed(title: str, text: str, header: int = 1) -> Sample:
    rows = [[cell.strip() for cell in line.split("|")] for line in text.strip().split("\n")]
    return Sample(title, rows, header)


WORDY = [
    _typed("Orders", """
        Order   | Movement Allowed | May Open Fire | Effect on Morale
        Hold    | Turn only        | Yes           | +1 while in cover
        Advance | Full             | No            | None
        Charge  | Double           | No            | +2 in the first round of a melee
        Retire  | Half             | Yes           | -1
    """),
    _typed("Assault Modifiers", """
        +2 | Attacker is elite
        +1 | Flank attack
        -1 | Defender is uphill or behind a stream
        -2 | Defender is in a town
        -3 | Night
    """, 0),
    _typed("Weather", """
        Roll | Spring | Summer | Autumn | Winter
        1    | Clear  | Clear  | Clear  | Frost
        2-3  | Clear  | Clear  | Rain   | Snow
        4-5  | Rain   | Clear  | Mud    | Snow
        6    | Mud    | Rain   | Mud    | Storm
    """),
    _typed("Ranges", """
        Weapon | Short | Medium | Long | Extreme
        Pistol | 4     | 6      |      |
        Rifle  | 3     | 4      | 5    | 6
        Mortar |       | 5      | 4    | 5
        Cannon | 2     | 3      | 4    | 6
        Sling  | 5     |        |      |
    """),
]  # fmt: skip
LOOKS = {
    "grid": "td, th {border: 0.6pt solid}",
    "plain": "",
    "zebra": "tr:nth-child(even) td {background: #dfe8c8} th {background: #354; color: white}",
    "three rules": "table {border: solid; border-width: 1pt 0} th {border-bottom: 0.5pt solid}",
    "tiles": "table {border-collapse: separate; border-spacing: 2pt} td {background: #eddcb8}"
    "th {background: #832; color: white}",
    "striped columns": "td:nth-child(even) {background: #d5e2f0}",
    "row rules": "td, th {border-bottom: 0.4pt solid #888}",
}
PANELS = [
    "",
    "section {border: 1pt solid; padding: 4pt}",
    "section {background: #f7f2df; padding: 5pt; border-radius: 5pt} html {background: #b9b39a}",
    "section {border: 0.8pt solid #246; padding: 3pt} h2 {background: #246; color: white}",
]


def card(seed: int) -> tuple[bytes, list[Sample]]:
    """A PDF of one page, and the tables on it."""
    from weasyprint import HTML

    random = Random(seed)
    tables = [*samples(seed, 4), *random.sample(WORDY, 2)]
    random.shuffle(tables)
    sections = []
    for table in tables:
        html = as_html(table)
        under = random.choice(["", "", *(f"<p>{escape(text)}" for text in PROSE)])
        sections.append(f"<section>{html[: html.index('<p>')]}{under}</section>")
    steps = "".join(f"<li>{step}" for step in LIST)
    sections.insert(random.randrange(6), f"<section><h2>Sequence</h2><ol>{steps}</ol></section>")
    sections.insert(random.randrange(7), f"<section><h2>Rules</h2><p>{'<p>'.join(PROSE)}</section>")
    style = f"""
        @page {{size: 330mm 330mm; margin: 0}} html {{height: 100%}}
        body {{font: {random.choice([8, 9, 10])}pt/{random.choice([1.15, 1.3])}
            {random.choice(["serif", "sans-serif", "Nimbus Roman", "Nimbus Sans"])}; margin: 8mm}}
        div {{position: absolute; top: 8mm; width: 152mm}} div + div {{left: 166mm}}
        section {{margin-bottom: {random.choice([5, 12])}pt}} p {{margin: 4pt 0}}
        p {{text-align: {random.choice(["left", "justify"])}}}
        h2 {{font-size: {random.choice([1.1, 1.4])}em; margin: 0 0 3pt;
            text-align: {random.choice(["left", "center"])}}}
        table {{border-collapse: collapse; width: {random.choice(["100%", "100%", "auto"])}}}
        td, th {{padding: {random.choice([0.5, 1.5, 3])}pt {random.choice([4, 7])}pt;
            text-align: {random.choice(["left", "center", "center"])};
            vertical-align: {random.choice(["top", "middle"])}}}
        {list(LOOKS.values())[seed % len(LOOKS)]} {random.choice(PANELS)}
    """
    body = f"<div>{''.join(sections[:4])}</div><div>{''.join(sections[4:])}</div>"
    return bytes(HTML(string=f"<style>{style}</style>{body}").write_pdf()), tables
