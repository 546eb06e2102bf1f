"""The closed lists of words that belong to no one command."""


def _all(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = _all("a an the")
FILLERS = ARTICLES | _all(
    "my his her their its your our some 's and then now each both please kindly thanks folks guys lol"
)
"""They may stand anywhere, and mean nothing."""

LEAD_INS = _all(
    "i im ill id we 'm 'll 'd 're am is are will would like want wants wanna going gonna to let lets me can could may"
    " try tries attempt attempts ok okay alright so just also make makes do does go goes"
    " must have has give gimme for get gets need needs well oh hey yeah fine quickly lemme imma"
    " ugh ouch ow oof damn nah nope yep yes sure great welp hmm um uh ah finally carefully"
)
"""They may stand before the verb: "let me try a stealth check"."""

_EXCLAIMED = (
    "screw it, to hell with it, that 's it, thats it, here goes, here we go, lets go, let 's go, moving on, right,"
    " sweet, nice, nice one, nice work, good job, good run, good work, well done, well played, people, guys, gang,"
    " chummers, lol, thank you, oh no, all right, enough, frag out, too risky"
)
EXCLAMATIONS = frozenset(_EXCLAIMED.split(", "))

NEGATIONS = _all("no not dont doesnt wont cant never without except isnt unless if instead stop cancel")
PREPOSITIONS = _all("against as at by for from in into on onto out over through to under using with")
"""A name has none, unless it is quoted."""

NOT_ACTIONS = NEGATIONS | _all(
    "am 'm im is are was were be have has had think guess said meant mean did do does should would could need wish hope"
    " what who why how when where which it this that"
)
"""Words of one's own that start with one of these are talk, and are played only after a verb."""
IN_THE_PAST = _all("got lost went saw shot took gave found caught seen left broke fell threw stole ran hid")
NOT_NAMES = _all(
    "nothing something anything everything nobody it that what who why how about back more like"
    " is are was were has have had will"
    " up down off away near nearby behind beside inside outside around here there"
    " seconds minutes hours days weeks turns times metres meters feet"
)
"""In small letters, they end a new name."""

ONESELF = _all("i me myself self himself herself themself themselves itself")
EVERYONE = {("everyone",), ("everybody",), ("all",), ("all", "characters")}
THE_PARTY = {("party",), ("whole", "party"), ("team",), ("crew",), ("pcs",), ("players",), ("all", "players")}

_COUNTED = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
NUMBER_WORDS = {word: n for n, word in enumerate(f"zero {_COUNTED} seventeen eighteen nineteen".split())} | _TENS
MULTIPLES = {"k": 1000, "thousand": 1000, "grand": 1000, "mil": 10**6, "million": 10**6}
_RANKED = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
ORDINALS = {word: n for n, word in enumerate(_RANKED.split(), 1)}

SPELLINGS = {
    "&": "and",
    "armor": "armour",
    "defense": "defence",
    "maneuver": "manoeuvre",
    "maneuvers": "manoeuvres",
    "bucks": "cash",
    "demage": "damage",
    "dices": "dice",
    "dificulty": "difficulty",
    "dm": "gm",
    "dmg": "damage",
    "ft": "feet",
    "iniciative": "initiative",
    "looses": "loses",
    "meter": "metre",
    "meters": "metres",
    "nr": "number",
    "phys": "physical",
    "pls": "please",
    "plz": "please",
    "rds": "rounds",
    "referee": "gm",
    "rnds": "rounds",
    "rumor": "rumour",
    "specialize": "specialise",
    "specializes": "specialises",
    "stabilize": "stabilise",
    "stabilizes": "stabilises",
    "stabilizing": "stabilising",
    "sucess": "success",
    "sucesses": "successes",
    "towards": "toward",
    "teh": "the",
    "thresh": "threshold",
    "thru": "through",
    "treshold": "threshold",
    "versus": "against",
    "vs": "against",
    "w": "with",
    "w/": "with",
    "w/o": "without",
}

SYNONYMS = (
    ("next turn", "next round"),
    ("weapon", "gun"),
    ("test", "check"),
    ("power", "force"),
    ("security", "rating"),
)
"""Where games name one idea differently."""

ALSO_FOR = {
    "difficulty": ("dc", "diff", "dv", "tn", "target number"),
    "modifier": ("mod", "bonus"),
    "availability": ("avail",),
}
"""Other words for a field of that name."""

UNITS = {
    "m": ("m", "metre"),
    "km/h": ("km/h", "kph", "kmh"),
    "dice": ("dice", "die"),
    "hits": ("hit", "success"),
    "boxes": ("box",),
    "seconds": ("second", "sec", "s"),
    "minutes": ("minute", "min"),
    "hours": ("hour", "hr", "hrs", "h"),
    "days": ("day", "d"),
    "weeks": ("week", "wk"),
    "nuyen": ("nuyen", "\u00a5", "ny"),
    "Lv": ("lv", "livre"),
}
CURRENCIES = {"nuyen": "\u00a5", "Lv": "lv"}
"""Their sign may stand before the number too."""

SMALLER = {"weeks": ("hours", 168), "days": ("hours", 24), "hours": ("minutes", 60), "minutes": ("seconds", 60)}
SMALL_WORDS = FILLERS | PREPOSITIONS
