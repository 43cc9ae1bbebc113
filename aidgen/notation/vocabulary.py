"""The one vocabulary of the words that bound, join or change a number.

Each entry is a regular expression for one language. Nothing is compiled until it is asked for.
"""

import re
from functools import cache, lru_cache
from typing import Literal

Sense = Literal[
    "or more", "or less", "or better", "or worse",  # after a number
    "at least", "at most", "more than", "less than",  # on either side of one
    "from", "to", "against", "or",  # with two: a band, odds, a list
    "plus", "minus", "doubled", "tripled", "halved", "not",  # anywhere in a sentence
    "raised", "lowered",  # near a number, to which they give a sign
]  # fmt: skip

_SENSES: dict[str, dict[Sense, str]] = {
    "en": {
        "or more": "(?:or|and|&) (?:more|higher|greater|larger|over|above|up)",
        "or less": "(?:or|and|&) (?:less|lower|fewer|smaller|under|below)",
        "or better": "(?:or|and|&) better",
        "or worse": "(?:or|and|&) worse",
        "at least": r"at least|not? (?:less|fewer|lower) than|minimum(?: of)?|min\.?",
        "at most": r"at most|up to|not? (?:more|greater|higher|longer|f[au]rther) than"
        r"|maximum(?: of)?|max\.?",
        "more than": "(?:more|greater|higher) than|over|above",
        "less than": "(?:less|fewer|lower) than|under|below",
        "from": "from",
        "to": "to|through|thru",
        "against": r"to|against|vs\.?",
        "or": "or|and",
        "plus": "add(?:s|ed|ing)?|plus",
        "minus": r"subtract\w*|deduct\w*|minus",
        "raised": r"increas\w+|rais\w+|gain(?:s|ed)?|extra|additional",
        "lowered": r"decreas\w+|reduc\w+|lower(?:s|ed)|loses?",
        "doubled": r"doubl\w+|twice",
        "tripled": r"tr(?:ip|eb)l\w+|thrice",
        "halved": r"hal[fv]\w*",
        "not": r"not?|never|none|neither|nor|cannot|without|\w+n['’]t",
    },
    "es": {
        "or more": "[oóy] (?:m[aá]s|superior|mayor)|en adelante",
        "or less": "[oóy] (?:menos|inferior|menor)",
        "or better": "[oó] mejor",
        "or worse": "[oó] peor",
        "at least": r"(?:al|por lo) menos|no menos de|a partir de|(?:como )?mínimo(?: de)?|mín\.?",
        "at most": r"hasta|a lo sumo|como mucho|no más de|(?:como )?máximo(?: de)?|máx\.?",
        "more than": "m[aá]s de|mayor (?:que|de)|superior a",
        "less than": "menos de|menor (?:que|de)|inferior a",
        "from": "de",
        "to": "al?|hasta",
        "against": "a|contra",
        "or": "[oóuy]",
        "plus": r"s[uú]m[ae]\w*|añad\w+",
        "minus": "r[eé]st[ae](?:n|r|le|se)?",
        "raised": r"aument\w+|increment\w+|gan[ae]n?|adicional\w*|extra",
        "lowered": r"reduc\w+|disminu\w+|pierden?",
        "doubled": r"dobl\w+|dupli\w+",
        "tripled": r"tripl\w+",
        "halved": "mitad|medi[oa]",
        "not": r"no|nunca|jamás|ni|ning[uú]n\w*|nada|sin|tampoco",
    },
    "de": {
        "or more": "(?:oder|und) (?:mehr|höher|größer|darüber)",
        "or less": "(?:oder|und) (?:weniger|niedriger|kleiner|darunter)",
        "or better": "(?:oder|und) besser",
        "or worse": "(?:oder|und) schlechter",
        "at least": r"mindestens|wenigstens|nicht weniger als|ab|mind\.?",
        "at most": r"höchstens|maximal|nicht mehr als|bis(?: zu)?|max\.?",
        "more than": "(?:mehr|größer|höher) als|über",
        "less than": "(?:weniger|kleiner|niedriger) als|unter",
        "from": "von",
        "to": "bis",
        "against": "zu|gegen",
        "or": "oder|und",
        "plus": r"addier\w*|hinzu\w*|plus",
        "minus": r"subtrahier\w*|ab(?:ge)?z(?:ieh|og|ug)\w*|minus",
        "raised": r"erhöh\w+|gewinn\w+|zusätzlich\w*",
        "lowered": r"verringer\w+|reduzier\w+|senk\w+|verlier\w+",
        "doubled": r"\w*doppel\w*|zweifach\w*|zweimal",
        "tripled": r"\w*dreifach\w*|dreimal",
        "halved": r"halb\w*|hälfte",
        "not": r"nichts?|kein\w*|nie(?:mals)?|weder|ohne",
    },
    "fr": {
        "or more": "(?:ou|et) (?:plus|supérieur|au-delà|davantage|[+])",
        "or less": "(?:ou|et) (?:moins|inférieur|-(?!\\d))",
        "or better": "ou (?:mieux|meilleur)",
        "or worse": "ou pire",
        "at least": "au moins|pas moins de|à partir de|(?:au )?minimum(?: de)?",
        "at most": "au plus|pas plus de|jusqu['’]à|(?:au )?maximum(?: de)?",
        "more than": "plus de|supérieure? à",
        "less than": "moins de|inférieure? à",
        "from": "de",
        "to": "à",
        "against": "à|contre",
        "or": "ou|et",
        "plus": r"ajout\w+",
        "minus": r"soustra\w+|retranch\w+",
        "raised": r"augment\w+|gagne\w*|supplémentaires?",
        "lowered": r"rédui\w+|diminu\w+|perd\w*",
        "doubled": r"doubl\w+|deux fois",
        "tripled": r"tripl\w+|trois fois",
        "halved": r"moitié|demi\w*|divis\w+ par deux",
        "not": r"ne|n['’]\w+|pas|non|jamais|aucune?|ni|sans",
    },
    "it": {
        "or more": "[oe] (?:pi[uù]|superiore|maggiore|oltre)",
        "or less": "[oe] (?:meno|inferiore|minore)",
        "or better": "o (?:meglio|migliore)",
        "or worse": "o (?:peggio|peggiore)",
        "at least": "almeno|non meno di|(?:come )?minimo(?: di)?",
        "at most": "fino ad?|al più|non più di|(?:al )?massimo(?: di)?",
        "more than": "pi[uù] di|oltre|superiore a|maggiore di",
        "less than": "meno di|inferiore a|minore di",
        "from": "da",
        "to": "a",
        "against": "a|contro",
        "or": "[oe]",
        "plus": r"aggiung\w+|somm\w+",
        "minus": r"sottra\w+",
        "raised": r"aument\w+|guadagn\w+|aggiuntiv\w+",
        "lowered": r"ridu\w+|ridott\w+|diminu\w+|perd\w+",
        "doubled": r"(?:rad)?doppi\w+|due volte",
        "tripled": r"tripl\w+|tre volte",
        "halved": r"metà|(?:di)?mezz\w+",
        "not": r"non?|mai|nessun\w*|né|senza",
    },
    "pt": {
        "or more": "ou (?:mais|superior|maior|acima)",
        "or less": "ou (?:menos|inferior|menor|abaixo)",
        "or better": "ou melhor",
        "or worse": "ou pior",
        "at least": "(?:pelo|ao) menos|a partir de|(?:no )?mínimo(?: de)?",
        "at most": "até|não mais de|(?:no )?máximo(?: de)?",
        "more than": "mais (?:de|que)|acima de|superior a",
        "less than": "menos (?:de|que)|abaixo de|inferior a",
        "from": "de",
        "to": "a|até",
        "against": "para|contra",
        "or": "ou|e",
        "plus": r"som(?:a|e|ar)|adicion\w+",
        "minus": r"subtra\w+",
        "raised": r"aument\w+|ganha\w*|extras?",
        "lowered": r"reduz\w*|diminu\w+|perde\w*",
        "doubled": r"dobr\w+|dupl\w+|duas vezes",
        "tripled": r"tripl\w+|três vezes",
        "halved": "metade|mei[oa]",
        "not": r"não|nunca|jamais|nenhum\w*|nem|sem",
    },
    "pl": {
        "or more": "(?:lub|albo|i) (?:więcej|wyżej)",
        "or less": "(?:lub|albo|i) (?:mniej|niżej)",
        "or better": "lub lepiej",
        "or worse": "lub gorzej",
        "at least": "co najmniej|przynajmniej|nie mniej niż|minimum|od",
        "at most": "(?:co )?najwyżej|nie więcej niż|maksymalnie|maksimum|do",
        "more than": "więcej niż|powyżej|ponad",
        "less than": "mniej niż|poniżej",
        "from": "od",
        "to": "do",
        "against": "do",
        "or": "lub|albo|i",
        "plus": r"doda\w+",
        "minus": r"odejm\w+|odjąć",
        "raised": r"zwiększ\w+|zysk\w+|dodatkow\w+",
        "lowered": r"zmniejsz\w+|trac[ią]",
        "doubled": r"podw[oóa][ji]\w*|dwukrotn\w+|dwa razy",
        "tripled": r"potr[oóa]j\w*|potroi\w+|trzykrotn\w+|trzy razy",
        "halved": r"połow\w+|pół\w*",
        "not": r"nie|nigdy|żad(?:en|n\w+)|ani|bez|brak",
    },
    "ru": {
        "or more": "и(?:ли)? (?:более|больше|выше)",
        "or less": "и(?:ли)? (?:менее|меньше|ниже)",
        "or better": "и(?:ли)? лучше",
        "or worse": "и(?:ли)? хуже",
        "at least": "не (?:менее|меньше|ниже)|(?:как )?минимум|хотя бы|по крайней мере|от",
        "at most": "не (?:более|больше|выше)|максимум|до",
        "more than": "(?:более|больше)(?: чем)?|с?выше",
        "less than": "(?:менее|меньше)(?: чем)?|ниже",
        "from": "от",
        "to": "до",
        "against": "к|против",
        "or": "или|и",
        "plus": r"(?:при|до)бав\w+|плюс",
        "minus": r"выч[ит]\w+|вычесть|минус",
        "raised": r"увелич\w+|дополнительн\w+",
        "lowered": r"уменьш\w+|теря\w+",
        "doubled": r"удв[оа]\w+|двойн\w+|дважды|вдвое|два раза",
        "tripled": r"утр(?:о[еёи]|аив)\w+|тройн\w+|трижды|втрое|три раза",
        "halved": r"\w*полови\w+|пополам|полу\w+|вдвое",
        "not": "н[еи]|нет|нельзя|никогда|без",
    },
    "nl": {
        "or more": "(?:of|en) (?:meer|hoger)",
        "or less": "(?:of|en) (?:minder|lager)",
        "or better": "of beter",
        "or worse": "of slechter",
        "at least": "minstens|ten ?minste|minimaal|vanaf",
        "at most": "hoogstens|ten hoogste|hooguit|maximaal|niet meer dan|tot en met|t/m|tot",
        "more than": "(?:meer|hoger) dan|boven",
        "less than": "(?:minder|lager) dan|onder",
        "from": "van",
        "to": "tot en met|t/m|tot",
        "against": "tegen|op",
        "or": "of|en",
        "plus": r"op(?:ge)?tel\w*|plus",
        "minus": r"af(?:ge)?tr[eo]k\w*",
        "doubled": r"\w*dubbel\w*|twee ?(?:maal|keer)",
        "tripled": r"\w*drievoud\w*|drie ?(?:maal|keer)",
        "halved": r"(?:ge)?hal[fv]\w*|helft",
        "not": "niets?|geen|nooit|noch|zonder",
    },
    "sv": {
        "or more": "(?:eller|och) (?:mera?|fler|högre|över)",
        "or less": "(?:eller|och) (?:mindre|färre|lägre|under)",
        "or better": "eller bättre",
        "or worse": "eller sämre",
        "at least": "minst|åtminstone",
        "at most": "högst|upp till|som mest|maximalt",
        "more than": "(?:mer|fler|högre) än|över",
        "less than": "(?:mindre|färre|lägre) än|under",
        "from": "från",
        "to": "till",
        "against": "mot|till",
        "or": "eller|och",
        "plus": r"adder\w+|lägg\w* till|plus",
        "minus": r"subtraher\w+|dra\w* av|minus",
        "doubled": r"(?:för)?dubb\w+",
        "tripled": r"tredubb\w+|trippel\w*",
        "halved": r"halv\w*|hälften",
        "not": "inte|ej|aldrig|ing(?:en|et|a)|varken|utan",
    },
    "cs": {
        "or more": "(?:nebo|a|či) (?:více?|vyšší|výše)",
        "or less": "(?:nebo|a|či) (?:méně|míň|nižší|níže)",
        "or better": "(?:nebo|a|či) lepší",
        "or worse": "(?:nebo|a|či) horší",
        "at least": "alespoň|aspoň|nejméně|minimálně|od",
        "at most": "nejvýše?|nanejvýš|nejvíce|maximálně|až|do",
        "more than": "více? než|nad|přes",
        "less than": "méně než|pod",
        "from": "od",
        "to": "až|do",
        "against": "ku?",
        "or": "nebo|či",
        "plus": r"přič[tí]\w+|plus",
        "minus": r"odeč[tí]\w+|m[ií]nus",
        "doubled": r"z?dvojnásob\w*|dvakrát",
        "tripled": r"z?trojnásob\w*|třikrát",
        "halved": r"polovi\w+|půl\w*",
        # The negation is a prefix of the verb.
        "not": r"ne(?!bo|ž\b|j[mvbln]|přát|přít|utr)\w*|nikdy|žádn\w+|ani|bez",
    },
    "el": {
        "or more": "(?:ή|και) (?:περισσότερ[αο]|παραπάνω|άνω|πάνω)",
        "or less": "(?:ή|και) (?:λιγότερ[αο]|κάτω)",
        "or better": "ή καλύτερ[αο]",
        "or worse": "ή χειρότερ[αο]",
        "at least": "τουλάχιστον",
        "at most": "το πολύ|έω[ςσ]|μέχρι",
        "more than": "(?:πάνω|περισσότερ[αο]) από",
        "less than": "(?:κάτω|λιγότερ[αο]) από",
        "from": "από",
        "to": "έω[ςσ]|μέχρι",
        "against": "προ[ςσ]",
        "or": "ή|και",
        "plus": r"πρ[οό]σθ[εέ]\w+|συν",
        "minus": r"αφα[ιί]ρ\w+|μείον",
        "doubled": r"διπλ\w+",
        "tripled": r"τριπλ\w+",
        "halved": r"μισ\w+",
        "not": "δεν|μην?|όχι|ποτέ|χωρίς",
    },
    "ja": {
        "or more": "以上",
        "or less": "以下|以内|まで",
        "at least": "少なくとも|最低でも|最低|最小",
        "at most": "多くとも|最大で|最大|最高",
        "more than": "を?超(?:える|過)?|より(?:大きい|多い)",
        "less than": "未満|より(?:小さい|少ない)",
        "to": "から",
        "against": "対",
        "or": "または|、",
        "plus": "加え|加算|足[すし]|プラス",
        "minus": "減算|減じ|差し引|マイナス",
        "doubled": "[2２二]倍|倍増|(?<![\\d三四五半])倍",
        "tripled": "[3３三]倍",
        "halved": "半",
        "not": "(?<!少)な[いくしけ]|ません|[^ま必]ず|不可|禁止|無",
    },
    "zh": {
        "or more": "[或及]?以上|或更[多高大]",
        "or less": "[或及]?以[下内內]|或更[少低小]",
        "or better": "或更好",
        "or worse": "或更差",
        "at least": "至少|最少|不[少低小][于於]",
        "at most": "至多|最多|不(?:得|能)?超[过過]|不[多高大][于於]",
        "more than": "超[过過]|[大多高][于於]",
        "less than": "[小少低][于於]|不足",
        "from": "从|從",
        "to": "至|到",
        "against": "比",
        "or": "或|、",
        "plus": "加(?!倍)",
        "minus": "[减減](?!半)",
        "doubled": "[加翻双雙两兩二2]倍",
        "tripled": "[三3]倍",
        "halved": "半",
        "not": "[不没沒无無未非勿]|禁止",
    },
}
# What a label may have in place of the words, in any language.
_SIGNS: dict[Sense, tuple[str, ...]] = {
    "or more": ("+", "~", "↑"),
    "or less": ("-", "↓"),
    "at least": ("≥", ">=", "=>"),
    "at most": ("≤", "<=", "=<"),
    "more than": (">",),
    "less than": ("<",),
    "to": ("-", "--", "~", "..", "...", "…"),
    "against": (":", "-", "/"),
    "or": (",", ";", "&"),
}
_BEFORE: tuple[Sense, ...] = ("at least", "at most", "more than", "less than")
_AFTER: tuple[Sense, ...] = ("or more", "or less", "or better", "or worse")
LANGUAGES = tuple(_SENSES)
UNSPACED = ("ja", "zh")


def whole(words: str, language: str) -> str:
    """No letter may touch the words, though a digit may: "3to5"."""
    return words if language in UNSPACED else rf"(?<![^\W\d_])(?:{words})(?![^\W\d_])"


@cache
def words_for(*senses: Sense, language: str | None = None) -> str:
    """A regular expression, in lower case and with no groups, for the words of these senses.

    Without a language it has those of all. Many are limits only beside a number, as "over" is.
    """
    known = LANGUAGES if language is None else [language] if language in _SENSES else []
    found = [
        (own, _SENSES[own][sense]) for own in known for sense in senses if sense in _SENSES[own]
    ]
    spaced = "|".join(words for own, words in found if own not in UNSPACED)
    parts = [whole(spaced, "")] if spaced else []
    parts += [words for own, words in found if own in UNSPACED]
    return f"(?:{'|'.join(parts) or '(?!)'})"


def says(text: str, sense: Sense, language: str | None = None) -> bool:
    """Whether the text has a word of this sense anywhere, in any letter case."""
    return bool(re.search(words_for(sense, language=language), text.lower()))


@lru_cache(maxsize=1024)
def sense_of(phrase: str, *senses: Sense) -> Sense | None:
    """Which of the senses the whole of a lower-case phrase has, as a sign or in any language."""
    if found := next((sense for sense in senses if phrase in _SIGNS.get(sense, ())), None):
        return found
    listed = _SENSES.values() if phrase else ()
    known = ((sense, words[sense]) for words in listed for sense in senses if sense in words)
    return next((sense for sense, pattern in known if re.fullmatch(pattern, phrase)), None)


def limit_of(before: str, after: str) -> Sense | None:
    """The limit that the words on one side of a number, or of odds, set to it."""
    if before:
        return None if after else sense_of(before, *_BEFORE)
    # Japanese puts every limit after its number. In English, "5 min" is no limit.
    follows = after.isalpha() and not after.isascii()
    return sense_of(after, *_AFTER, *(_BEFORE if follows else ()))
