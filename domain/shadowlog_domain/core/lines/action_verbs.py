"""The verbs that tell an action, such as "I climb the wall", from table talk, such as "I love this game"."""

from collections.abc import Sequence

from shadowlog_domain.core.lines.tokens import Token, stems_of

_VERBS = """
    accelerate access aim ambush analyse analyze approach assassinate attack balance bandage bargain barge barricade
    bash bind bite blast blend block blow bludgeon bluff bolt brace brake breach break bribe burn burrow bust bypass
    calm carry catch charge charm chase choke clamber climb cling clobber comfort con confront connect convince copy
    corrupt cover crack crash crawl creep cross crush cut dart dash deceive decode decrypt deflect defuse demand
    destroy dig disable disarm disconnect disguise distract dive divert dodge download drag draw drift drive duck
    eavesdrop elbow encrypt enter erase escape evade examine extract fake fend fight fire fix flank flee flirt floor
    fly follow fool force forge fry grab grapple hack haggle hammer haul headbutt heave hide hijack hop hose hotwire
    hunt hurl hurry impersonate infect infiltrate inject inspect intercept interface interrogate interview intimidate
    investigate jack jam jimmy jump kick kill knock land lasso launch lead leap lie lift listen lob lock loop lunge
    lure manoeuvre mingle mislead negotiate open outrun overload override parry patch peek peer persuade pick
    pickpocket pilot pin ping plant plead plug pop pose pretend probe pry pull punch pursue push race raid ram rappel
    reboot repair reprogram reroute rescue retrieve rewire ride rig rip rob run rush sabotage scale scan scare scout
    scramble search sedate seduce sever shadow shank shatter shield shoot shove shred shut signal skim slam slash
    slice slide slink slip slug smack smash smuggle snatch sneak snipe snoop splice spoof sprint spy squeeze stab
    stalk steal steer stitch strangle strike stun subdue sweep swerve swim swing swipe swoop tackle tail talk tap tase
    taser taunt tear threaten throw topple toss trace track trail treat trick trip unlock upload vanish vault weave
    wedge weld whack whip wipe wrench wrestle yank zap zip
"""
_ACTIONS = frozenset(_VERBS.split())


def starts_an_action(tokens: Sequence[Token]) -> bool:
    """An adverb may come first."""
    return any(_ACTIONS.intersection(stems_of(it.key)) for it in tokens[: 1 + tokens[0].key.endswith("ly")])
