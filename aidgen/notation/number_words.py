"""The one list of numbers as words, in each language of the `vocabulary`."""

import re
from collections import Counter

from aidgen.notation.vocabulary import whole

# From zero to twelve. A word in brackets has another meaning too, as "un" is also "a".
_CARDINALS = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve",
    "es": "cero [un[oa]?] dos tres cuatro cinco seis siete ocho nueve diez once doce",
    "de": "null [ein(?:e[mnrs]?|s)?] zwei drei vier fünf sechs sieben [acht] neun zehn [elf] zwölf",
    "fr": "zéro [une?] deux trois quatre cinq six sept huit [neuf] dix onze douze",
    "it": "zero [un[oa]?] due tre quattro cinque [sei] sette otto nove dieci undici dodici",
    "pt": "zero [uma?] dois|duas três quatro cinco seis sete oito nove dez onze doze",
    "pl": "zero [jed(?:en|na|no)] dwa|dwie trzy cztery pięć sześć siedem osiem dziewięć dziesięć "
    "jedenaście dwanaście",
    "ru": "н[оу]ль [од(?:ин|на|но)] два|две три четыре пять шесть семь восемь девять десять "
    "одиннадцать двенадцать",
    "nl": "nul één twee drie vier vijf zes zeven acht negen tien elf twaalf",
    "sv": "noll [en|ett] två tre fyra fem sex sju åtta nio tio elva tolv",
    "cs": "nula [jed(?:en|na|no)] dva|dvě tři čtyři pět šest sedm osm devět deset jedenáct dvanáct",
    "el": "μηδέν [ένας?|μία] δύο τρία|τρεις τέσσερα|τέσσερις πέντε έξι ε[πφ]τά ο[κχ]τώ "
    "εννέα|εννιά δέκα έντεκα δώδεκα",
    "ja": "[零|〇] [一] [二] 三 四 五 六 七 八 九 [十] 十一 十二",
    "zh": "[零|〇] [一] [二|两|兩] 三 四 五 六 七 八 九 [十] 十一 十二",
}
# From 13 to 19, then the tens from 20 to 100.
_LARGER = {
    "en": "thirteen fourteen fifteen sixteen seventeen eighteen nineteen "
    "twenty thirty forty fifty sixty seventy eighty ninety hundred",
    "es": "trece catorce quince dieciséis diecisiete dieciocho diecinueve "
    "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa cien",
    "de": "dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn "
    "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig hundert",
    "fr": "treize quatorze quinze seize dix-sept dix-huit dix-neuf "
    "vingt trente quarante cinquante soixante septante huitante nonante cent",
    "it": "tredici quattordici quindici sedici diciassette diciotto diciannove "
    "venti trenta quaranta cinquanta sessanta settanta ottanta novanta cento",
    "pt": "treze catorze quinze dezesseis dezessete dezoito dezenove "
    "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem",
}
# What a whole is cut into, by how many parts it has.
_PARTS = {
    "en": {3: "thirds?", 4: "quarters?|fourths?", 5: "fifths?", 6: "sixths?", 10: "tenths?"},
    "es": {3: "tercios?", 4: "cuartos?"},
    "de": {3: "drittel", 4: "viertel"},
    "fr": {3: "tiers", 4: "quarts?"},
    "it": {3: "terz[oi]", 4: "quart[oi]"},
    "pt": {3: "terços?", 4: "quartos?"},
}
_IDEOGRAPHS = "一 [二两兩両双倍] 三 四 五 六 七 八 九 十 十一 十二"
# From one to twelve, any word that may imply the number.
_IMPLYING = {
    "en": "one|an?|each|every|any|per|single|once|first "
    "two|both|either|twice|doubl\\w*|second|pair "
    "three|third|thirds|tripl\\w* four|fourth|quarter five|fifth six|sixth seven|seventh "
    "eight|eighth nine|ninth ten|tenth eleven|eleventh twelve|twelfth|dozen",
    "es": "un[oa]?|primer[oa]? dos|amb[oa]s|dobles?|dupli\\w+|segund[oa] "
    "tres|tercer[oa]?|tercios?|tripl\\w+ "
    "cuatro|cuart[oa] cinco|quint[oa] seis|sext[oa] siete|séptim[oa] ocho|octav[oa] "
    "nueve|noven[oa] diez|décim[oa] once|undécim[oa] doce|duodécim[oa]",
    "de": "ein(?:e[mnrs]?|s|mal)?|erste[mnrs]? zwei\\w*|beide[mnrs]?|\\w*doppel\\w* "
    "(?:ver)?drei\\w*|dritte\\w* vier\\w* fünf\\w* sechs\\w* sieben\\w*|siebte\\w* "
    "acht(?:e[mnrs]?|seit\\w*)? neun\\w* zehn\\w* elf(?:te\\w*)? zwölf\\w*",
    "fr": "une?|premi(?:er|ère) deux(?:ième)?|doubl\\w+|seconde? trois(?:ième)?|tiers|tripl\\w+ "
    "quatre|quatrième|quart cinq(?:uième)? six(?:ième)? sept(?:ième)? huit(?:ième)? "
    "neuf|neuvième dix(?:ième)? onze|onzième douze|douzième",
    "it": "un[oa]?|prim[oa] due|entramb[ie]|doppi[oa]|second[oa] tre|terz[oai] quattro|quart[oa] "
    "cinque|quint[oa] sei|sest[oa] sette|settim[oa] otto|ottav[oa] nove|non[oa] dieci|decim[oa] "
    "undici dodici",
    "pt": "uma?|primeir[oa] dois|duas|amb[oa]s|dobro|segund[oa] três|terceir[oa]|terços? "
    "quatro|quart[oa] cinco|quint[oa] seis|sext[oa] sete|sétim[oa] oito|oitav[oa] nove|non[oa] "
    "dez|décim[oa] onze doze",
    "pl": "jed(?:en|n\\w+)|raz|pierwsz\\w+ dw(?:a|ie|u\\w*|ó\\w+|o\\w+)|ob(?:a|ie|u)|drug\\w+ "
    "trz(?:y\\w*|e(?:ch|m|ma|ci\\w*)) czter\\w+|czwart\\w+ pię[ćc]\\w*|piąt\\w+ sześ\\w+|szóst\\w+ "
    "sied\\w+|siódm\\w+ osiem|ośm\\w+|ósm\\w+ dziewi\\w+ dziesi\\w+ jedena\\w+ dwuna\\w+|dwana\\w+",
    "ru": "од(?:ин|н\\w+)|раз|перв\\w+ дв(?:а|е|у\\w+|ажды)|вдвое|об[ае]|втор\\w+ "
    "три|тр[её](?:х\\w*|м|мя|т\\w+) четыр\\w+|четв[её]рт\\w+ пят\\w+ шест\\w+ "
    "сем[ьи]\\w*|седьм\\w+ вос[еь]м\\w+ девят\\w+ десят\\w+ одиннадцат\\w+ двенадцат\\w+",
    "nl": "een|één|eerste twee\\w*|beide drie\\w*|derde vier\\w* vijf\\w* zes\\w* zeven\\w* "
    "acht(?:ste)? negen\\w* tien\\w* elf(?:de)? twaalf\\w*",
    "sv": "en|ett|första "
    "två\\w*|båda|andra|dubb\\w+ tre\\w* fyr\\w+|fjärde fem\\w* sex\\w*|sjätte "
    "sju(?:nde)? åtta|åttonde nio(?:nde)? tio(?:nde)? elva|elfte tolv|tolfte",
    "cs": "jed(?:en|n\\w+)|prvn\\w+ dv(?:a|ě\\w*|o\\w+)|ob[aě]|druh\\w+ tř[ieí]\\w* čt[yv]\\w+ "
    "pět\\w*|pát\\w+ šest\\w* sedm\\w* osm\\w* "
    "dev[ěíá]t\\w* des[eíá]t\\w* jedenáct\\w* dvanáct\\w*",
    "el": "έν[αό]ς?|έναν|μ[ίι]ας?|πρώτ\\w+ δύο|δεύτερ\\w+ τρ(?:ία|εις|ιών|ίτ\\w+) τέσσερ\\w+ "
    "πέντε έξι ε[πφ]τά ο[κχ]τώ εννέα|εννιά δέκα έντεκα δώδεκα",
    "ja": _IDEOGRAPHS,
    "zh": _IDEOGRAPHS,
}


def _cardinals(language: str) -> list[tuple[str, bool]]:
    """The words for each number from zero, and whether they can be nothing but that number."""
    listed = _CARDINALS.get(language, "").split()
    return [(words[1:-1], False) if words[0] == "[" else (words, True) for words in listed]


def cardinals(language: str) -> str:
    """A regular expression, in lower case and with no groups, for any number word up to twelve."""
    listed = "|".join(words for words, _ in reversed(_cardinals(language)))
    return f"(?:{whole(listed or '(?!)', language)})"


def number_of(word: str, language: str) -> int | None:
    """The number from zero to twelve that a word is: 3 for "Three"."""
    listed = enumerate(_cardinals(language))
    return next((n for n, (words, _) in listed if re.fullmatch(words, word.lower())), None)


def larger_number(word: str, language: str) -> int | None:
    """The number from 13 to 100 that one lower-case word is."""
    numbers = (*range(13, 20), *range(20, 101, 10))
    return dict(zip(_LARGER.get(language, "").split(), numbers, strict=False)).get(word)


def parts_of(word: str, language: str) -> int | None:
    """Into how many parts a lower-case word cuts a whole: 4 for "quarters"."""
    listed = _PARTS.get(language, {}).items()
    return next((parts for parts, words in listed if re.fullmatch(words, word)), None)


def counted(text: str, language: str) -> set[int]:
    """The numbers that the text has as words that can be nothing else."""
    return {
        n
        for n, (words, sure) in enumerate(_cardinals(language))
        if sure and re.search(whole(words, language), text.lower())
    }


def implied(text: str, language: str) -> Counter[int]:
    """How often the text has a word that may stand for each number, as "both" and "second" do."""
    zero = [words for words, _ in _cardinals(language)[:1]]
    listed = enumerate(zero + _IMPLYING.get(language, "").split())
    return +Counter({n: len(re.findall(whole(w, language), text.lower())) for n, w in listed})
