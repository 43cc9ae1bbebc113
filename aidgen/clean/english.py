"""The closed classes of English words, which no frequency list marks."""


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ARTICLES = words("a an the")
# Words that cannot end a sentence.
LEADING = ARTICLES | words(
    "and or nor but of to for with from by into per its their your than as if unless whose each"
)
MODALS = words("can cannot could may might must shall should will would")
FUNCTION = (
    LEADING
    | MODALS
    | words(
        """
        about after against all also any are at be because been before being between both did do
        does during either every had has have he her him his how i in is it more most no not on
        once one only other our out over same she so some such that them then there these they
        this those through two under until up upon was we were what when where whether which while
        who within without you
        """
    )
)
# The dictionaries hold nearly every pair of letters, as an abbreviation or a symbol.
SHORT = words(
    "a i ad ah am an as at ax be by cf co de do eh et go ha he hi id if in is it me mr ms my no "
    "of oh ok on or ox pm re so st to up us we ye"
)
NUMBERS = words(
    """
    zero one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty
    hundred half once twice double triple first second third fourth fifth sixth
    """
)
NEGATIONS = words("no not nor none never")
AFTER_I = MODALS | words(
    """
    again agree also always am assume believe did didn't do don't feel find found guess had have
    hope just knew know like mean never prefer really recommend said see suggest suppose think
    thought tried use used want wanted was wish
    """
)
PREFIXES = words(
    "anti auto co counter de dis half in inter mid mini mis multi non out over post pre pro re "
    "self semi sub super un under"
)
SUFFIXES = words(
    "s es ed ing er ers or ors ly able ably ability less ness ment ments ful ish ist ists istic "
    "ism ic al like most ward wards wise ize ise ized ised izing ising ization isation"
)
CAPITALISED = words(
    """
    african american arab asian australian austrian belgian british canadian chinese czech danish
    dutch egyptian english european finnish french german greek hispanic hungarian indian iraqi
    irish israeli italian japanese korean mexican moroccan norwegian persian portuguese prussian
    romanian russian scottish spanish swedish swiss turkish ukrainian vietnamese january february
    april june july september october november december monday tuesday wednesday thursday friday
    saturday sunday
    """
)
# Words that writers take for one another although they are more than a slip of the hand apart.
CONFUSED = tuple(
    group.split("/")
    for group in words(
        """
        accept/except advice/advise affect/effect affects/effects allowed/aloud bare/bear
        brake/break breach/breech by/buy cavalry/calvary choose/chose course/coarse desert/dessert
        for/four form/from hear/here hole/whole knew/new know/no/now/not/note lead/led lose/loose
        loses/looses/losses losing/loosing moral/morale of/off ordnance/ordinance passed/past
        peace/piece plain/plane principal/principle quiet/quite right/write role/roll rout/route
        sea/see sight/site than/then their/there threw/through to/too/two waist/waste weak/week
        weather/whether were/where/wear which/witch
        """
    )
)
