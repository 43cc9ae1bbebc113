"""Words that may limit or deny, and may as well not. They only ever excuse a translation.

The words that surely do are in `vocabulary`.
"""

import re

# The languages for which they are listed.
LANGUAGES = ("en", "es", "de", "fr", "it", "pl", "pt", "ru", "nl", "cs", "ja", "zh")


# How any word that could bound a number begins. Too much here only lets a fault pass.
_LIMIT_STEMS = (
    r"m[aá]x|m[ií]n|m[aá]s|mais|me[hn]|moins|plus|più|partir|desde|hasta|até|jusqu|fino|adelante"
    r"|[sp]uperi|supéri|inf[eé]ri|ma[yi]or|above|below|exceed|more|less|least|most|höch|höher|wenig"
    r"|größer|kleiner|naj|wyżej|niżej|więc|mniej|бол|мен|выше|ниже|мин|макс|vanaf|hoog|högst"
    r"|nejm|nejv|alesp|více|méně|τουλ|[以未至最超不大小]|まで|から"
)
# Those, and the little words of "5 or more" and "up to 5".
MAY_JOIN_OR_LIMIT = re.compile(
    r"(?i)\b(?:or|and|up|at|than|over|under|from|within|o|u|y|e|ou|et|dès|ab|bis|und|oder|über"
    r"|unter|i|od|do|lub|и|от|до|или|of|en|tot|och|eller|till|a[žz]|nebo|ή|και|από|έως|da|entro)\b"
    rf"|{_LIMIT_STEMS}"
)
SHARES = re.compile(r"(?i)[cz]i?ento?|цент|εκατ|パーセント|百分|割|成")
# Those, and the words of a range or a restriction: "within 5", "only 5".
MAY_LIMIT = re.compile(
    rf"[≤≥<>]|[\d}}][-+]|\b(?:{_LIMIT_STEMS}|within|innerhalb|umkreis|dentro|entro|radio|rayon"
    r"|raggio|obrębie|promieni|пределах|радиус|l[ií]mit|limi|beyond|dès|delà|exce|ecced|dépass"
    r"|überst|überschr|przekr|превы|only|s[oó]lo|nur|seul|tylko|только|apenas|mind"
    r"|between|zwischen|tra\b|między|между|entre|дальше|ближе|dalej|bliżej|weiter|näher"
    r"|binnen|tussen|verder|slechts|alleen|mezi|dosah|okruh|dál|pouze)"
    r"|[以未至最超内內只仅僅間间]|まで|から|より|だけ|のみ|限|不足|不到"
)
# How the words begin that deny without a plain "not".
MAY_DENY = re.compile(
    r"\b(?:"
    # unlimited, leaderless, imposible
    r"un(?!d\b|it|id|ter|der\b|tr[ae]\b)\w{4,}|\w+(?:less|los\w{0,2}|frei\w{0,2})\b|non\b|free\b"
    r"|(?:i[nmlr]|d[eéi]s)\w+(?:bles?|bil[ei]|ve(?:l|is)|[ai]d[oa]s?|ée?s?|at[oaie]|ed)\b"
    r"|nie(?!przyj|m[ic])\w+|bez\w+|бе[зс]\w+|не(?!м[ец])\w+"
    # outside, only, except, instead
    r"|out of|außer|hors|fuera|fuori|fora|poza|вне"
    r"|only|nur\b|erst\b|s[oó]l(?:o\b|tanto|amente)|seul|uniquement|só\b|apenas|somente|tylko"
    r"|только|лишь|exce[pt]|eccett|salvo|sauf|tranne|menos que|meno che|moins qu|ausgenommen"
    r"|sei denn|chyba|кроме|instead|rather|statt|anstelle|en vez|en lugar|au lieu|invece|em vez"
    r"|zamiast|вместо"
    # forbid, prevent, ignore
    r"|prohib|proib|forbid|verbot|untersag|interdi|vietat|za(?:kaz|bron)|запре|imp[eií]d|empêch"
    r"|prevent|verhinder|ignor|игнор"
    # fail, lack, stay the same
    r"|fail|lack|fehl|(?:ent|aus|weg)?fäll|fal[lt]|care[cz]|man[cq]|échou|отсутств"
    r"|same|gleich\b|igual|même|uguale|прежн"
    # nothing, nobody, nor
    r"|nothing|nobody|niemand|nein|nadie|rien|personne|niente|nul|nada|ninguém|nic\b|nikt|grat[ui]"
    r"|néant|(?:nor|ni|né|nem|ani|noch|ни)\b"
    # The same in Dutch and Czech, and then in Japanese and Chinese.
    r"|on(?!der|t|ly|ce)\w+(?:ba(?:ar|re)|lijke?|de?)\b|\w+lo(?:os|ze)\b|buiten|alleen|slechts"
    r"|behalve|tenzij|in plaats|verbo[d]|negee?r|verhinder|mislukt|vervalt"
    r"|mimo|pouze|jen\b|kromě|ledaže|místo|z[aá]k[aá]z|brán[ií]|nikdo|zdarma"
    r")|[不非未無无外除只仅僅免禁]|のみ|だけ|切れ|失敗|失败|忽略|阻止|[断斷缺]"
)
# "No movement, except by ships" is "only ships move".
BUT = re.compile(r"\b(?:except\w*|unless|außer|salvo|sauf|tranne|кроме|nor|ni|né|nem|ani|ни)\b")
# These only look like denials: "no more" is an end, and Japanese says "must" by denying twice.
HARMLESS = re.compile(
    r"no more|not only|no\. ?\d|niet alleen|nejen"
    r"|な(?:ければ|くては)(?:なら|いけ)な[いく]|なりません|なければ"
    r"|[かに]かわらず|[关關]わらず|問わず|まず|ずつ|[不无無][论論管]|不同|不[仅僅]|非常|除非|未[来來]"
)
