"""Making a player character by the points."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.clinic.surgery import lose_humanity
from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.sheet.currency import centimes_of, money
from shadowlog_domain.cp2020.sheet.gear import Gear
from shadowlog_domain.cp2020.sheet.punk import LuckPlan, Punk
from shadowlog_domain.cp2020.sheet.stats import SPECIAL_ABILITY, STATS, Role, Skills, Stats, rating_of
from shadowlog_domain.cp2020.street.belongings import require_as_sold, require_wearable
from shadowlog_domain.cp2020.street.characters import Wares, outfitted
from shadowlog_domain.kit import (
    Name,
    NewCharacter,
    Refusal,
    Table,
    Term,
    about,
    count_of,
    introduce,
    listing,
    reckon,
    spaced,
    total_of,
)

STAT_POINTS = 55
CAREER_POINTS = 40
CAREER_SKILLS = 9
"""Besides the special ability."""
STAT_POINT_PRICE = 2500
SKILL_POINT_PRICE = 250
SELL_OUT_MONEY = 10_000

# By special ability: 1 to 5, then 6, 7, 8, 9 and 10.
_MONTHLY_PAY: dict[Role, tuple[int, ...]] = {
    "rocker": (1000, 1500, 2000, 5000, 8000, 12000),
    "solo": (2000, 3000, 4500, 7000, 9000, 12000),
    "cop": (1000, 1200, 3000, 5000, 7000, 9000),
    "corporate": (1500, 3000, 5000, 7000, 9000, 12000),
    "media": (1000, 1200, 3000, 5000, 7000, 10000),
    "fixer": (1500, 3000, 5000, 7000, 8000, 10000),
    "techie": (1000, 2000, 3000, 4000, 5000, 8000),
    "netrunner": (1000, 2000, 3000, 5000, 7000, 10000),
    "medtech": (1600, 3000, 5000, 7000, 10000, 15000),
    "marauder": (1000, 1500, 2000, 3000, 4000, 5000),
}


def _points(levels: Iterable[int], doubled_over: int) -> int:
    return sum(level + max(0, level - doubled_over) for level in levels)


class CreateCharacter(NewCharacter[Scene], tag="cp2020.create_character"):
    """Make a player character by the points, and check every sum.

    Stats take 55 points, each from 2 to 10. The special ability and up to nine career skills take 40, and pickup
    skills REF + INT. Levels over 5 in the special ability, and over 8 in a skill, cost double. Points may be sold, at
    Lv2,500 for a stat and Lv250 for a skill, and none may be left over. Starting cash is two months' pay. Selling out
    adds Lv10,000 for cyberware, and a netrunner's decks and programs. Humanity loss is rolled.
    """

    career: Annotated[Role, about("Their role.")]
    stats: Annotated[Stats, about("The nine stats, which come to 55 points.")]
    special_ability: Annotated[int, Meta(ge=1, le=10), about("The level of the role's special ability.")]
    career_skills: Annotated[Skills, about("Up to nine skills, out of the 40 career points.")]
    pickup_skills: Annotated[Skills, about("Other skills, out of REF + INT points.")] = {}
    stat_points_sold: Annotated[int, Meta(ge=0, le=STAT_POINTS), about("Stat points traded for Lv2,500 each.")] = 0
    skill_points_sold: Annotated[int, Meta(ge=0, le=60), about("Skill points traded for Lv250 each.")] = 0
    sell_out: Annotated[bool, about("Whether they sell out, for Lv10,000 of cyberware.")] = False
    gear: Annotated[Gear, about("What they buy.")] = Gear()
    cyberware: Annotated[Wares, about("The implants that they buy.")] = ()
    side: Annotated[Name, about("Whose side they are on.")] = "crew"

    def play(self, table: Table[Scene]) -> None:
        self._check_stats()
        self._check_skills()
        require_as_sold(self.gear)
        require_wearable(self.gear.armor, "gear/armor")
        skills = self.career_skills | self.pickup_skills | {SPECIAL_ABILITY[self.career]: self.special_ability}
        punk = Punk(
            **self.identity(),
            stats=self.stats,
            career=self.career,
            side=self.side,
            skills=skills,
            luck_plan=LuckPlan(ask=True),
        )
        punk = outfitted(punk, self.gear, self.cyberware)
        budget = self._budget(punk)
        if (cash := total_of(budget)) < 0:
            detail = f"The gear and cyberware cost {money(centimes_of(-cash))} more than there is."
            raise Refusal("not_enough", detail, field="gear")
        introduce(table, replace(punk, cash_centimes=centimes_of(cash)))
        reckon(table, punk, "starting cash", budget)
        for ware in punk.cyberware:
            lose_humanity(table, punk.id, ware.humanity_loss)

    def _check_stats(self) -> None:
        for stat in STATS:
            if not 2 <= rating_of(self.stats, stat) <= 10:
                raise Refusal("against_the_rules", f"{stat.upper()} must be from 2 to 10.", field=f"stats/{stat}")
        used = sum(rating_of(self.stats, stat) for stat in STATS) + self.stat_points_sold
        if used != STAT_POINTS:
            detail = f"The stats and the points sold come to {used}; they must come to {STAT_POINTS}."
            raise Refusal("against_the_rules", detail, field="stats")

    def _check_skills(self) -> None:
        if len(self.career_skills) > CAREER_SKILLS:
            detail = f"A career has {CAREER_SKILLS} skills besides its special ability."
            raise Refusal("against_the_rules", detail, field="career_skills")
        if both := sorted(self.pickup_skills.keys() & self.career_skills.keys()):
            detail = f"Pickup points cannot go on {spaced(both[0])}, which is a career skill."
            raise Refusal("against_the_rules", detail, field="pickup_skills")
        pools = (
            ("career_skills", self.career_skills, CAREER_POINTS - _points([self.special_ability], 5)),
            ("pickup_skills", self.pickup_skills, self.stats.ref + self.stats.int),
        )
        unspent: dict[str, int] = {}
        for field, skills, points in pools:
            if special := sorted(skills.keys() & SPECIAL_ABILITY.values()):
                raise Refusal(
                    "against_the_rules", f"{spaced(special[0])} is a special ability, not a skill.", field=field
                )
            if (cost := _points(skills.values(), 8)) > points:
                raise Refusal("not_enough", f"The {spaced(field)} cost {cost} points; there are {points}.", field=field)
            unspent[field] = points - cost
        if sum(unspent.values()) != self.skill_points_sold:
            left = listing(f"{count_of(points, 'point')} for {spaced(field)}" for field, points in unspent.items())
            detail = f"That leaves {left}. Spend them, or sell just those: {self.skill_points_sold} are sold."
            raise Refusal("against_the_rules", detail, field="skill_points_sold")

    def _budget(self, punk: Punk) -> tuple[Term, ...]:
        """Sell-out money that is not spent on what it is meant for is lost."""
        ware = sum(ware.cost() for ware in punk.cyberware)
        plating = sum(piece.cost() for piece in punk.armor if piece.implanted)
        net = sum(item.cost() for item in punk.items if item.category in ("deck", "program"))
        sponsored = ware + plating + (net if self.career == "netrunner" else 0)
        return (
            Term("two months' pay", 2 * _MONTHLY_PAY[self.career][max(0, self.special_ability - 5)]),
            Term("stat points sold", STAT_POINT_PRICE * self.stat_points_sold),
            Term("skill points sold", SKILL_POINT_PRICE * self.skill_points_sold),
            Term("selling out", min(SELL_OUT_MONEY, sponsored) if self.sell_out else 0),
            Term("gear", -self.gear.cost()),
            Term("cyberware", -ware),
        )
